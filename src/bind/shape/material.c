#include "bind/shape/material.h"

/* Registry keys of weak tables: from its bytes to each material, and from a shape to its own. */
static const char by_bytes_key = 'b';
static const char by_shape_key = 's';

void register_materials(lua_State *L)
{
    register_weak_table(L, &by_bytes_key, "v");
    register_weak_table(L, &by_shape_key, "k");
}

static const Material *push_material(lua_State *L, const Material *material)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &by_bytes_key);
    lua_pushlstring(L, (const char *)material, sizeof *material);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) == LUA_TNIL) {
        lua_pop(L, 1);
        *(Material *)lua_newuserdatauv(L, sizeof *material, 0) = *material;
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, -5);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
    return lua_touserdata(L, -1);
}

void set_material(lua_State *L, int index, const Material *material)
{
    Body *body = check_body(L, index);
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &by_shape_key);
    lua_pushvalue(L, index);
    const Material *kept = push_material(L, material);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    body->material = kept;
}
