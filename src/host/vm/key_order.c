/* host.order: pairs, next and table.sort that give the same order on every run. */
#include "host/vm/heap.h"

#include <lauxlib.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

/* The first upvalue of next, pairs and its iterator: a weak map from each table that `next` is
 * walking to its sorted keys. */
#define LISTS lua_upvalueindex(1)

/* The second of pairs. */
#define NEXT lua_upvalueindex(2)

/* The others of its iterator. */
#define OWN_TABLE lua_upvalueindex(2)
#define OWN_KEYS lua_upvalueindex(3)
#define OWN_POSITION lua_upvalueindex(4)

typedef enum { KEY_NUMBER, KEY_STRING, KEY_BOOLEAN, KEY_OBJECT, KEY_FOREIGN } KeyKind;

/* Ordered by kind, then number, then rank, then text. Objects rank by when they were made. */
typedef struct {
    KeyKind kind;
    double number;
    int64_t rank;
    const char *text;
    size_t length;
} Key;

typedef bool (*Precedes)(void *context, int a, int b);

/* A stable merge sort. qsort is not stable, and may hold malloc's memory when the watchdog jumps.
 */
static void sort_indices(int *items, int *spare, int count, Precedes precedes, void *context)
{
    if (count < 2)
        return;
    int half = count / 2;
    sort_indices(items, spare, half, precedes, context);
    sort_indices(items + half, spare, count - half, precedes, context);
    if (!precedes(context, items[half], items[half - 1]))
        return;
    memcpy(spare, items, (size_t)half * sizeof *items);
    for (int left = 0, right = half, out = 0; left < half; out++) {
        bool take_right = right < count && precedes(context, items[right], spare[left]);
        items[out] = take_right ? items[right++] : spare[left++];
    }
}

/* Pushes a userdata that holds 0..count-1 in sorted order. */
static const int *push_order(lua_State *L, int count, Precedes precedes, void *context)
{
    int *items = lua_newuserdatauv(L, ((size_t)count + (size_t)count / 2) * sizeof *items, 0);
    for (int i = 0; i < count; i++)
        items[i] = i;
    sort_indices(items, items + count, count, precedes, context);
    return items;
}

static Key to_key(lua_State *L, int index)
{
    Key key = {.text = ""};
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        key.number = lua_tonumber(L, index);
        key.rank = lua_tointeger(L, index);
        break;
    case LUA_TSTRING:
        key.kind = KEY_STRING;
        key.text = lua_tolstring(L, index, &key.length);
        break;
    case LUA_TBOOLEAN:
        key.kind = KEY_BOOLEAN;
        key.rank = lua_toboolean(L, index);
        break;
    default: {
        const void *pointer = lua_topointer(L, index);
        uint64_t serial = lua_islightuserdata(L, index) ? 0 : heap_serial(pointer);
        key.kind = serial ? KEY_OBJECT : KEY_FOREIGN;
        key.rank = (int64_t)(serial ? serial : (uintptr_t)pointer);
    }
    }
    return key;
}

static bool key_precedes(const Key *a, const Key *b)
{
    if (a->kind != b->kind)
        return a->kind < b->kind;
    if (a->number != b->number)
        return a->number < b->number;
    if (a->kind != KEY_STRING)
        return a->rank < b->rank;
    int difference = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return difference ? difference < 0 : a->length < b->length;
}

static bool listed_key_precedes(void *keys, int a, int b)
{
    return key_precedes((const Key *)keys + a, (const Key *)keys + b);
}

/* Pushes an array of the keys of the table at index 1, in order. */
static void push_sorted_keys(lua_State *L)
{
    int count = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1))
        count++;
    lua_createtable(L, count, 0);
    int sorted = lua_gettop(L);
    Key *keys = lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    lua_createtable(L, count, 0);
    int found = 0;
    /* The collector may have changed a weak table since it was counted. */
    for (lua_pushnil(L); found < count && lua_next(L, 1);) {
        keys[found] = to_key(L, -2);
        lua_copy(L, -2, -1);
        lua_rawseti(L, sorted + 2, ++found);
    }
    lua_settop(L, sorted + 2);
    const int *order = push_order(L, found, listed_key_precedes, keys);
    for (int i = 0; i < found; i++) {
        lua_rawgeti(L, sorted + 2, order[i] + 1);
        lua_rawseti(L, sorted, i + 1);
    }
    lua_settop(L, sorted);
}

/* Pushes the first entry of table 1 whose key is listed after *position, or nil. */
static int push_next_listed(lua_State *L, int keys, lua_Integer *position)
{
    while (lua_rawgeti(L, keys, ++*position) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    return 1;
}

static int l_raw_next(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (lua_next(L, 1))
        return 2;
    lua_pushnil(L);
    return 1;
}

/* Pushes the least key of table 1 and its value, or nil. */
static int push_least(lua_State *L)
{
    Key least = {0};
    lua_pushnil(L);
    int best = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        Key key = to_key(L, -2);
        if (lua_isnil(L, best) || key_precedes(&key, &least)) {
            least = key;
            lua_copy(L, -2, best);
        }
    }
    if (lua_isnil(L, best))
        return 1;
    lua_pushvalue(L, best);
    lua_rawget(L, 1);
    return 2;
}

