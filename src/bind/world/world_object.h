/* The userdata behind a world, for the files that bind its methods. */
#ifndef GRAZE_BIND_WORLD_WORLD_OBJECT_H
#define GRAZE_BIND_WORLD_WORLD_OBJECT_H

#include "bind/world/world.h"

/* The user value that holds the shapes: entry slot + 1 is a shape, or false for a gap. A removed
 * shape stays for as long as an event may name it. */
enum { WORLD_SHAPES_SLOT = 1 };

/* The user value that holds the list which a move returns when it hits nothing. */
enum { WORLD_EMPTY_LIST_SLOT = 2 };

typedef struct {
    Vec from, to;
    Impact impact; /* t is 1 and the normal zero for a miss */
} CastRay;

typedef struct {
    const void *tag;
    size_t charged; /* bytes of the world's memory that the collector has been told of */
    bool collected;
    bool shapes_lent; /* a loop over pairs may be reading the table of shapes */
    uint64_t removals;
    ARRAY(CastRay) rays; /* for the host's overlay: it has no room until that asks */
    World world;
} WorldObject;

static inline WorldObject *object_of_world(World *world)
{
    return (WorldObject *)(void *)((char *)world - offsetof(WorldObject, world));
}

/* check_world, but bodies are left to catch up one by one, as they are wanted. */
World *check_coasting_world(lua_State *L, int index);

static inline void push_shape_table(lua_State *L, int world_index)
{
    lua_getiuservalue(L, world_index, WORLD_SHAPES_SLOT);
}

static inline void push_slot(lua_State *L, int table_index, uint32_t slot)
{
    lua_rawgeti(L, table_index, (lua_Integer)slot + 1);
}

/* Puts the shape at `shape_index` in the slot that the next add will take. */
void hold_next_shape(lua_State *L, int world_index, const World *world, int shape_index);

/* Lets go of the shape in a slot. Allocates nothing. */
void release_slot(lua_State *L, int table_index, uint32_t slot);

void charge_collector_now(lua_State *L, WorldObject *object);

/* The collector cannot see a world's own memory, so it is told of any growth. As any allocation in
 * Lua may, this can run finalizers: call it last, or before anything of the world is read. */
static inline void charge_collector(lua_State *L, World *world)
{
    WorldObject *object = object_of_world(world);
    if (world->memory.bytes / 4096 != object->charged / 4096)
        charge_collector_now(L, object);
}

/* Ends a method that was given the world at 1. */
static inline int finish(lua_State *L, World *world, int results)
{
    charge_collector(L, world);
    return results;
}

void register_world_type(lua_State *L);

/* Lists the new world on top of the stack, for the host's overlay. */
void enrol_world(lua_State *L);
void register_world_inspection(lua_State *L);

extern const luaL_Reg world_query_methods[];
extern const luaL_Reg world_pair_methods[];

#endif
