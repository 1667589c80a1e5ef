/* The constructors, and the methods that concern one shape. */
#ifndef GRAZE_BIND_SHAPE_SHAPE_METHODS_H
#define GRAZE_BIND_SHAPE_SHAPE_METHODS_H

#include <lauxlib.h>

extern const luaL_Reg shape_constructors[];
extern const luaL_Reg shape_methods[];

int shape_tostring(lua_State *L);

#endif
