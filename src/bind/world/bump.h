/* The searches of graze.bump, each of which would take several calls of the public API. */
#ifndef GRAZE_BIND_WORLD_BUMP_H
#define GRAZE_BIND_WORLD_BUMP_H

#include "bind/luajit.h"

/* Puts them in a table in the registry, as "graze.bump". */
void register_bump(lua_State *L);

#endif
