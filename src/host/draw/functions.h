/* The functions of graze.draw that are written in C, by file. */
#ifndef GRAZE_HOST_DRAW_FUNCTIONS_H
#define GRAZE_HOST_DRAW_FUNCTIONS_H

#include <lauxlib.h>

extern const luaL_Reg draw_shape_functions[];
extern const luaL_Reg draw_blend_functions[];
extern const luaL_Reg draw_image_functions[];
extern const luaL_Reg draw_text_functions[];
extern const luaL_Reg draw_world_functions[];

#endif
