/* Making a table may run finalizers, and those or a filter may use the world. So each method makes
 * its tables before it searches, and reads all that it found before it makes more or calls Lua. */
#include "bind/world/queries.h"

#include "bind/world/query_options.h"
#include "mover/movement.h"

static QueryScratch *scratch_of(World *world)
{
    return &object_of_world(world)->scratch;
}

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

/* Moves those that pass to the front of the list on top of the stack, and returns how many. */
static lua_Integer filter_list(lua_State *L, const QueryArguments *query, lua_Integer count)
{
    lua_Integer kept = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        if (passes_filter(L, query))
            lua_rawseti(L, -2, ++kept);
        else
            lua_pop(L, 1);
    }
    return kept;
}

/* Fills the table on top of the stack with the bodies that were found. */
static int fill_result_table(lua_State *L, World *world, const QueryArguments *query)
{
    int result = lua_gettop(L);
    const BodyList *found = &scratch_of(world)->bodies;
    lua_Integer count = (lua_Integer)found->count;
    push_shape_table(L, 1);
    for (lua_Integer i = 0; i < count; i++) {
        push_slot(L, result + 1, found->items[i]->slot);
        lua_rawseti(L, result, i + 1);
    }
    if (query->filter_index) {
        lua_settop(L, result);
        count = filter_list(L, query, count);
    }
    while (lua_rawgeti(L, result, ++count) != LUA_TNIL) {
        lua_pushnil(L);
        lua_rawseti(L, result, count);
        lua_pop(L, 1);
    }
    lua_settop(L, result);
    return finish(L, world, 1);
}

/* For a method whose options are at `index`, with the table to fill after them. */
static inline void begin_listing(lua_State *L, World *world, int index, TableRule rule,
                                 QueryArguments *query)
{
    lua_settop(L, index + 1);
    check_query_options(L, index, world, rule, query);
    push_result_table(L, index + 1);
    check_not_collected(L, world);
}

/* world:query(shape[, options[, into]]) -> array */
static int l_query(lua_State *L)
{
    World *world = check_world(L, 1);
    const Body *body = check_body(L, 2);
    QueryArguments query;
    begin_listing(L, world, 3, MASK_FIRST, &query);
    query.options.self = body;
    if (!world_overlapping(world, SHAPE_OF(body), &query.options, scratch_of(world)))
        return raise_no_memory(L);
    return fill_result_table(L, world, &query);
}

/* world:touching(shape[, options[, into]]) -> array */
static int l_touching(lua_State *L)
{
    World *world = check_world(L, 1);
    const Body *body = check_body(L, 2);
    QueryArguments query;
    begin_listing(L, world, 3, OPTIONS_FIRST, &query);
    Shape shape = body_shape(body);
    query.options.self = body;
    if (!world_touching(world, &shape, resting_distance(&shape), &query.options, scratch_of(world)))
        return raise_no_memory(L);
    return fill_result_table(L, world, &query);
}

/* world:at(x, y[, options[, into]]) -> array */
static int l_at(lua_State *L)
{
    World *world = check_world(L, 1);
    QueryArguments query;
    begin_listing(L, world, 4, MASK_FIRST, &query);
    if (!world_containing(world, check_vec(L, 2, "x", "y"), &query.options, scratch_of(world)))
        return raise_no_memory(L);
    return fill_result_table(L, world, &query);
}

/* world:shapes([options]) -> array */
static int l_shapes(lua_State *L)
{
    const World *world = check_world(L, 1);
    QueryArguments query;
    check_query_options(L, 2, world, MASK_FIRST, &query);
    const QueryOptions *options = &query.options;
    lua_createtable(L, options->mask ? 0 : (int)world->count, 0);
    push_shape_table(L, 1);
    lua_Integer count = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = world->bodies.items[slot];
        if (body && mask_has(options->mask, world->layers[slot]) &&
            !(options->solid && body->sensor) && !query_ignores(options, body)) {
            push_slot(L, -1, slot);
            lua_rawseti(L, -3, ++count);
        }
    }
    lua_pop(L, 1);
    for (lua_Integer kept = query.filter_index ? filter_list(L, &query, count) : count;
         count > kept;) {
        lua_pushnil(L);
        lua_rawseti(L, -2, count--);
    }
    return 1;
}

/* Hits wait in a flat list: each is a shape, t, nx and ny. */
enum { VALUES_PER_HIT = 4 };

