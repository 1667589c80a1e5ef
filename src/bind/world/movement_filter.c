/* A move with a filter. No Lua runs while a move is planned: the plan lists the shapes that the
 * filter has not yet ruled on, the filter is asked, and the move is planned again. So the filter
 * may do anything to the world, and the last plan still holds for the world as it then is. */
#include "bind/world/movement_filter.h"

#include "bind/shape/body_fields.h"

#include <string.h>

enum { RESULTS_AT_HAND = 32, QUESTIONS_AT_ONCE = 1024, ROUND_LIMIT = 1000 };

typedef struct {
    lua_State *L;
    int filter_index;
    int store_index; /* holds `items` once they outgrow the C stack */
    FilterResult *items;
    size_t count, capacity;
} FilterCalls;

static void remember(FilterCalls *calls, FilterResult result)
{
    if (calls->count == calls->capacity) {
        calls->capacity *= 4;
        FilterResult *larger = lua_newuserdatauv(calls->L, calls->capacity * sizeof result, 0);
        calls->items = memcpy(larger, calls->items, calls->count * sizeof result);
        lua_replace(calls->L, calls->store_index);
    }
    size_t place = calls->count++;
    for (; place > 0 && calls->items[place - 1].id > result.id; place--)
        calls->items[place] = calls->items[place - 1];
    calls->items[place] = result;
}

/* Takes the filter's answer off the stack. */
static int take_response(lua_State *L)
{
    int response = lua_toboolean(L, -1) ? FILTER_UNKNOWN : FILTER_IGNORE;
    size_t length = 0;
    const char *name = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : NULL;
    for (int i = 0; name && i < RESPONSE_COUNT; i++) {
        if (length == strlen(response_names[i]) && strcmp(name, response_names[i]) == 0)
            response = i;
    }
    if (response == FILTER_UNKNOWN)
        luaL_error(L, "a filter must return 'slide', 'stop', 'bounce', 'cross' or nil, got %s",
                   name ? lua_pushfstring(L, "'%s'", name) : luaL_typename(L, -1));
    lua_pop(L, 1);
    return response;
}

/* Pushes the shape and the time of each hit that has no response. Returns how many. */
static int push_questions(lua_State *L, const World *world)
{
    int count = 0;
    for (size_t i = 0; i < world_hits(world)->count && count < QUESTIONS_AT_ONCE; i++) {
        const Hit *hit = &world_hits(world)->items[i];
        if (hit->response != FILTER_UNKNOWN)
            continue;
        if (!lua_checkstack(L, LUA_MINSTACK))
            raise_no_memory(L);
        push_body(L, 1, hit->other);
        lua_pushnumber(L, hit->t);
        count++;
    }
    return count;
}

/* Asks in the order of time, and stops at a shape that blocks: the rest may never be reached. */
static void ask(FilterCalls *calls, const World *world, const Body *body, int first, int count)
{
    lua_State *L = calls->L;
    const World *home = body->world;
    bool blocked = false;
    for (int index = first; index < first + 2 * count && body->world == home; index += 2) {
        if (blocked && lua_tonumber(L, index + 1) > 0)
            return;
        const Body *other = check_body(L, index);
        FilterResult result = {
            other->id, filter_results_find(&(FilterResults){calls->items, calls->count}, other)};
        if (other->world != world || result.response != FILTER_UNKNOWN)
            continue;
        lua_pushvalue(L, calls->filter_index);
        lua_pushvalue(L, 2);
        lua_pushvalue(L, index);
        lua_call(L, 2, 1);
        result.response = take_response(L);
        blocked |= result.response < RESPONSE_CROSS && !other->sensor && !body->sensor;
        remember(calls, result);
    }
}

bool plan_with_filter(lua_State *L, World *world, Body *body, Planner plan, void *context)
{
    const World *home = body->world;
    bool attached = body->attached;
    int filter_index = lua_gettop(L);
    lua_pushnil(L);
    FilterResult at_hand[RESULTS_AT_HAND];
    FilterCalls calls = {L, filter_index, filter_index + 1, at_hand, 0, RESULTS_AT_HAND};
    for (int round = 0; round < ROUND_LIMIT; round++) {
        if (body->world != home || body->attached != attached)
            return false;
        if (!plan(world, body, check_delta(L, 3, body), &(FilterResults){calls.items, calls.count},
                  context))
            raise_no_memory(L);
        int count = push_questions(L, world);
        if (count == 0)
            return true;
        ask(&calls, world, body, calls.store_index + 1, count);
        lua_settop(L, calls.store_index);
    }
    return luaL_error(L, "the filter keeps putting new shapes in the way (%d times in one move)",
                      ROUND_LIMIT);
}
