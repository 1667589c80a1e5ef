#ifndef GRAZE_BIND_MODULE_H
#define GRAZE_BIND_MODULE_H

#include <lua.h>

/* Pushes the table that `require "graze"` returns. */
int luaopen_graze(lua_State *L);

#endif
