/* world:move, check, push and separate. Making a table may run finalizers, which may use the world,
 * so results are set aside first, and put into tables after. */
#include "bind/world/movement.h"

#include "bind/shape/body_fields.h"
#include "bind/shape/layers.h"
#include "bind/world/movement_filter.h"
#include "bind/world/movement_walk.h"

enum { HIT_FIELD_COUNT = 8 };

static const char *const hit_fields[HIT_FIELD_COUNT] = {"other", "t", "nx",       "ny",
                                                        "x",     "y", "response", "attachment"};

/* The upvalues: a table for long results, the fields of a hit, and the names of the responses. */
enum { SPILL = 1, FIRST_FIELD, FIRST_RESPONSE = FIRST_FIELD + HIT_FIELD_COUNT };

/* Values that wait for their tables. A few stay on the stack. More go at the end of the spill,
 * which grows without running the collector, and where a finalizer's move puts its own after them.
 */
typedef struct {
    bool spilt;
    lua_Integer base, count;
} Held;

static Held begin_holding(lua_State *L, size_t count)
{
    enum { MOST_ON_STACK = 256 };
    if (count > MOST_ON_STACK)
        return (Held){true, (lua_Integer)lua_rawlen(L, lua_upvalueindex(SPILL)), 0};
    if (count > HIT_FIELD_COUNT && !lua_checkstack(L, (int)count + LUA_MINSTACK))
        raise_no_memory(L);
    return (Held){false, lua_gettop(L), 0};
}

/* Takes the value on top of the stack. */
static inline void hold(lua_State *L, Held *held)
{
    held->count++;
    if (held->spilt)
        lua_rawseti(L, lua_upvalueindex(SPILL), held->base + held->count);
}

static inline void hold_number(lua_State *L, Held *held, double number)
{
    lua_pushnumber(L, number);
    hold(L, held);
}

static inline void push_held(lua_State *L, const Held *held, lua_Integer index)
{
    if (held->spilt)
        lua_rawgeti(L, lua_upvalueindex(SPILL), held->base + index + 1);
    else
        lua_pushvalue(L, (int)(held->base + index + 1));
}

/* Leaves the list that is on top of the stack in the place of the table of shapes. */
static void end_holding(lua_State *L, const Held *held)
{
    for (lua_Integer i = held->count; held->spilt && i > 0; i--) {
        lua_pushnil(L);
        lua_rawseti(L, lua_upvalueindex(SPILL), held->base + i);
    }
    int place = held->spilt ? lua_gettop(L) - 1 : (int)held->base;
    lua_copy(L, -1, place);
    lua_settop(L, place);
}

static inline bool is_blank_table(lua_State *L)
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
static inline __attribute__((always_inline)) void push_empty_list(lua_State *L)
{
    if (lua_getiuservalue(L, 1, WORLD_EMPTY_LIST_SLOT) == LUA_TTABLE && is_blank_table(L))
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, WORLD_EMPTY_LIST_SLOT);
}

/* The usual case, in which a copy costs less than holding. */
static int push_only_hit(lua_State *L, Vec end, const Hit *hit)
{
    double numbers[] = {hit->t, hit->normal.x, hit->normal.y, hit->position.x, hit->position.y};
    int response = hit->response;
    push_shape_table(L, 1);
    push_slot(L, -1, hit->other->slot);
    push_vec(L, end);
    lua_createtable(L, 1, 0);
    lua_createtable(L, 0, HIT_FIELD_COUNT);
    lua_pushvalue(L, lua_upvalueindex(FIRST_FIELD));
    lua_pushvalue(L, -6);
    lua_rawset(L, -3);
    for (int i = 0; i < 5; i++) {
        lua_pushvalue(L, lua_upvalueindex(FIRST_FIELD + 1 + i));
        lua_pushnumber(L, numbers[i]);
        lua_rawset(L, -3);
    }
    lua_pushvalue(L, lua_upvalueindex(FIRST_FIELD + 6));
    lua_pushvalue(L, lua_upvalueindex(FIRST_RESPONSE + response));
    lua_rawset(L, -3);
    lua_rawseti(L, -2, 1);
    return 3;
}

