/* A world as plain Lua values, for snapshots. */
#ifndef GRAZE_BIND_SNAPSHOT_WORLD_STATE_H
#define GRAZE_BIND_SNAPSHOT_WORLD_STATE_H

#include "bind/world/world.h"

/* Pushes an array of numbers and of arrays of numbers and shapes, from which world_import makes a
 * world with the same shapes, ids and unread events. The shapes' own fields are not in it. */
void world_export(lua_State *L, int world_index);

/* Fills an empty world. Raises if the table is not one that world_export could have made. */
void world_import(lua_State *L, int world_index, int table_index);

#endif
