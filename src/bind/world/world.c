#include "bind/world/world.h"

#include "bind/spelling.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define WORLD_METATABLE "graze.World"

const char world_tag = 'w';

void raise_not_world(lua_State *L, int index)
{
    if (test_world_object(L, index))
        luaL_argerror(L, index, "the world has been collected");
    const char *got = test_body(L, index) ? "a shape" : luaL_typename(L, index);
    const char *hint = index == 1 ? "; call a world's methods with a colon" : "";
    luaL_argerror(L, index, lua_pushfstring(L, "World expected, got %s%s", got, hint));
    abort();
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

/* Lists the new world on top of the stack, for the host's overlay. */
static void enrol_world(lua_State *L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, WORLD_INSPECTION);
    lua_getfield(L, -1, "made");
    lua_Integer number = lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, number);
    lua_setfield(L, -3, "made");
    lua_getfield(L, -2, "worlds");
    lua_pushvalue(L, -4);
    lua_rawseti(L, -2, number);
    lua_pop(L, 3);
}

World *push_new_world(lua_State *L)
{
    WorldObject *object = lua_newuserdatauv(L, sizeof *object, WORLD_JOINTS_SLOT);
    *object = (WorldObject){.tag = &world_tag};
    void *context;
    lua_Alloc reallocate = lua_getallocf(L, &context);
    world_init(&object->world, reallocate, context);
    lua_newtable(L);
    lua_setiuservalue(L, -2, WORLD_SHAPES_SLOT);
    lua_newtable(L);
    lua_setiuservalue(L, -2, WORLD_JOINTS_SLOT);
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
    query_scratch_clear(&object_of_world(world)->scratch, &world->memory);
    world_clear(world);
    object_of_world(world)->collected = true;
    return 0;
}

static int l_len(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)check_world(L, 1)->count);
    return 1;
}

static int l_tostring(lua_State *L)
{
    size_t count = check_world(L, 1)->count;
    lua_pushfstring(L, "World(%I shape%s)", (lua_Integer)count, count == 1 ? "" : "s");
    return 1;
}

/* Into the table on top of the stack. */
static void set_fields(lua_State *L, Vec gravity, bool sleep)
{
    lua_pushnumber(L, gravity.x);
    lua_setfield(L, -2, "gravity_x");
    lua_pushnumber(L, gravity.y);
    lua_setfield(L, -2, "gravity_y");
    lua_pushboolean(L, sleep);
    lua_setfield(L, -2, "sleep");
}

/* Replaces the table on top of the stack. */
static void copy_table(lua_State *L)
{
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_replace(L, -2);
}

/* A function for __index would slow every call of a method. So the fields lie among the methods,
 * and a world whose fields have been written has a copy of those. */
void publish_world_fields(lua_State *L, int index)
{
    const World *world = check_world(L, index);
    index = lua_absindex(L, index);
    lua_getmetatable(L, index);
    luaL_getmetatable(L, WORLD_METATABLE);
    if (lua_rawequal(L, -1, -2)) {
        copy_table(L);
        lua_getfield(L, -1, "__index");
        copy_table(L);
        lua_setfield(L, -2, "__index");
        lua_setmetatable(L, index);
        lua_getmetatable(L, index);
        lua_insert(L, -2);
    }
    lua_getfield(L, -2, "__index");
    set_fields(L, world->gravity, !world->sleepless);
    lua_pop(L, 3);
}

static int raise_no_field(lua_State *L)
{
    static const char *const names[] = {"gravity_x", "gravity_y", "sleep", NULL};
    const char *key = luaL_tolstring(L, 2, NULL), *meant = closest_name(key, names);
    return luaL_error(L, "cannot set '%s' of a World: %s", key,
                      meant ? lua_pushfstring(L, "did you mean '%s'?", meant)
                            : "its fields are gravity_x, gravity_y and sleep");
}

static int l_newindex(lua_State *L)
{
    World *world = check_world(L, 1);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (strcmp(key, "sleep") == 0) {
        if (!lua_isboolean(L, 3))
            return luaL_error(L, "sleep must be true or false, got %s", luaL_typename(L, 3));
        world->sleepless = !lua_toboolean(L, 3);
    } else if (strcmp(key, "gravity_x") == 0 || strcmp(key, "gravity_y") == 0) {
        double value;
        if (!read_number(L, 3, -SHAPE_LIMIT, &value))
            return raise_bad_field(L, 3, key);
        *(strchr(key, 'x') ? &world->gravity.x : &world->gravity.y) = value;
    } else {
        return raise_no_field(L);
    }
    publish_world_fields(L, 1);
    return 0;
}

void register_world_type(lua_State *L)
{
    static const luaL_Reg metamethods[] = {{"__gc", l_gc},
                                           {"__len", l_len},
                                           {"__tostring", l_tostring},
                                           {"__newindex", l_newindex},
                                           {NULL, NULL}};
    set_fields(L, (Vec){0, 0}, true);
    luaL_newmetatable(L, WORLD_METATABLE);
    luaL_setfuncs(L, metamethods, 0);
    lua_pushliteral(L, WORLD_METATABLE);
    lua_setfield(L, -2, "__metatable");
    lua_insert(L, -2);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}
