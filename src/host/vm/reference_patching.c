/* host.reference_patching: walks all that the game holds, and puts each replaced object's
 * successor in its place. In C because a game may hold millions of values, and few are replaced. */
#include "host/vm/heap_marks.h"
#include "host/vm/table_layout.h"

#include <lauxlib.h>

/* The arguments, and then the walk's own values. */
enum {
    ROOT = 1,
    SUCCESSORS,
    FAINT,
    FIRST_SERIAL,
    ON_CODE,
    SEEN_BITS,
    SPECIAL_BITS,
    SETTLED_BITS,
    PENDING,   /* a stack of the objects still to be walked */
    POSTPONED, /* the same, for those that keep nothing alive */
    OBJECT,    /* the one that is being walked */
};

enum { MAX_SCAN_DEPTH = 6 };

typedef struct {
    lua_State *L;
    lua_Integer pending, postponed;
    HeapMarks seen;
    HeapMarks special; /* replaced or faint, so that the tables must be asked */
    HeapMarks settled; /* prototypes whose older closures stay */
    uint64_t first_serial;
    bool is_faint;
} Walk;

static bool holds_values(int type)
{
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA ||
           type == LUA_TTHREAD;
}

static bool scan_table(Walk *walk, const RawTable *table, int depth);

/* True if nothing in this value is left to do. Most of a large game is settled here, unpushed. */
static bool scan_value(Walk *walk, RawValue value, RawTag tag, int depth)
{
    if (!(tag & RAW_COLLECTABLE) || raw_type(tag) == LUA_TSTRING)
        return true;
    if (raw_type(tag) == LUA_TUSERDATA || heap_marks_has(walk->special, value.pointer))
        return false;
    if (heap_marks_has(walk->seen, value.pointer))
        return true;
    if (raw_type(tag) != LUA_TTABLE || depth == MAX_SCAN_DEPTH ||
        !heap_marks_add(walk->seen, value.pointer))
        return false;
    if (scan_table(walk, value.pointer, depth + 1))
        return true;
    heap_marks_remove(walk->seen, value.pointer);
    return false;
}

static bool scan_table(Walk *walk, const RawTable *table, int depth)
{
    RawValue metatable = {.pointer = table->metatable};
    if (table->metatable && !scan_value(walk, metatable, RAW_COLLECTABLE | LUA_TTABLE, depth))
        return false;
    for (size_t i = 0, count = raw_array_size(table); i < count; i++) {
        if (!scan_value(walk, table->array[i].value, table->array[i].tag, depth))
            return false;
    }
    for (size_t i = 0, count = raw_node_count(table); i < count; i++) {
        const RawNode *node = &table->nodes[i];
        if (raw_type(node->tag) != LUA_TNIL && !(scan_value(walk, node->value, node->tag, depth) &&
                                                 scan_value(walk, node->key, node->key_tag, depth)))
            return false;
    }
    return true;
}

static void schedule(Walk *walk, int index)
{
    lua_pushvalue(walk->L, index);
    lua_rawseti(walk->L, PENDING, ++walk->pending);
}

static void postpone(Walk *walk, int index)
{
    lua_pushvalue(walk->L, index);
    lua_rawseti(walk->L, POSTPONED, ++walk->postponed);
}

/* Pushes two results. */
static void tell_of_code(Walk *walk, int index)
{
    lua_pushvalue(walk->L, ON_CODE);
    lua_pushvalue(walk->L, index);
    lua_pushboolean(walk->L, walk->is_faint);
    lua_call(walk->L, 2, 2);
}

/* Enters the closure's successor, if it is given one. */
static void ask_about_closure(Walk *walk, int index)
{
    lua_State *L = walk->L;
    const void *prototype = raw_prototype(L, index);
    if (heap_marks_has(walk->settled, prototype) &&
        heap_serial(lua_topointer(L, index)) <= walk->first_serial)
        return;
    tell_of_code(walk, index);
    if (lua_toboolean(L, -1))
        heap_marks_add(walk->settled, prototype);
    if (!lua_isnil(L, -2)) {
        heap_marks_add(walk->special, lua_topointer(L, index));
        heap_marks_add(walk->seen, lua_topointer(L, -2));
        schedule(walk, -2);
        lua_pushvalue(L, index);
        lua_pushvalue(L, -3);
        lua_rawset(L, SUCCESSORS);
    }
    lua_pop(L, 2);
}

static void discover(Walk *walk, int index)
{
    lua_State *L = walk->L;
    const void *object = lua_topointer(L, index);
    if (!heap_marks_add(walk->seen, object))
        return;
    if (lua_isfunction(L, index) && !lua_iscfunction(L, index))
        ask_about_closure(walk, index);
    if (!heap_marks_has(walk->special, object)) {
        if (!lua_istable(L, index) || !scan_table(walk, object, 0))
            schedule(walk, index);
    } else if (lua_istable(L, index)) {
        postpone(walk, index);
    }
}

static bool push_successor(Walk *walk, int index)
{
    if (!heap_marks_has(walk->special, lua_topointer(walk->L, index)))
        return false;
    lua_pushvalue(walk->L, index);
    if (lua_rawget(walk->L, SUCCESSORS) != LUA_TNIL)
        return true;
    lua_pop(walk->L, 1);
    return false;
}

