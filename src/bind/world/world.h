/* Worlds as Lua values, for the files that bind their methods. */
#ifndef GRAZE_BIND_WORLD_WORLD_H
#define GRAZE_BIND_WORLD_WORLD_H

#include "bind/shape/shape.h"
#include "world/query.h"

/* The user value that holds the shapes: entry slot + 1 is a shape, or false for a gap. A removed
 * shape stays for as long as an event may name it. */
enum { WORLD_SHAPES_SLOT = 1 };

/* The user value that holds the list which a move returns when it hits nothing. */
enum { WORLD_EMPTY_LIST_SLOT = 2 };

/* The user value that holds the set of its joints, by address. */
enum { WORLD_JOINTS_SLOT = 3 };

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
    size_t joints_held;  /* in the set, which may keep some that were removed */
    ARRAY(CastRay) rays; /* for the host's overlay: it has no room until that asks */
    QueryScratch scratch;
    World world;
} WorldObject;

static inline WorldObject *object_of_world(World *world)
{
    return (WorldObject *)(void *)((char *)world - offsetof(WorldObject, world));
}

World *push_new_world(lua_State *L);

extern const char world_tag;

static inline WorldObject *test_world_object(lua_State *L, int index)
{
    WorldObject *object = lua_touserdata(L, index);
    bool is_world = object && lua_rawlen(L, index) == sizeof *object && object->tag == &world_tag;
    return is_world ? object : NULL;
}

/* NULL if the value is no world. */
static inline World *test_world(lua_State *L, int index)
{
    WorldObject *object = test_world_object(L, index);
    return object && !object->collected ? &object->world : NULL;
}

_Noreturn void raise_not_world(lua_State *L, int index);

static inline World *check_world(lua_State *L, int index)
{
    World *world = test_world(L, index);
    if (!world)
        raise_not_world(L, index);
    return world;
}

/* For the world at 1, after finalizers may have run. */
static inline void check_not_collected(lua_State *L, World *world)
{
    if (object_of_world(world)->collected)
        raise_not_world(L, 1);
}

/* The body of the shape at `index`; raises unless it is in `world`. */
static inline Body *check_member(lua_State *L, int index, const World *world)
{
    Body *body = check_body(L, index);
    if (body->world != world)
        luaL_argerror(L, index, "the shape is not in this world; add it first");
    return body;
}

/* Pushes the shape of a body that is in the world at `world_index`. Allocates nothing. */
void push_body(lua_State *L, int world_index, const Body *body);

/* Raises the error for a world function that returned false. */
int raise_no_memory(lua_State *L);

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

/* Makes the fields of the world at `index` read as the World has them. */
void publish_world_fields(lua_State *L, int index);

/* The table at the top of the stack holds the methods, and is taken. */
void register_world_type(lua_State *L);

/* The registry key of what the host's overlay may see: see inspect.h. */
#define WORLD_INSPECTION "graze.inspection"

#endif
