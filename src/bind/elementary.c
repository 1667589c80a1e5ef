#include "bind/elementary.h"

#include "geom/elementary.h"
#include "geom/trig.h"

/* graze.sin(angle) */
static int l_sin(lua_State *L)
{
    lua_pushnumber(L, unit_at_angle(check_coordinate(L, 1, "angle")).y);
    return 1;
}

/* graze.cos(angle) */
static int l_cos(lua_State *L)
{
    lua_pushnumber(L, unit_at_angle(check_coordinate(L, 1, "angle")).x);
    return 1;
}

/* graze.atan(y[, x]) */
static int l_atan(lua_State *L)
{
    double y = luaL_checknumber(L, 1);
    lua_pushnumber(L, repeatable_atan2(y, luaL_optnumber(L, 2, 1)));
    return 1;
}

/* graze.exp(x) */
static int l_exp(lua_State *L)
{
    lua_pushnumber(L, repeatable_exp(luaL_checknumber(L, 1)));
    return 1;
}

/* graze.log(x[, base]) */
static int l_log(lua_State *L)
{
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L, lua_isnoneornil(L, 2) ? repeatable_log(x)
                                            : repeatable_log_base(x, luaL_checknumber(L, 2)));
    return 1;
}

/* graze.pow(x, y) */
static int l_pow(lua_State *L)
{
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L, repeatable_pow(x, luaL_checknumber(L, 2)));
    return 1;
}

const luaL_Reg elementary_functions[] = {
    {"sin", l_sin}, {"cos", l_cos}, {"atan", l_atan}, {"exp", l_exp},
    {"log", l_log}, {"pow", l_pow}, {NULL, NULL},
};