/* Fills the list on top of the stack with the hits that were found, and returns how many. */
static lua_Integer hold_hits(lua_State *L, World *world)
{
    int list = lua_gettop(L);
    const CastHits *hits = &scratch_of(world)->hits;
    lua_Integer count = (lua_Integer)hits->count;
    for (lua_Integer i = 0; i < count; i++) {
        push_body(L, 1, hits->items[i].body);
        lua_pushnumber(L, hits->items[i].impact.t);
        push_vec(L, hits->items[i].impact.normal);
        for (int value = VALUES_PER_HIT; value > 0; value--)
            lua_rawseti(L, list, i * VALUES_PER_HIT + value);
    }
    return count;
}

/* Given an empty list on top of the stack, pushes the shape of the first hit that passes. */
static bool push_first_to_pass(lua_State *L, World *world, const QueryArguments *query, Impact *out)
{
    int list = lua_gettop(L);
    lua_Integer count = hold_hits(L, world);
    for (lua_Integer first = 1; first < count * VALUES_PER_HIT; first += VALUES_PER_HIT) {
        lua_rawgeti(L, list, first);
        if (passes_filter(L, query)) {
            for (int value = 1; value < VALUES_PER_HIT; value++)
                lua_rawgeti(L, list, first + value);
            *out = (Impact){lua_tonumber(L, -3), {lua_tonumber(L, -2), lua_tonumber(L, -1)}};
            lua_settop(L, list + 1);
            return true;
        }
        lua_pop(L, 1);
    }
    return false;
}

static int push_impact(lua_State *L, const Impact *impact)
{
    lua_pushnumber(L, impact->t);
    return 1 + push_vec(L, impact->normal);
}

static inline void show_ray(World *world, Vec from, Vec to, const Impact *impact)
{
    WorldObject *object = object_of_world(world);
    if (object->rays.count < object->rays.capacity)
        object->rays.items[object->rays.count++] = (CastRay){from, to, *impact};
}

static int raycast_with_filter(lua_State *L, World *world, Vec from, Vec to,
                               const QueryArguments *query)
{
    lua_newtable(L);
    if (!world_raycast_all(world, from, to, &query->options, scratch_of(world)))
        return raise_no_memory(L);
    Impact impact = {.t = 1};
    bool found = push_first_to_pass(L, world, query, &impact);
    show_ray(world, from, to, &impact);
    return finish(L, world, found ? 1 + push_impact(L, &impact) : push_nil(L));
}

/* world:raycast(x1, y1, x2, y2[, options]) -> shape, t, nx, ny | nil */
static int l_raycast(lua_State *L)
{
    World *world = check_world(L, 1);
    Vec from = check_vec(L, 2, "x1", "y1");
    Vec to = check_vec(L, 4, "x2", "y2");
    QueryArguments query;
    check_query_options(L, 6, world, MASK_FIRST, &query);
    if (query.filter_index)
        return raycast_with_filter(L, world, from, to, &query);
    RayHit first;
    if (!world_raycast(world, from, to, &query.options, scratch_of(world), &first))
        return raise_no_memory(L);
    show_ray(world, from, to, &first.impact);
    if (first.id == NO_ID)
        return finish(L, world, push_nil(L));
    push_shape_table(L, 1);
    push_slot(L, -1, first.id);
    return finish(L, world, 1 + push_impact(L, &first.impact));
}

/* Turns the flat list on top of the stack into a list of tables. */
static void push_hit_tables(lua_State *L, const QueryArguments *query, lua_Integer count)
{
    static const char *const names[VALUES_PER_HIT] = {"shape", "t", "nx", "ny"};
    int list = lua_gettop(L);
    lua_Integer kept = 0;
    lua_createtable(L, (int)count, 0);
    for (lua_Integer first = 1; first < count * VALUES_PER_HIT; first += VALUES_PER_HIT) {
        lua_rawgeti(L, list, first);
        if (passes_filter(L, query)) {
            lua_createtable(L, 0, VALUES_PER_HIT + 1);
            lua_pushvalue(L, -2);
            lua_setfield(L, -2, "other"); /* as a move's hit names it */
            for (int value = 0; value < VALUES_PER_HIT; value++) {
                lua_rawgeti(L, list, first + value);
                lua_setfield(L, -2, names[value]);
            }
            lua_rawseti(L, list + 1, ++kept);
        }
        lua_pop(L, 1);
    }
}

