/* host.stable_sort: a table.sort that keeps ties in their order. Scripts see each comparison that
 * it makes, so recordings depend on this very sequence of them. */
#include "host/vm/stable_sort.h"

#include <lauxlib.h>
#include <limits.h>
#include <string.h>

void stable_sort(int *items, int *spare, int count, Precedes precedes, void *context)
{
    if (count < 2)
        return;
    int half = count / 2;
    stable_sort(items, spare, half, precedes, context);
    stable_sort(items + half, spare, count - half, precedes, context);
    if (!precedes(context, items[half], items[half - 1]))
        return;
    memcpy(spare, items, (size_t)half * sizeof *items);
    for (int left = 0, right = half, out = 0; left < half; out++) {
        bool take_right = right < count && precedes(context, items[right], spare[left]);
        items[out] = take_right ? items[right++] : spare[left++];
    }
}

enum { LIST = 1, COMPARISON, VALUES, ITEMS };

static bool value_precedes(void *state, int a, int b)
{
    lua_State *L = state;
    lua_pushvalue(L, COMPARISON);
    lua_rawgeti(L, VALUES, a + 1);
    lua_rawgeti(L, VALUES, b + 1);
    bool precedes = false;
    if (lua_isnil(L, COMPARISON)) {
        precedes = lua_compare(L, -2, -1, LUA_OPLT);
    } else {
        lua_call(L, 2, 1);
        precedes = lua_toboolean(L, -1);
    }
    lua_settop(L, ITEMS);
    return precedes;
}

static int l_sort(lua_State *L)
{
    luaL_checktype(L, LIST, LUA_TTABLE);
    lua_Integer length = luaL_len(L, LIST);
    if (length < 2)
        return 0;
    luaL_argcheck(L, length < INT_MAX, LIST, "array too big");
    if (!lua_isnoneornil(L, COMPARISON))
        luaL_checktype(L, COMPARISON, LUA_TFUNCTION);
    int count = (int)length;
    lua_settop(L, COMPARISON);
    lua_createtable(L, count, 0);
    int *items = lua_newuserdatauv(L, ((size_t)count + (size_t)count / 2) * sizeof *items, 0);
    for (int i = 0; i < count; i++) {
        items[i] = i;
        lua_geti(L, LIST, i + 1);
        lua_rawseti(L, VALUES, i + 1);
    }
    stable_sort(items, items + count, count, value_precedes, L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, VALUES, items[i] + 1);
        lua_seti(L, LIST, i + 1);
    }
    return 0;
}

int luaopen_host_stable_sort(lua_State *L)
{
    lua_pushcfunction(L, l_sort);
    return 1;
}
