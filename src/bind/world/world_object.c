#include "bind/world/world_object.h"

#include "bind/shape/shape.h"

#include <limits.h>

#define WORLD_METATABLE "graze.World"

static const char world_tag = 'w';

World *test_world(lua_State *L, int index)
{
    WorldObject *object = lua_touserdata(L, index);
    bool is_world = object && lua_rawlen(L, index) == sizeof *object && object->tag == &world_tag;
    return is_world && !object->collected ? &object->world : NULL;
}

static int raise_not_world(lua_State *L, int index)
{
    if (luaL_testudata(L, index, WORLD_METATABLE))
        return luaL_argerror(L, index, "the world has been collected");
    const char *got = test_shape(L, index) ? "a shape" : luaL_typename(L, index);
    const char *hint = index == 1 ? "; call a world's methods with a colon" : "";
    return luaL_argerror(L, index, lua_pushfstring(L, "World expected, got %s%s", got, hint));
}

World *check_coasting_world(lua_State *L, int index)
{
    World *world = test_world(L, index);
    if (!world)
        raise_not_world(L, index);
    return world;
}

World *check_world(lua_State *L, int index)
{
    World *world = check_coasting_world(L, index);
    world_catch_up(world);
    return world;
}

Body *check_member(lua_State *L, int index, const World *world)
{
    Body *body = check_body(L, index);
    if (body->world != world)
        luaL_argerror(L, index, "the shape is not in this world; add it first");
    return body;
}

void push_body(lua_State *L, int world_index, const Body *body)
{
    push_shape_table(L, world_index);
    push_slot(L, -1, body->slot);
    lua_replace(L, -2);
}

/* Lua knows its own message, and raises a memory error for it. */
int raise_no_memory(lua_State *L)
{
    lua_pushliteral(L, "not enough memory");
    return lua_error(L);
}

void hold_next_shape(lua_State *L, int world_index, const World *world, int shape_index)
{
    push_shape_table(L, world_index);
    lua_pushvalue(L, shape_index);
    lua_rawseti(L, -2, (lua_Integer)world->bodies.count + 1);
    lua_pop(L, 1);
}

void release_slot(lua_State *L, int table_index, uint32_t slot)
{
    table_index = lua_absindex(L, table_index);
    lua_pushboolean(L, false);
    lua_rawseti(L, table_index, (lua_Integer)slot + 1);
}

void charge_collector_now(lua_State *L, WorldObject *object)
{
    size_t bytes = object->world.memory.bytes;
    size_t kilobytes = bytes > object->charged ? (bytes - object->charged) / 1024 : 0;
    object->charged = bytes;
    if (kilobytes > 0 && kilobytes < INT_MAX && lua_gc(L, LUA_GCISRUNNING) == 1)
        lua_gc(L, LUA_GCSTEP, (int)kilobytes);
}

World *push_new_world(lua_State *L)
{
    WorldObject *object = lua_newuserdatauv(L, sizeof *object, WORLD_EMPTY_LIST_SLOT);
    *object = (WorldObject){.tag = &world_tag};
    void *context;
    lua_Alloc reallocate = lua_getallocf(L, &context);
    world_init(&object->world, reallocate, context);
    lua_newtable(L);
    lua_setiuservalue(L, -2, WORLD_SHAPES_SLOT);
    luaL_setmetatable(L, WORLD_METATABLE);
    enrol_world(L);
    return &object->world;
}

/* The world's table keeps its shapes alive until this has let go of them. */
static int l_gc(lua_State *L)
{
    World *world = test_world(L, 1);
    if (!world)
        return 0;
    ARRAY_FREE(&world->memory, &object_of_world(world)->rays);
    world_clear(world);
    object_of_world(world)->collected = true;
    return 0;
}

static int l_len(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)check_coasting_world(L, 1)->count);
    return 1;
}

static int l_tostring(lua_State *L)
{
    size_t count = check_coasting_world(L, 1)->count;
    lua_pushfstring(L, "World(%I shape%s)", (lua_Integer)count, count == 1 ? "" : "s");
    return 1;
}

static int l_newindex(lua_State *L)
{
    return luaL_error(L, "cannot set '%s' of a World: it has no fields",
                      luaL_tolstring(L, 2, NULL));
}

/* The table at the top of the stack holds the methods, and is taken. */
void register_world_type(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", l_gc},
                                           {"__len", l_len},
                                           {"__tostring", l_tostring},
                                           {"__newindex", l_newindex},
                                           {NULL, NULL}};
    luaL_newmetatable(L, WORLD_METATABLE);
    luaL_setfuncs(L, metamethods, 0);
    lua_pushliteral(L, WORLD_METATABLE);
    lua_setfield(L, -2, "__metatable");
    lua_insert(L, -2);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}
