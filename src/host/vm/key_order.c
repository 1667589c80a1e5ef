/* host.key_order: a pairs and a next that give the same order on every run. */
#include "host/vm/sorted_keys.h"

#include <lauxlib.h>

/* The upvalues of every function here. WALKS is a weak map from each table that `next` is walking
 * to its SortedKeys, as they were when the walk began, or to true before it has any. */
#define CACHE lua_upvalueindex(1)
#define WALKS lua_upvalueindex(2)

/* The third of pairs. */
#define NEXT lua_upvalueindex(3)

/* The others of its iterator. */
#define CURSOR lua_upvalueindex(3)
#define OWN_SORTED lua_upvalueindex(4)
#define OWN_LIST lua_upvalueindex(5)

typedef struct {
    const RawTable *table;
    const SortedKeys *sorted;
    int position;
    bool is_in_use; /* if not, the next loop over the same keys may have this iterator */
} Cursor;

/* Pushes the first entry of table 1 whose key is listed after *position, or nil. */
static int push_next_listed(lua_State *L, int list, int *position)
{
    while (lua_rawgeti(L, list, ++*position) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    return 1;
}

/* Whether the key at index 2 has this place in the list. */
static bool is_listed_at(lua_State *L, const SortedKeys *sorted, int list, int position)
{
    if (position < 1 || position > sorted->count)
        return false;
    const RawSlot *key = &sorted->keys[position - 1];
    if (key->tag & RAW_COLLECTABLE && key->value.pointer == lua_topointer(L, 2))
        return true;
    lua_rawgeti(L, list, position);
    bool is_listed = lua_rawequal(L, -1, 2);
    lua_pop(L, 1);
    return is_listed;
}

/* As in stock Lua, keys may be added between walks, so each walk that starts must call this. */
static void end_walk(lua_State *L)
{
    if (!raw_table(L, WALKS)->last_free)
        return;
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    lua_rawset(L, WALKS);
}

/* Pushes the list of the SortedKeys on top of the stack. False if the key at 2 is not in it. */
static bool find_key(lua_State *L, SortedKeys *sorted)
{
    lua_getiuservalue(L, -1, SORTED_KEYS_LIST);
    int list = lua_gettop(L);
    if (is_listed_at(L, sorted, list, sorted->hint))
        return true;
    sorted->hint = count_keys_up_to(L, list, 2);
    return is_listed_at(L, sorted, list, sorted->hint);
}

static int l_stock_next(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (lua_next(L, 1))
        return 2;
    lua_pushnil(L);
    return 1;
}

/* Whether table 1 is all array, and the key at 2 has a slot in it. */
static bool is_index_of_array(lua_State *L)
{
    const RawTable *table = raw_table(L, 1);
    return !table->last_free && lua_isinteger(L, 2) &&
           (lua_Unsigned)lua_tointeger(L, 2) - 1 < raw_array_size(table);
}

static int l_next(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (lua_isnil(L, 2)) {
        end_walk(L);
        push_least_key(L, CACHE);
        lua_pushvalue(L, 3);
        if (lua_rawget(L, 1) != LUA_TNIL)
            return 2;
        return 1;
    }
    lua_pushvalue(L, 1);
    if (lua_rawget(L, WALKS) == LUA_TNIL && is_index_of_array(L)) {
        /* A next(t) in the loop would throw a list away, so the first step makes do without. */
        lua_pushvalue(L, 1);
        lua_pushboolean(L, true);
        lua_rawset(L, WALKS);
        return l_stock_next(L);
    }
    SortedKeys *sorted = lua_touserdata(L, 3);
    /* A key that the list lacks came from no walk of it, so the list may be old. */
    if (!sorted || !find_key(L, sorted)) {
        lua_settop(L, 2);
        sorted = push_covering_keys(L, CACHE);
        find_key(L, sorted);
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 3);
        lua_rawset(L, WALKS);
    }
    int results = push_next_listed(L, 4, &sorted->hint);
    if (results == 1)
        end_walk(L);
    return results;
}

static void start_loop(lua_State *L, Cursor *cursor)
{
    end_walk(L);
    cursor->table = raw_table(L, 1);
    cursor->position = 0;
    cursor->is_in_use = true;
    if (!sorted_keys_fit(cursor->sorted, cursor->table)) {
        cursor->sorted = push_sorted_keys(L, CACHE);
        lua_getiuservalue(L, -1, SORTED_KEYS_LIST);
        lua_replace(L, OWN_LIST);
        lua_replace(L, OWN_SORTED);
    }
}

