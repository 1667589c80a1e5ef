/* The methods of a World that search it. */
#ifndef GRAZE_BIND_WORLD_QUERIES_H
#define GRAZE_BIND_WORLD_QUERIES_H

#include <lauxlib.h>

extern const luaL_Reg world_query_methods[];

#endif