/* Pops a value. If it has a successor, pushes that and returns true. */
static bool meet(Walk *walk)
{
    lua_State *L = walk->L;
    int value = lua_gettop(L);
    bool is_replaced = false;
    if (holds_values(lua_type(L, value))) {
        is_replaced = push_successor(walk, value);
        if (is_replaced)
            lua_replace(L, value);
        discover(walk, value);
        /* Asking may just have given it one. */
        if (lua_isfunction(L, value) && push_successor(walk, value)) {
            lua_replace(L, value);
            is_replaced = true;
        }
    }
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
    if (!walk->is_faint && luaL_getmetafield(L, OBJECT, "__mode") != LUA_TNIL) {
        postpone(walk, OBJECT);
        return;
    }
    lua_settop(L, key);
    while (lua_next(L, OBJECT)) {
        if (meet(walk)) {
            lua_pushvalue(L, key);
            lua_insert(L, -2);
            lua_rawset(L, OBJECT);
        }
        if (!holds_values(lua_type(L, key)))
            continue;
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

static void walk_closure(Walk *walk)
{
    lua_State *L = walk->L;
    bool is_native = lua_iscfunction(L, OBJECT);
    for (int index = 1; lua_getupvalue(L, OBJECT, index); index++) {
        /* What C keeps is its own, but for the coroutine in coroutine.wrap's function. */
        if (is_native && !lua_isthread(L, -1))
            lua_pop(L, 1);
        else if (meet(walk))
            lua_setupvalue(L, OBJECT, index);
    }
}

static void walk_userdata(Walk *walk)
{
    lua_State *L = walk->L;
    for (int slot = 1; lua_getiuservalue(L, OBJECT, slot) != LUA_TNONE; slot++) {
        /* C may point into the userdata that it keeps here. */
        if (lua_type(L, -1) == LUA_TUSERDATA && heap_marks_has(walk->special, lua_topointer(L, -1)))
            lua_pop(L, 1);
        else if (meet(walk))
            lua_setiuservalue(L, OBJECT, slot);
    }
}

/* Locals count up from 1, and extra arguments down from -1. */
static void walk_locals(Walk *walk, lua_State *thread, const lua_Debug *call, int step)
{
    for (int local = step; lua_getlocal(thread, call, local); local += step) {
        lua_xmove(thread, walk->L, 1);
        if (meet(walk)) {
            lua_xmove(walk->L, thread, 1);
            lua_setlocal(thread, call, local);
        }
    }
}

static void walk_thread(Walk *walk)
{
    lua_State *L = walk->L;
    lua_State *thread = lua_tothread(L, OBJECT);
    if (thread == L || !lua_checkstack(thread, 2))
        return;
    if (lua_status(thread) == LUA_OK && lua_gettop(thread) == 1) {
        lua_pushvalue(thread, 1);
        lua_xmove(thread, L, 1);
        if (meet(walk)) {
            lua_xmove(L, thread, 1);
            lua_replace(thread, 1);
        }
    }
    if (lua_status(thread) != LUA_YIELD)
        return;
    tell_of_code(walk, OBJECT);
    lua_Debug call;
    for (int level = 0; lua_getstack(thread, level, &call); level++) {
        walk_locals(walk, thread, &call, 1);
        walk_locals(walk, thread, &call, -1);
        /* A function that is under way cannot be replaced, but its upvalues can. */
        lua_getinfo(thread, "f", &call);
        lua_xmove(thread, L, 1);
        schedule(walk, -1);
        lua_pop(L, 1);
    }
}

static bool push_next(Walk *walk)
{
    lua_settop(walk->L, POSTPONED);
    if (walk->pending > 0) {
        lua_rawgeti(walk->L, PENDING, walk->pending--);
    } else if (walk->postponed > 0) {
        walk->is_faint = true;
        lua_rawgeti(walk->L, POSTPONED, walk->postponed--);
    }
    return lua_gettop(walk->L) == OBJECT;
}

static int l_patch(lua_State *L)
{
    luaL_checktype(L, SUCCESSORS, LUA_TTABLE);
    luaL_checktype(L, FAINT, LUA_TTABLE);
    Walk walk = {.L = L, .first_serial = (uint64_t)luaL_checkinteger(L, FIRST_SERIAL)};
    lua_settop(L, ON_CODE);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    walk.seen = heap_marks_push(L);
    walk.special = heap_marks_push(L);
    walk.settled = heap_marks_push(L);
    heap_marks_add_keys(walk.special, L, SUCCESSORS);
    heap_marks_add_keys(walk.special, L, FAINT);
    lua_newtable(L);
    lua_newtable(L);
    discover(&walk, ROOT);
    while (push_next(&walk)) {
        if (lua_istable(L, OBJECT))
            walk_table(&walk);
        else if (lua_isfunction(L, OBJECT))
            walk_closure(&walk);
        else if (lua_isthread(L, OBJECT))
            walk_thread(&walk);
        else
            walk_userdata(&walk);
    }
    return 0;
}

static int l_prototype(lua_State *L)
{
    luaL_argexpected(L, lua_isfunction(L, 1) && !lua_iscfunction(L, 1), 1, "Lua function");
    lua_pushinteger(L, (lua_Integer)heap_serial(raw_prototype(L, 1)));
    return 1;
}

static int l_first_function(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(L, 1);
    if (thread == L || lua_status(thread) != LUA_OK || lua_gettop(thread) != 1 ||
        !lua_checkstack(thread, 1))
        return 0;
    lua_pushvalue(thread, 1);
    lua_xmove(thread, L, 1);
    return 1;
}

static int l_take_rank(lua_State *L)
{
    heap_swap_serials(lua_topointer(L, 1), lua_topointer(L, 2));
    return 0;
}

int luaopen_host_reference_patching(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"patch", l_patch},
        {"prototype", l_prototype},
        {"first_function", l_first_function},
        {"take_rank", l_take_rank},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
