#include "bind/module.h"

#include "bind/shape/collide.h"
#include "bind/shape/shape.h"
#include "bind/snapshot/snapshot.h"
#include "bind/world/world.h"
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

int luaopen_graze(lua_State *L)
{
    static const luaL_Reg other_functions[] = {{"sin", l_sin},
                                               {"cos", l_cos},
                                               {"snapshot", l_snapshot},
                                               {"restore", l_restore},
                                               {NULL, NULL}};
    luaL_checkversion(L);

    lua_newtable(L);
    luaL_setfuncs(L, shape_methods, 0);
    luaL_setfuncs(L, collide_functions, 0);
    register_shape_type(L);

    lua_newtable(L);
    luaL_setfuncs(L, shape_constructors, 0);
    luaL_setfuncs(L, collide_functions, 0);
    luaL_setfuncs(L, other_functions, 0);
    register_world(L);
    return 1;
}
