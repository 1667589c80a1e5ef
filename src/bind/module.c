#include "bind/module.h"

#include "bind/elementary.h"
#include "bind/luajit_ffi.h"
#include "bind/shape/collide.h"
#include "bind/shape/shape_metatable.h"
#include "bind/shape/shape_methods.h"
#include "bind/snapshot/snapshot.h"
#include "bind/solver/forces.h"
#include "bind/world/bump.h"
#include "bind/world/world_methods.h"

int luaopen_graze(lua_State *L)
{
    static const luaL_Reg other_functions[] = {
        {"snapshot", l_snapshot}, {"restore", l_restore}, {NULL, NULL}};
    luaL_checkversion(L);

    lua_newtable(L);
    luaL_setfuncs(L, shape_methods, 0);
    luaL_setfuncs(L, force_methods, 0);
    luaL_setfuncs(L, collide_functions, 0);
    register_shape_type(L);

    lua_newtable(L);
    luaL_setfuncs(L, shape_constructors, 0);
    luaL_setfuncs(L, collide_functions, 0);
    luaL_setfuncs(L, elementary_functions, 0);
    luaL_setfuncs(L, other_functions, 0);
    register_world(L);
    register_bump(L);
    install_ffi(L);
    return 1;
}
