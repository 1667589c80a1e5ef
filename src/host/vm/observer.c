#include "host/vm/observer.h"

#include <lauxlib.h>

enum { ORIGINAL = 1, OBSERVER = 2, MOST_SUBJECTS = 8 };

/* The objects whose next calls of the one sparsely observed method go unseen. */
static struct {
    const void *object;
    lua_Integer allowed, passed;
} subjects[MOST_SUBJECTS];
static int subject_count;
static lua_CFunction sparse_original;

static int finish(lua_State *L, int status, lua_KContext arguments)
{
    (void)status;
    if (lua_gettop(L) > arguments && lua_toboolean(L, (int)arguments + 1))
        return lua_gettop(L) - (int)arguments - 1;
    lua_settop(L, (int)arguments);
    return lua_tocfunction(L, lua_upvalueindex(ORIGINAL))(L);
}

static int l_observed(lua_State *L)
{
    int arguments = lua_gettop(L);
    if (lua_isnil(L, lua_upvalueindex(OBSERVER)))
        return finish(L, LUA_OK, arguments);
    luaL_checkstack(L, arguments + 1, NULL);
    lua_pushvalue(L, lua_upvalueindex(OBSERVER));
    for (int index = 1; index <= arguments; index++)
        lua_pushvalue(L, index);
    lua_callk(L, arguments, LUA_MULTRET, arguments, finish);
    return finish(L, LUA_OK, arguments);
}

static int find_subject(const void *object)
{
    int i = 0;
    while (i < subject_count && subjects[i].object != object)
        i++;
    return i;
}

static int l_sparsely_observed(lua_State *L)
{
    int i = find_subject(lua_touserdata(L, 1));
    if (i == subject_count || subjects[i].passed == subjects[i].allowed)
        return l_observed(L);
    subjects[i].passed++;
    return sparse_original(L);
}

int l_observe_sparsely(lua_State *L)
{
    luaL_argexpected(L, lua_iscfunction(L, 1), 1, "C function");
    sparse_original = lua_tocfunction(L, 1);
    subject_count = 0;
    lua_settop(L, 2);
    lua_pushcclosure(L, l_sparsely_observed, OBSERVER_UPVALUES);
    return 1;
}

int l_pass_over(lua_State *L)
{
    const void *object = lua_touserdata(L, 1);
    lua_Integer allowed = luaL_optinteger(L, 2, 0);
    if (!object)
        subject_count = 0;
    int i = find_subject(object);
    lua_pushinteger(L, i < subject_count ? subjects[i].passed : 0);
    if (object && i < MOST_SUBJECTS) {
        subject_count += i == subject_count;
        subjects[i].object = object;
        subjects[i].allowed = allowed;
        subjects[i].passed = 0;
    }
    return 1;
}

void observer_wrap(lua_State *L)
{
    int original = lua_gettop(L) - 1;
    int upvalues = 0;
    while (lua_getupvalue(L, original, upvalues + 1))
        upvalues++;
    lua_pushcclosure(L, l_observed, OBSERVER_UPVALUES + upvalues);
}

int l_observe(lua_State *L)
{
    luaL_argexpected(L, lua_iscfunction(L, 1), 1, "C function");
    lua_settop(L, 2);
    if (lua_tocfunction(L, 1) == l_observed)
        lua_setupvalue(L, 1, OBSERVER);
    else
        observer_wrap(L);
    return 1;
}
