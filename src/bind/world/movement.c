/* world:move, check, push and separate. Making a table may run finalizers, which may use the world,
 * so results go on the stack first and into tables after. */
#include "bind/world/movement.h"

#include "bind/args.h"
#include "bind/shape/layers.h"

enum { RESULT_LIMIT = 200000, HIT_FIELD_COUNT = 4 };

/* The upvalues of move and check. */
static const char *const hit_fields[HIT_FIELD_COUNT] = {"other", "t", "nx", "ny"};

inline Vec check_delta(lua_State *L, int index, const Body *body)
{
    Vec delta = check_vec(L, index, "dx", "dy");
    luaL_argcheck(L, within_limit(body->shape.x + delta.x), index,
                  "dx would take x beyond the limit of 1e15");
    luaL_argcheck(L, within_limit(body->shape.y + delta.y), index + 1,
                  "dy would take y beyond the limit of 1e15");
    return delta;
}

static void make_room(lua_State *L, size_t count, int values_each)
{
    if (count > RESULT_LIMIT)
        luaL_error(L, "one move may meet at most %d shapes", RESULT_LIMIT);
    if (!lua_checkstack(L, (int)count * values_each + LUA_MINSTACK))
        raise_no_memory(L);
}

static bool is_blank_table(lua_State *L)
{
    if (lua_getmetatable(L, -1)) {
        lua_pop(L, 1);
        return false;
    }
    lua_pushnil(L);
    if (!lua_next(L, -2))
        return true;
    lua_pop(L, 2);
    return false;
}

/* A world hands out the same empty list, until somebody writes to it. */
static void push_empty_list(lua_State *L)
{
    if (lua_getiuservalue(L, 1, WORLD_EMPTY_LIST_SLOT) == LUA_TTABLE && is_blank_table(L))
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, WORLD_EMPTY_LIST_SLOT);
}

/* Makes a list of `count` hits, from their fields on the stack, in the place of the value below. */
static void gather_hits(lua_State *L, int count)
{
    int first = lua_gettop(L) - count * HIT_FIELD_COUNT + 1;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_createtable(L, 0, HIT_FIELD_COUNT);
        for (int field = 0; field < HIT_FIELD_COUNT; field++) {
            lua_pushvalue(L, lua_upvalueindex(field + 1));
            lua_pushvalue(L, first + i * HIT_FIELD_COUNT + field);
            lua_rawset(L, -3);
        }
        lua_rawseti(L, -2, i + 1);
    }
    lua_copy(L, -1, first - 1);
    lua_settop(L, first - 1);
}

static void push_hits(lua_State *L, const World *world)
{
    int count = (int)world->movement.hits.count;
    if (count == 0) {
        push_empty_list(L);
        return;
    }
    push_shape_table(L, 1);
    for (int i = 0; i < count; i++) {
        const Hit *hit = &world->movement.hits.items[i];
        push_slot(L, -1 - i * HIT_FIELD_COUNT, hit->other->slot);
        lua_pushnumber(L, hit->t);
        push_vec(L, hit->normal);
    }
    gather_hits(L, count);
}

static inline int move_or_check(lua_State *L, bool commit)
{
    World *world = check_world(L, 1);
    Body *body = check_member(L, 2, world);
    Vec end;
    if (!lua_isnoneornil(L, 5))
        end = plan_filtered_move(L, world, body, 5);
    else if (!world_plan_move(world, body, check_delta(L, 3, body), NULL, &end))
        return raise_no_memory(L);
    if (world->movement.hits.count > 2)
        make_room(L, world->movement.hits.count, HIT_FIELD_COUNT);
    if (commit && body->world == world && !world_commit_move(world, body, end))
        return raise_no_memory(L);
    push_vec(L, end);
    push_hits(L, world);
    return finish(L, world, 3);
}

/* world:move(shape, dx, dy[, filter]) -> x, y, hits */
static int l_move(lua_State *L)
{
    return move_or_check(L, true);
}

/* world:check(shape, dx, dy[, filter]) -> x, y, hits */
static int l_check(lua_State *L)
{
    return move_or_check(L, false);
}

/* world:push(shape, dx, dy[, loose]) -> crushed */
static int l_push(lua_State *L)
{
    World *world = check_world(L, 1);
    MaskBuffer buffer;
    const Mask *loose = opt_query_mask(L, 5, &buffer);
    Body *body = check_member(L, 2, world);
    if (!world_push(world, body, check_delta(L, 3, body), loose))
        return raise_no_memory(L);
    const Sightings *crushed = &world->movement.sorted;
    int count = (int)crushed->count;
    if (count == 0) {
        push_empty_list(L);
        return finish(L, world, 1);
    }
    make_room(L, crushed->count, 1);
    int first = lua_gettop(L) + 1;
    for (int i = 0; i < count; i++)
        push_body(L, 1, crushed->items[i].body);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, first + i);
        lua_rawseti(L, -2, i + 1);
    }
    return finish(L, world, 1);
}

/* world:separate(shape[, limit]) -> x, y, free */
static int l_separate(lua_State *L)
{
    World *world = check_world(L, 1);
    Body *body = check_member(L, 2, world);
    double limit = lua_isnoneornil(L, 3) ? SHAPE_LIMIT : check_size(L, 3, "limit");
    bool freed;
    if (!world_separate(world, body, limit, &freed))
        return raise_no_memory(L);
    push_vec(L, shape_position(&body->shape));
    lua_pushboolean(L, freed);
    return finish(L, world, 3);
}

void register_movement(lua_State *L)
{
    static const luaL_Reg movers[] = {{"move", l_move}, {"check", l_check}, {NULL, NULL}};
    static const luaL_Reg others[] = {
        {"walk", l_walk}, {"push", l_push}, {"separate", l_separate}, {NULL, NULL}};
    luaL_setfuncs(L, others, 0);
    for (int field = 0; field < HIT_FIELD_COUNT; field++)
        lua_pushstring(L, hit_fields[field]);
    luaL_setfuncs(L, movers, HIT_FIELD_COUNT);
}
