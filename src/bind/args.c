#include "bind/args.h"

#include <stdio.h>
#include <stdlib.h>

const char *push_number_text(lua_State *L, double value)
{
    if (isnan(value))
        return lua_pushliteral(L, "NaN");
    if (isinf(value))
        return lua_pushstring(L, value > 0 ? "infinity" : "-infinity");
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    return lua_pushstring(L, text);
}

const char *push_number_complaint(lua_State *L, int index, const char *name)
{
    int is_number;
    double value = lua_tonumberx(L, index, &is_number);
    if (!is_number)
        return lua_pushfstring(L, "%s must be a number, got %s", name, luaL_typename(L, index));
    const char *rule = "0 or more";
    if (!isfinite(value))
        rule = "a finite number";
    else if (!within_limit(value))
        rule = "within the limit of 1e15";
    lua_pushfstring(L, "%s must be %s, got %s", name, rule, push_number_text(L, value));
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}

int raise_bad_number(lua_State *L, int index, const char *name)
{
    return luaL_argerror(L, index, push_number_complaint(L, index, name));
}

int raise_bad_field(lua_State *L, int index, const char *name)
{
    return luaL_error(L, "%s", push_number_complaint(L, index, name));
}

void register_weak_table(lua_State *L, const void *key, const char *mode)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TNIL) {
        lua_newtable(L);
        lua_createtable(L, 0, 1);
        lua_pushstring(L, mode);
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
        lua_rawsetp(L, LUA_REGISTRYINDEX, key);
    }
    lua_pop(L, 1);
}
