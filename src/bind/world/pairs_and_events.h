/* world:pairs, count_pairs and events. */
#ifndef GRAZE_BIND_WORLD_PAIRS_AND_EVENTS_H
#define GRAZE_BIND_WORLD_PAIRS_AND_EVENTS_H

#include <lauxlib.h>

extern const luaL_Reg world_pair_methods[];

#endif
