/* Making a table may run finalizers, which may use the world. So each method makes its tables
 * before it searches, or after it has read all that it found. */
#include "bind/shape/layers.h"
#include "bind/shape/shape.h"
#include "bind/world/world_object.h"
#include "world/query.h"
#include "world/raycast.h"

/* Pushes the table at `index` to be filled again, or else a new one. */
static void push_result_table(lua_State *L, int index)
{
    if (lua_isnoneornil(L, index)) {
        lua_newtable(L);
        return;
    }
    luaL_checktype(L, index, LUA_TTABLE);
    lua_pushvalue(L, index);
}

static int fill_result_table(lua_State *L, World *world)
{
    int result = lua_gettop(L);
    lua_Integer count = (lua_Integer)world->found.count;
    push_shape_table(L, 1);
    for (lua_Integer i = 0; i < count; i++) {
        push_slot(L, result + 1, world->found.items[i]->slot);
        lua_rawseti(L, result, i + 1);
    }
    while (lua_rawgeti(L, result, ++count) != LUA_TNIL) {
        lua_pushnil(L);
        lua_rawseti(L, result, count);
        lua_pop(L, 1);
    }
    lua_settop(L, result);
    return finish(L, world, 1);
}

/* world:query(shape[, mask[, into]]) -> array */
static int l_query(lua_State *L)
{
    check_coasting_world(L, 1);
    check_shape(L, 2);
    lua_settop(L, 4);
    push_result_table(L, 4);
    World *world = check_coasting_world(L, 1);
    const Shape *shape = check_shape(L, 2);
    MaskBuffer buffer;
    if (!world_overlapping(world, shape, opt_query_mask(L, 3, &buffer)))
        return raise_no_memory(L);
    return fill_result_table(L, world);
}

/* world:at(x, y[, mask[, into]]) -> array */
static int l_at(lua_State *L)
{
    lua_settop(L, 5);
    push_result_table(L, 5);
    World *world = check_coasting_world(L, 1);
    Vec point = check_vec(L, 2, "x", "y");
    MaskBuffer buffer;
    if (!world_containing(world, point, opt_query_mask(L, 4, &buffer)))
        return raise_no_memory(L);
    return fill_result_table(L, world);
}

static void show_ray(World *world, CastRay ray)
{
    WorldObject *object = object_of_world(world);
    if (object->rays.count < object->rays.capacity)
        object->rays.items[object->rays.count++] = ray;
}

/* world:raycast(x1, y1, x2, y2[, mask]) -> shape, t, nx, ny | nil */
static int l_raycast(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    Vec from = check_vec(L, 2, "x1", "y1");
    Vec to = check_vec(L, 4, "x2", "y2");
    MaskBuffer buffer;
    RayHit first;
    if (!world_raycast(world, from, to, opt_query_mask(L, 6, &buffer), &first))
        return raise_no_memory(L);
    show_ray(world, (CastRay){from, to, first.impact});
    if (first.slot == NO_SLOT)
        return finish(L, world, push_nil(L));
    push_shape_table(L, 1);
    push_slot(L, -1, first.slot);
    lua_pushnumber(L, first.impact.t);
    return finish(L, world, 2 + push_vec(L, first.impact.normal));
}

enum { VALUES_PER_HIT = 4 };

/* Turns the flat list on top of the stack into a list of tables. */
static void push_hit_tables(lua_State *L, int count)
{
    static const char *const names[VALUES_PER_HIT] = {"shape", "t", "nx", "ny"};
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_createtable(L, 0, VALUES_PER_HIT + 1);
        lua_rawgeti(L, -3, (lua_Integer)i * VALUES_PER_HIT + 1);
        lua_setfield(L, -2, "other"); /* as a move's hit names it */
        for (int value = 0; value < VALUES_PER_HIT; value++) {
            lua_rawgeti(L, -3, (lua_Integer)i * VALUES_PER_HIT + value + 1);
            lua_setfield(L, -2, names[value]);
        }
        lua_rawseti(L, -2, i + 1);
    }
}

/* world:raycast_all(x1, y1, x2, y2[, mask]) -> array of {shape, other, t, nx, ny} */
static int l_raycast_all(lua_State *L)
{
    lua_settop(L, 6);
    lua_newtable(L);
    int flat = lua_gettop(L);
    World *world = check_coasting_world(L, 1);
    Vec from = check_vec(L, 2, "x1", "y1");
    Vec to = check_vec(L, 4, "x2", "y2");
    MaskBuffer buffer;
    if (!world_raycast_all(world, from, to, opt_query_mask(L, 6, &buffer)))
        return raise_no_memory(L);
    show_ray(world, (CastRay){from, to, {.t = 1}});
    int count = (int)world->sightings.count;
    for (int i = 0; i < count; i++) {
        const Sighting *hit = &world->sightings.items[i];
        push_body(L, 1, hit->body);
        lua_pushnumber(L, hit->impact.t);
        push_vec(L, hit->impact.normal);
        for (int value = VALUES_PER_HIT; value > 0; value--)
            lua_rawseti(L, flat, (lua_Integer)i * VALUES_PER_HIT + value);
    }
    if (count > 0)
        push_hit_tables(L, count);
    return finish(L, world, 1);
}

/* world:nearest(x, y[, mask]) -> shape, distance, px, py | nil */
static int l_nearest(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    Vec point = check_vec(L, 2, "x", "y");
    MaskBuffer buffer;
    Nearest nearest;
    if (!world_nearest(world, point, opt_query_mask(L, 4, &buffer), &nearest))
        return raise_no_memory(L);
    if (!nearest.body)
        return finish(L, world, push_nil(L));
    push_body(L, 1, nearest.body);
    lua_pushnumber(L, nearest.gap.distance);
    return finish(L, world, 2 + push_vec(L, nearest.gap.on_b));
}

const luaL_Reg world_query_methods[] = {
    {"query", l_query},     {"at", l_at}, {"raycast", l_raycast}, {"raycast_all", l_raycast_all},
    {"nearest", l_nearest}, {NULL, NULL},
};
