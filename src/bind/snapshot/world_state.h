/* A world as plain Lua values, for snapshots. */
#ifndef GRAZE_BIND_SNAPSHOT_WORLD_STATE_H
#define GRAZE_BIND_SNAPSHOT_WORLD_STATE_H

#include "bind/world/world.h"

/* The entries of an exported world. All but the first are lists, which name shapes by their place
 * in STATE_SHAPES, from 0. Layers are names. The layers above the world add lists under names. */
enum {
    STATE_LAST_ID = 1,
    STATE_SETTINGS,      /* gravity x and y, sleepless, and the event log's counters; or none */
    STATE_SHAPES,        /* those in the world, and removed ones that an event names */
    STATE_IDS,           /* for each of them; a removed one's is 0 or less, and negated */
    STATE_PAIRS,         /* a, b, ... */
    STATE_NOTES,         /* kind, a, b, and for a hit nx, ny, px, py, speed, ... */
    STATE_GHOST_LAYERS,  /* of the removed shapes; if it runs out, they have their own */
    STATE_SUBSCRIPTIONS, /* two layers each, or false for any */
    STATE_ATTACHMENTS,   /* shape, body, offset x and y, angle, the body's angle, ... */
    STATE_ENTRY_COUNT = STATE_ATTACHMENTS
};

/* Pushes an array of numbers and of arrays of numbers and shapes, from which world_import makes a
 * world with the same shapes, ids and unread events. The shapes' own fields are not in it. */
void world_export(lua_State *L, int world_index);

/* Fills an empty world. Raises if the table is not one that world_export could have made. */
void world_import(lua_State *L, int world_index, int table_index);

#endif
