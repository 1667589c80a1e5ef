/* host.classes: notes which tables serve as metatables, and stops a mod's writes to them. */
#include "host/vm/classes.h"

#include "host/vm/heap.h"

#include <lauxlib.h>

/* Replaces the table on top with its __index. */
static int to_index_field(lua_State *L)
{
    lua_pushliteral(L, "__index");
    int type = lua_rawget(L, -2);
    lua_replace(L, -2);
    return type;
}

/*
 * A parent with an __index of its own is a class too, as its children's objects lead to it. Any
 * other may be plain data, such as a table of defaults, which mods are free to change.
 */
void classes_note(lua_State *L, int index)
{
    if (!lua_istable(L, index) || !heap_flag(lua_topointer(L, index)))
        return;
    lua_pushvalue(L, index);
    for (int type = to_index_field(L); type == LUA_TTABLE;) {
        const void *parent = lua_topointer(L, -1);
        if (heap_is_flagged(parent))
            break;
        type = to_index_field(L);
        if (type != LUA_TNIL)
            heap_flag(parent);
    }
    lua_pop(L, 1);
}

/* Runs the C function in upvalue 1 in this same call, so that its errors name the right caller. */
static int go_on(lua_State *L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int push_in_front(lua_State *L, lua_CFunction front, int upvalues)
{
    luaL_argexpected(L, lua_iscfunction(L, 1) && !lua_getupvalue(L, 1, 1), 1, "plain C function");
    lua_settop(L, upvalues);
    lua_pushcclosure(L, front, upvalues);
    return 1;
}

static int l_note_argument(lua_State *L)
{
    classes_note(L, 2);
    return go_on(L);
}

static int l_note_names(lua_State *L)
{
    int top = lua_gettop(L);
    bool has_names = lua_istable(L, 2);
    for (lua_pushnil(L); has_names && lua_next(L, 2); lua_settop(L, top + 1)) {
        lua_pushvalue(L, -1);
        if (lua_istable(L, -1) && to_index_field(L) != LUA_TNIL)
            classes_note(L, top + 2);
    }
    lua_settop(L, top);
    return go_on(L);
}

/* (table, key, value), with the upvalues owner and judge. Every write of a mod's comes here. */
static int l_check_write(lua_State *L)
{
    const void *table = lua_istable(L, 1) ? lua_topointer(L, 1) : NULL;
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if ((key[0] == '_' && key[1] == '_') ||
        (heap_is_flagged(table) && heap_owner(table) != lua_tointeger(L, lua_upvalueindex(1)))) {
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_insert(L, 1);
        lua_call(L, lua_gettop(L) - 1, 0);
    }
    return 0;
}

/* Upvalues: the function, its check, and which argument it writes to; the first, if that is nil. */
static int l_check_argument(lua_State *L)
{
    int top = lua_gettop(L);
    int target = (int)lua_tointeger(L, lua_upvalueindex(3));
    target = lua_isnoneornil(L, target) ? 1 : target;
    if (lua_istable(L, target)) {
        lua_pushvalue(L, lua_upvalueindex(2));
        for (int i = target; i <= top && i < target + 3; i++)
            lua_pushvalue(L, i);
        lua_call(L, lua_gettop(L) - top - 1, 0);
    }
    return go_on(L);
}

static int l_noting_metatable(lua_State *L)
{
    return push_in_front(L, l_note_argument, 1);
}

static int l_noting_names(lua_State *L)
{
    return push_in_front(L, l_note_names, 1);
}

/* (function, check, argument) */
static int l_checking(lua_State *L)
{
    return push_in_front(L, l_check_argument, 3);
}

/* (owner, judge) */
static int l_write_check(lua_State *L)
{
    lua_settop(L, 2);
    lua_pushcclosure(L, l_check_write, 2);
    return 1;
}

static int l_note(lua_State *L)
{
    classes_note(L, 1);
    return 0;
}

static int l_is_class(lua_State *L)
{
    lua_pushboolean(L, lua_istable(L, 1) && heap_is_flagged(lua_topointer(L, 1)));
    return 1;
}

int luaopen_host_classes(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"note", l_note},
        {"is_class", l_is_class},
        {"noting_metatable", l_noting_metatable},
        {"noting_names", l_noting_names},
        {"write_check", l_write_check},
        {"checking", l_checking},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