/* The iterator of pairs: `next`, but with no search while it is called as a loop calls it. */
static int l_iterate(lua_State *L)
{
    Cursor *cursor = lua_touserdata(L, CURSOR);
    if (!lua_istable(L, 1))
        return l_next(L);
    if (raw_table(L, 1) != cursor->table ||
        !is_listed_at(L, cursor->sorted, OWN_LIST, cursor->position)) {
        if (!lua_isnoneornil(L, 2))
            return l_next(L);
        start_loop(L, cursor);
    }
    int results = push_next_listed(L, OWN_LIST, &cursor->position);
    cursor->is_in_use = results == 2;
    return results;
}

static void push_iterator(lua_State *L)
{
    SortedKeys *sorted = push_sorted_keys(L, CACHE);
    Cursor *cursor = sorted->cursor;
    if (cursor && !cursor->is_in_use && cursor->sorted == sorted) {
        cursor->is_in_use = true;
        lua_getiuservalue(L, -1, SORTED_KEYS_ITERATOR);
        return;
    }
    int own = lua_gettop(L);
    lua_pushvalue(L, CACHE);
    lua_pushvalue(L, WALKS);
    cursor = lua_newuserdatauv(L, sizeof *cursor, 0);
    *cursor = (Cursor){.sorted = sorted, .is_in_use = true};
    lua_pushvalue(L, own);
    lua_getiuservalue(L, own, SORTED_KEYS_LIST);
    lua_pushcclosure(L, l_iterate, 5);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, own, SORTED_KEYS_ITERATOR);
    sorted->cursor = cursor;
}

typedef enum { STORED_EMPTY, STORED_IN_ORDER, STORED_UNSORTED } Storage;

static Storage storage_of(const RawTable *table)
{
    bool has_nodes = false;
    lua_Integer first = 0;
    lua_Integer last = LUA_MININTEGER;
    for (const RawNode *node = table->nodes; node < table->nodes + raw_node_count(table); node++) {
        if (raw_type(node->tag) == LUA_TNIL)
            continue;
        if (node->key_tag != RAW_INTEGER || node->key.integer < last)
            return STORED_UNSORTED;
        last = node->key.integer;
        first = has_nodes ? first : last;
        has_nodes = true;
    }
    size_t array_size = raw_array_size(table);
    for (size_t i = 0; i < array_size; i++) {
        if (raw_type(table->array[i].tag) != LUA_TNIL)
            return has_nodes && first < 1 ? STORED_UNSORTED : STORED_IN_ORDER;
    }
    return has_nodes ? STORED_IN_ORDER : STORED_EMPTY;
}

static int finish_pairs(lua_State *L, int status, lua_KContext context)
{
    (void)L, (void)status, (void)context;
    return 3;
}

static int l_pairs(lua_State *L)
{
    const RawTable *table = lua_istable(L, 1) ? raw_table(L, 1) : NULL;
    if (!table || table->metatable) {
        luaL_checkany(L, 1);
        if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
            lua_pushvalue(L, 1);
            lua_callk(L, 1, 3, 0, finish_pairs);
            return 3;
        }
        if (!table)
            return luaL_typeerror(L, 1, "table");
    }
    Storage storage = storage_of(table);
    if (storage == STORED_EMPTY) {
        lua_pushvalue(L, NEXT);
    } else if (storage == STORED_IN_ORDER) {
        end_walk(L);
        lua_pushcfunction(L, l_stock_next);
    } else {
        push_iterator(L);
    }
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static int l_keys(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    int count = push_sorted_keys(L, CACHE)->count;
    lua_getiuservalue(L, -1, SORTED_KEYS_LIST);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, -2, i);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

static int l_setmetatable(lua_State *L)
{
    if (lua_istable(L, 2))
        table_note_metatable(L, 2);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* (Lua's setmetatable, or debug's) -> the same, but that `next` learns of each metatable */
static int l_noting_metatables(lua_State *L)
{
    luaL_argexpected(L, lua_iscfunction(L, 1), 1, "C function");
    lua_settop(L, 1);
    lua_pushcclosure(L, l_setmetatable, 1);
    return 1;
}

int luaopen_host_key_order(lua_State *L)
{
    if (!table_layout_holds(L))
        return luaL_error(L, "this Lua lays out its tables in an unknown way: use 5.4.1 or later");
    static const luaL_Reg functions[] = {{"keys", l_keys}, {"next", l_next}, {NULL, NULL}};
    lua_newtable(L);
    int module = lua_gettop(L);
    push_sorted_keys_cache(L);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    for (int index = module; index < module + 3; index++)
        lua_pushvalue(L, index);
    luaL_setfuncs(L, functions, 2);
    lua_getfield(L, -1, "next");
    lua_remove(L, -2);
    lua_pushcclosure(L, l_pairs, 3);
    lua_setfield(L, module, "pairs");
    lua_pushcfunction(L, l_noting_metatables);
    lua_setfield(L, module, "noting_metatables");
    return 1;
}
