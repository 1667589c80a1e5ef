/* Opens what format 1 stored. Only its worlds differ from those of today. */
#ifndef GRAZE_BIND_SNAPSHOT_LEGACY_H
#define GRAZE_BIND_SNAPSHOT_LEGACY_H

#include <lua.h>

/* Replaces the state of a world, on top of the stack, by one that world_import takes. What makes no
 * sense is passed on, for that to refuse. */
void upgrade_world_state(lua_State *L);

#endif