static void push_hits(lua_State *L, const HitList *hits)
{
    int count = (int)hits->count;
    push_shape_table(L, 1);
    int shapes = lua_gettop(L);
    int fields = HIT_FIELD_COUNT - !hits->items[0].body->compound;
    Held held = begin_holding(L, (size_t)count * (size_t)fields);
    for (int i = 0; i < count; i++) {
        const Hit *hit = &hits->items[i];
        push_slot(L, shapes, hit->other->slot);
        hold(L, &held);
        double numbers[] = {hit->t, hit->normal.x, hit->normal.y, hit->position.x, hit->position.y};
        for (int k = 0; k < 5; k++)
            hold_number(L, &held, numbers[k]);
        lua_pushvalue(L, lua_upvalueindex(FIRST_RESPONSE + hit->response));
        hold(L, &held);
        if (fields < HIT_FIELD_COUNT)
            continue;
        if (hit->shape != hit->body && hit->shape->world == hit->other->world)
            push_slot(L, shapes, hit->shape->slot);
        else
            lua_pushnil(L);
        hold(L, &held);
    }
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_createtable(L, 0, HIT_FIELD_COUNT);
        for (int field = 0; field < fields; field++) {
            lua_pushvalue(L, lua_upvalueindex(FIRST_FIELD + field));
            push_held(L, &held, (lua_Integer)i * fields + field);
            lua_rawset(L, -3);
        }
        lua_rawseti(L, -2, i + 1);
    }
    end_holding(L, &held);
}

static void push_crushed(lua_State *L, const BodyList *crushed)
{
    int count = (int)crushed->count;
    if (count == 0) {
        push_empty_list(L);
        return;
    }
    push_shape_table(L, 1);
    int shapes = lua_gettop(L);
    Held held = begin_holding(L, (size_t)count);
    for (int i = 0; i < count; i++) {
        push_slot(L, shapes, crushed->items[i]->slot);
        hold(L, &held);
    }
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_held(L, &held, i);
        lua_rawseti(L, -2, i + 1);
    }
    end_holding(L, &held);
}

static bool plan_move(World *world, Body *body, Vec delta, const FilterResults *filter, void *end)
{
    return world_plan_move(world, body, delta, filter, end);
}

static inline __attribute__((always_inline)) int move_or_check(lua_State *L, bool commit)
{
    World *world = check_world(L, 1);
    Body *body = commit ? check_mover(L, world) : check_body(L, 2);
    Vec end;
    if (lua_gettop(L) > 4 && !lua_isnil(L, 5)) {
        luaL_checktype(L, 5, LUA_TFUNCTION);
        lua_settop(L, 5);
        if (!plan_with_filter(L, world, body, plan_move, &end)) {
            push_vec(L, body_position(body));
            push_empty_list(L);
            return finish(L, world, 3);
        }
    } else if (!plan_move(world, body, check_delta(L, 3, body), NULL, &end)) {
        return raise_no_memory(L);
    }
    if (commit && !world_commit_move(world, body, end))
        return raise_no_memory(L);
    const HitList *hits = world_hits(world);
    if (hits->count == 1 && !body->compound)
        return finish(L, world, push_only_hit(L, end, hits->items));
    push_vec(L, end);
    if (hits->count == 0)
        push_empty_list(L);
    else
        push_hits(L, hits);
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
    Body *body = check_mover(L, world);
    if (!world_push(world, body, check_delta(L, 3, body), &(PushOptions){.loose = loose}))
        return raise_no_memory(L);
    push_crushed(L, world_crushed(world));
    return finish(L, world, 1);
}

/* world:separate(shape[, limit]) -> x, y, free */
static int l_separate(lua_State *L)
{
    World *world = check_world(L, 1);
    Body *body = check_mover(L, world);
    double limit = lua_isnoneornil(L, 3) ? SHAPE_LIMIT : check_size(L, 3, "limit");
    bool freed;
    if (!world_separate(world, body, limit, &freed))
        return raise_no_memory(L);
    push_vec(L, body_position(body));
    lua_pushboolean(L, freed);
    return finish(L, world, 3);
}

void register_movement(lua_State *L)
{
    static const luaL_Reg methods[] = {{"move", l_move}, {"check", l_check},       {"walk", l_walk},
                                       {"push", l_push}, {"separate", l_separate}, {NULL, NULL}};
    luaL_checkstack(L, 2 * (FIRST_RESPONSE + RESPONSE_COUNT), NULL);
    lua_newtable(L);
    for (int field = 0; field < HIT_FIELD_COUNT; field++)
        lua_pushstring(L, hit_fields[field]);
    for (int response = 0; response < RESPONSE_COUNT; response++)
        lua_pushstring(L, response_names[response]);
    luaL_setfuncs(L, methods, FIRST_RESPONSE + RESPONSE_COUNT - 1);
}
