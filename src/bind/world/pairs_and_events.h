/* world:pairs, count_pairs and events. */
#ifndef GRAZE_BIND_WORLD_PAIRS_AND_EVENTS_H
#define GRAZE_BIND_WORLD_PAIRS_AND_EVENTS_H

#include <lauxlib.h>
#include <stdbool.h>
#include <stdint.h>

extern const luaL_Reg world_pair_methods[];

/* A turn of a loop over pairs, for LuaJIT's FFI. False leaves the turn to the iterator itself. */
bool take_pair(void *pair_loop, uint32_t slots[2]);

#endif
