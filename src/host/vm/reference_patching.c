/* host.repoint: walks all that the game holds, and puts each replaced object's new self in its
 * place. In C because a large game holds millions of values, of which few are replaced. */
#include "host/vm/heap.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>

/* The arguments, and then the walk's own tables. */
enum {
    ROOTS = 1,
    DEFINED, /* the tables to ask about; every function is asked about */
    REPLACE,
    ON_CODE,
    SEEN,    /* each object that was met, to its new self or to true */
    MARKS,   /* holds Walk.marks */
    PENDING, /* a stack of those still to be walked */
    OBJECT,  /* the one that is being walked */
};

typedef struct {
    lua_State *L;
    lua_Integer pending;
    uint8_t *marks; /* a bit for each table that the game made and that was met: SEEN is slower */
    size_t mark_count;
} Walk;

/* No two tables start within this many bytes. */
enum { BYTES_PER_MARK = 32 };

static bool holds_values(int type)
{
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA ||
           type == LUA_TTHREAD;
}

static void schedule(Walk *walk, int index)
{
    lua_pushvalue(walk->L, index);
    lua_rawseti(walk->L, PENDING, ++walk->pending);
}

/* Pops what the object at `index` has become. */
static void note_seen(lua_State *L, int index)
{
    lua_pushvalue(L, index);
    lua_insert(L, -2);
    lua_rawset(L, SEEN);
}

static bool is_defined(lua_State *L, int index)
{
    lua_pushvalue(L, index);
    bool is_listed = lua_rawget(L, DEFINED) != LUA_TNIL;
    lua_pop(L, 1);
    return is_listed;
}

/* Pushes the object's new self, or true if it stays. */
static void push_fate(Walk *walk, int index)
{
    lua_State *L = walk->L;
    if (!lua_isfunction(L, index) && !is_defined(L, index)) {
        schedule(walk, index);
        lua_pushboolean(L, true);
        return;
    }
    lua_pushvalue(L, REPLACE);
    lua_pushvalue(L, index);
    lua_call(L, 1, 2);
    int successor = lua_gettop(L) - 1;
    if (lua_isnil(L, successor))
        schedule(walk, index);
    if (lua_isnil(L, successor) || lua_rawequal(L, successor, index)) {
        lua_pushboolean(L, true);
        lua_replace(L, successor);
    } else if (lua_istable(L, -1)) {
        schedule(walk, -1);
        schedule(walk, successor);
    }
    lua_settop(L, successor);
}

/* Deals with a table that the game made, and nothing else. */
static bool meet_plain_table(Walk *walk, int index)
{
    size_t mark = heap_offset(lua_topointer(walk->L, index)) / BYTES_PER_MARK;
    if (mark >= walk->mark_count || is_defined(walk->L, index))
        return false;
    uint8_t bit = (uint8_t)(1U << mark % 8);
    if (!(walk->marks[mark / 8] & bit))
        schedule(walk, index);
    walk->marks[mark / 8] |= bit;
    return true;
}

static bool meet(Walk *walk);

/* A shape's data and a world's shapes are user values. Most lead to no other userdata, and so
 * need no entry in SEEN. False if one does. */
static bool walk_userdata(Walk *walk, int index, bool is_seen)
{
    lua_State *L = walk->L;
    int type = LUA_TNIL;
    for (int slot = 1; (type = lua_getiuservalue(L, index, slot)) != LUA_TNONE; slot++) {
        if (type == LUA_TUSERDATA && !is_seen)
            break;
        if (meet(walk))
            lua_setiuservalue(L, index, slot);
    }
    lua_pop(L, 1);
    return type == LUA_TNONE;
}

/* Pops a value. If it has a new self, pushes that and returns true. */
static bool meet(Walk *walk)
{
    lua_State *L = walk->L;
    int value = lua_gettop(L);
    int type = lua_type(L, value);
    if (!holds_values(type) || (type == LUA_TTABLE && meet_plain_table(walk, value)) ||
        (type == LUA_TUSERDATA && walk_userdata(walk, value, false))) {
        lua_pop(L, 1);
        return false;
    }
    lua_pushvalue(L, value);
    if (lua_rawget(L, SEEN) == LUA_TNIL) {
        push_fate(walk, value);
        lua_pushvalue(L, -1);
        note_seen(L, value);
    }
    bool is_replaced = !lua_isboolean(L, -1);
    lua_copy(L, -1, value);
    lua_settop(L, is_replaced ? value : value - 1);
    return is_replaced;
}

/* Takes a map from old keys to new ones off the stack. */
static void move_keys(lua_State *L)
{
    int moved = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, moved);) {
        lua_pushvalue(L, -2);
        lua_rawget(L, OBJECT);
        lua_rawset(L, OBJECT);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, OBJECT);
    }
    lua_pop(L, 1);
}

static void walk_table(Walk *walk)
{
    lua_State *L = walk->L;
    const int moved = OBJECT + 1;
    const int key = OBJECT + 2;
    lua_settop(L, key);
    while (lua_next(L, OBJECT)) {
        if (meet(walk)) {
            lua_pushvalue(L, key);
            lua_insert(L, -2);
            lua_rawset(L, OBJECT);
        }
        lua_pushvalue(L, key);
        if (meet(walk)) {
            if (lua_isnil(L, moved)) {
                lua_newtable(L);
                lua_replace(L, moved);
            }
            lua_pushvalue(L, key);
            lua_insert(L, -2);
            lua_rawset(L, moved);
        }
    }
    if (lua_istable(L, moved))
        move_keys(L);
    if (lua_getmetatable(L, OBJECT) && meet(walk))
        lua_setmetatable(L, OBJECT);
}

/* True for a user's function. */
static bool tell_of_code(lua_State *L)
{
    lua_pushvalue(L, ON_CODE);
    lua_pushvalue(L, OBJECT);
    lua_call(L, 1, 1);
    return lua_toboolean(L, -1);
}

static void walk_closure(Walk *walk)
{
    lua_State *L = walk->L;
    bool is_users = tell_of_code(L);
    const char *name = NULL;
    for (int index = 1; (name = lua_getupvalue(L, OBJECT, index)); index++) {
        /* Of other functions only coroutine.wrap's matter: they hold a coroutine. */
        if (!((is_users && strcmp(name, "_ENV") != 0) || lua_isthread(L, -1)))
            lua_pop(L, 1);
        else if (meet(walk))
            lua_setupvalue(L, OBJECT, index);
    }
}

static int l_repoint(lua_State *L)
{
    luaL_checktype(L, ROOTS, LUA_TTABLE);
    luaL_checktype(L, DEFINED, LUA_TTABLE);
    lua_settop(L, ON_CODE);
    lua_newtable(L);
    Walk walk = {.L = L, .mark_count = heap_extent() / BYTES_PER_MARK};
    size_t bytes = walk.mark_count / 8 + 1;
    walk.marks = memset(lua_newuserdatauv(L, bytes, 0), 0, bytes);
    lua_newtable(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    schedule(&walk, ROOTS);
    while (walk.pending > 0) {
        lua_settop(L, PENDING);
        int type = lua_rawgeti(L, PENDING, walk.pending--);
        if (type == LUA_TTABLE)
            walk_table(&walk);
        else if (type == LUA_TFUNCTION)
            walk_closure(&walk);
        else if (type == LUA_TUSERDATA)
            walk_userdata(&walk, OBJECT, true);
        else
            tell_of_code(L);
    }
    return 0;
}

int luaopen_host_repoint(lua_State *L)
{
    lua_pushcfunction(L, l_repoint);
    return 1;
}