/* How many of the listed keys do not come after the key at index 2. */
static lua_Integer position_of(lua_State *L, int keys)
{
    Key wanted = to_key(L, 2);
    lua_Integer low = 0;
    lua_Integer high = (lua_Integer)lua_rawlen(L, keys);
    while (low < high) {
        lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(L, keys, middle);
        Key key = to_key(L, -1);
        lua_pop(L, 1);
        if (key_precedes(&wanted, &key))
            high = middle - 1;
        else
            low = middle;
    }
    return low;
}

static bool is_listed_at(lua_State *L, int keys, lua_Integer position)
{
    lua_rawgeti(L, keys, position);
    bool is_listed = lua_rawequal(L, -1, 2);
    lua_pop(L, 1);
    return is_listed;
}

/* As in stock Lua, keys may be added between walks, so each walk that starts must call this. */
static void drop_list(lua_State *L)
{
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    lua_rawset(L, LISTS);
}

static int l_next(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (lua_isnil(L, 2)) {
        drop_list(L);
        return push_least(L);
    }
    const int keys = 3;
    lua_pushvalue(L, 1);
    bool has_list = lua_rawget(L, LISTS) != LUA_TNIL;
    lua_Integer position = has_list ? position_of(L, keys) : 0;
    /* A key that the list lacks came from no walk of it, so the list may be old. */
    if (!has_list || !is_listed_at(L, keys, position)) {
        lua_settop(L, 2);
        push_sorted_keys(L);
        position = position_of(L, keys);
        lua_pushvalue(L, 1);
        lua_pushvalue(L, keys);
        lua_rawset(L, LISTS);
    }
    int results = push_next_listed(L, keys, &position);
    if (results == 1)
        drop_list(L);
    return results;
}

/* The iterator of pairs: `next`, but with no search while it is called as a loop calls it. */
static int l_iterate(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    lua_Integer position = 0;
    if (lua_isnil(L, 2)) {
        drop_list(L);
        push_sorted_keys(L);
        lua_replace(L, OWN_KEYS);
        lua_copy(L, 1, OWN_TABLE);
    } else {
        position = lua_tointeger(L, OWN_POSITION);
        if (!lua_rawequal(L, 1, OWN_TABLE) || !is_listed_at(L, OWN_KEYS, position))
            return l_next(L);
    }
    int results = push_next_listed(L, OWN_KEYS, &position);
    lua_pushinteger(L, position);
    lua_replace(L, OWN_POSITION);
    return results;
}

static bool is_stored_in_order(lua_State *L)
{
    lua_Integer last = LUA_MININTEGER;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (!lua_isinteger(L, -2) || lua_tointeger(L, -2) < last) {
            lua_pop(L, 2);
            return false;
        }
        last = lua_tointeger(L, -2);
    }
    return true;
}

static int finish_pairs(lua_State *L, int status, lua_KContext context)
{
    (void)L, (void)status, (void)context;
    return 3;
}

static int l_pairs(lua_State *L)
{
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, finish_pairs);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushnil(L);
    if (!lua_next(L, 1)) {
        lua_pushvalue(L, NEXT);
    } else if (is_stored_in_order(L)) {
        drop_list(L);
        lua_pushcfunction(L, l_raw_next);
    } else {
        lua_settop(L, 1);
        lua_pushvalue(L, LISTS);
        lua_settop(L, 5);
        lua_pushcclosure(L, l_iterate, 4);
    }
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static int l_keys(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    push_sorted_keys(L);
    return 1;
}

/* The comparison is at index 2, or nil; the values are at index 3. */
static bool value_precedes(void *state, int a, int b)
{
    lua_State *L = state;
    lua_pushvalue(L, 2);
    lua_rawgeti(L, 3, a + 1);
    lua_rawgeti(L, 3, b + 1);
    bool precedes = false;
    if (lua_isnil(L, 2)) {
        precedes = lua_compare(L, -2, -1, LUA_OPLT);
    } else {
        lua_call(L, 2, 1);
        precedes = lua_toboolean(L, -1);
    }
    lua_settop(L, 4);
    return precedes;
}

static int l_sort(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = luaL_len(L, 1);
    if (length < 2)
        return 0;
    luaL_argcheck(L, length < INT_MAX, 1, "array too big");
    if (!lua_isnoneornil(L, 2))
        luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    lua_createtable(L, (int)length, 0);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_geti(L, 1, i);
        lua_rawseti(L, 3, i);
    }
    const int *order = push_order(L, (int)length, value_precedes, L);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(L, 3, order[i - 1] + 1);
        lua_seti(L, 1, i);
    }
    return 0;
}

int luaopen_host_order(lua_State *L)
{
    static const luaL_Reg functions[] = {{"keys", l_keys}, {"sort", l_sort}, {NULL, NULL}};
    luaL_newlib(L, functions);
    int module = lua_gettop(L);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, l_next, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, module, "next");
    lua_pushcclosure(L, l_pairs, 2);
    lua_setfield(L, module, "pairs");
    return 1;
}
