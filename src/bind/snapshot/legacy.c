#include "bind/snapshot/legacy.h"

#include "bind/snapshot/world_state.h"

enum { OLD_VALUES_PER_NOTE = 5 };

static void append(lua_State *L, int list)
{
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
}

/* Format 1 kept neither the point nor the speed of a hit: they become the mover's centre, and 0. */
static void append_point_and_speed(lua_State *L, int state, lua_Integer place, int notes)
{
    const Body *body = NULL;
    int top = lua_gettop(L);
    if (lua_rawgeti(L, state, STATE_SHAPES) == LUA_TTABLE) {
        lua_rawgeti(L, -1, (lua_Integer)((lua_Unsigned)place + 1));
        body = test_body(L, -1);
    }
    Vec centre = body ? shape_center(SHAPE_OF(body)) : (Vec){0, 0};
    lua_settop(L, top);
    double values[] = {centre.x, centre.y, 0};
    for (int i = 0; i < 3; i++) {
        lua_pushnumber(L, values[i]);
        append(L, notes);
    }
}

/* Each was a kind, two shapes and a normal. */
static void push_notes(lua_State *L, int state)
{
    if (lua_rawgeti(L, state, STATE_NOTES) != LUA_TTABLE)
        return;
    int old = lua_gettop(L), notes = old + 1;
    lua_newtable(L);
    lua_Integer count = (lua_Integer)lua_rawlen(L, old);
    for (lua_Integer first = 1; first <= count; first += OLD_VALUES_PER_NOTE) {
        lua_rawgeti(L, old, first);
        lua_rawgeti(L, old, first + 1);
        bool is_hit = lua_tointeger(L, -2) == EVENT_HIT;
        lua_Integer place = lua_tointeger(L, -1);
        lua_pop(L, 2);
        for (int value = 0; value < (is_hit ? OLD_VALUES_PER_NOTE : 3); value++) {
            lua_rawgeti(L, old, first + value);
            append(L, notes);
        }
        if (is_hit)
            append_point_and_speed(L, state, place, notes);
    }
    lua_remove(L, old);
}

void upgrade_world_state(lua_State *L)
{
    int old = lua_gettop(L), state = old + 1;
    if (!lua_istable(L, old))
        return;
    lua_createtable(L, STATE_ENTRY_COUNT, 0);
    for (int entry = 1; entry <= STATE_ENTRY_COUNT; entry++) {
        if (entry == STATE_NOTES)
            push_notes(L, old);
        else if (entry == STATE_SETTINGS || entry > STATE_NOTES)
            lua_newtable(L);
        else
            lua_rawgeti(L, old, entry);
        lua_rawseti(L, state, entry);
    }
    /* In the place of the settings it counted down from 60 after each reading of the events. */
    lua_rawgeti(L, old, STATE_SETTINGS);
    bool has_reader = lua_tointeger(L, -1) > 1;
    lua_rawgeti(L, state, STATE_SUBSCRIPTIONS);
    for (int i = 1; has_reader && i <= 2; i++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -2, i);
    }
    lua_copy(L, state, old);
    lua_settop(L, old);
}
