/* Colours as scripts write them. */
#ifndef GRAZE_HOST_DRAW_COLOR_H
#define GRAZE_HOST_DRAW_COLOR_H

#include <lua.h>

#include "host/render/pixels.h"

/* Every drawing function has the table that this pushes as its first upvalue. */
void push_color_names(lua_State *L);

/* 0xAARRGGBB, not premultiplied. Raises unless the value, at an absolute index, is a colour. */
uint32_t check_straight_color(lua_State *L, int index);

/* White for nil. */
Pixel opt_color(lua_State *L, int index);

#endif
