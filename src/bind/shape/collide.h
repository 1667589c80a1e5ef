/* The collision functions. Each is both graze.f(a, ...) and a:f(...). */
#ifndef GRAZE_BIND_SHAPE_COLLIDE_H
#define GRAZE_BIND_SHAPE_COLLIDE_H

#include <lauxlib.h>

extern const luaL_Reg collide_functions[];

int l_overlaps(lua_State *L);

#endif