/* world:raycast_all(x1, y1, x2, y2[, options]) -> array of {shape, other, t, nx, ny} */
static int l_raycast_all(lua_State *L)
{
    World *world = check_world(L, 1);
    Vec from = check_vec(L, 2, "x1", "y1");
    Vec to = check_vec(L, 4, "x2", "y2");
    QueryArguments query;
    check_query_options(L, 6, world, MASK_FIRST, &query);
    lua_newtable(L);
    check_not_collected(L, world);
    if (!world_raycast_all(world, from, to, &query.options, scratch_of(world)))
        return raise_no_memory(L);
    show_ray(world, from, to, &(Impact){.t = 1});
    lua_Integer count = hold_hits(L, world);
    if (count > 0)
        push_hit_tables(L, &query, count);
    return finish(L, world, 1);
}

static Vec point_of_cast(const Shape *shape, Vec delta, double margin, const Shape *other,
                         const Impact *impact)
{
    GrownShape storage;
    Shape there = shape_moved(shape_grown(shape, margin, &storage), vec_scale(delta, impact->t));
    Contact contact;
    if (impact->t == 0 && shape_contact(&there, other, &contact))
        return contact.point;
    return cast_hit_point(&there, other, impact->normal);
}

/* world:cast(shape, dx, dy[, options]) -> other, t, nx, ny, px, py | nil */
static int l_cast(lua_State *L)
{
    World *world = check_world(L, 1);
    const Body *body = check_body(L, 2);
    Vec delta = check_vec(L, 3, "dx", "dy");
    QueryArguments query;
    check_query_options(L, 5, world, OPTIONS_FIRST, &query);
    query.options.self = body;
    if (query.filter_index)
        lua_newtable(L);
    Shape shape = body_shape(body);
    CastHit hit = {.body = NULL};
    if (!(query.filter_index
              ? world_shape_cast_all(world, &shape, delta, &query.options, scratch_of(world))
              : world_shape_cast(world, &shape, delta, &query.options, &hit)))
        return raise_no_memory(L);
    if (hit.body)
        push_body(L, 1, hit.body);
    else if (!query.filter_index || !push_first_to_pass(L, world, &query, &hit.impact))
        return finish(L, world, push_nil(L));
    Vec point = point_of_cast(&shape, delta, query.options.margin, SHAPE_OF(check_body(L, -1)),
                              &hit.impact);
    push_impact(L, &hit.impact);
    push_vec(L, point);
    return finish(L, world, 6);
}

/* Asks about ever wider rings of shapes. Pushes the first that passes. */
static bool push_nearest_to_pass(lua_State *L, World *world, Vec point, const QueryArguments *query)
{
    const CastHits *ring = &scratch_of(world)->hits;
    lua_newtable(L);
    for (double passed = -1;;) {
        if (!world_nearest_beyond(world, point, passed, &query->options, scratch_of(world)))
            raise_no_memory(L);
        if (ring->count == 0)
            return false;
        passed = ring->items[ring->count - 1].impact.t;
        Impact impact;
        if (push_first_to_pass(L, world, query, &impact))
            return true;
    }
}

/* world:nearest(x, y[, options]) -> shape, distance, px, py | nil */
static int l_nearest(lua_State *L)
{
    World *world = check_world(L, 1);
    Vec point = check_vec(L, 2, "x", "y");
    QueryArguments query;
    check_query_options(L, 4, world, MASK_FIRST, &query);
    Nearest nearest = {.body = NULL};
    if (!query.filter_index &&
        !world_nearest(world, point, &query.options, scratch_of(world), &nearest))
        return raise_no_memory(L);
    if (nearest.body) {
        push_body(L, 1, nearest.body);
    } else if (query.filter_index && push_nearest_to_pass(L, world, point, &query)) {
        Shape dot = shape_circle(point.x, point.y, 0), shape = check_shape(L, -1);
        nearest.gap = shape_distance(&dot, &shape);
    } else {
        return finish(L, world, push_nil(L));
    }
    lua_pushnumber(L, max_of(nearest.gap.distance - query.options.margin, 0));
    return finish(L, world, 2 + push_vec(L, nearest.gap.on_b));
}

const luaL_Reg world_query_methods[] = {
    {"query", l_query},   {"touching", l_touching}, {"at", l_at},
    {"shapes", l_shapes}, {"raycast", l_raycast},   {"raycast_all", l_raycast_all},
    {"cast", l_cast},     {"nearest", l_nearest},   {NULL, NULL},
};
