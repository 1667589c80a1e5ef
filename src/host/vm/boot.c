#include "host/vm/boot.h"

#include "bind/module.h"
#include "host/assets/embedded.h"

#include <lauxlib.h>
#include <lualib.h>

static const char require_key = 0;

/* (path) -> bytes | nil */
static int l_embedded(lua_State *L)
{
    const EmbeddedFile *file = embedded_find(luaL_checkstring(L, 1));
    if (!file)
        return 0;
    lua_pushlstring(L, (const char *)file->bytes, file->size);
    return 1;
}

static int l_embedded_paths(lua_State *L)
{
    lua_createtable(L, (int)embedded_file_count, 0);
    for (size_t i = 0; i < embedded_file_count; i++) {
        lua_pushstring(L, embedded_files[i].path);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

int luaopen_host_bundle(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"read", l_embedded}, {"paths", l_embedded_paths}, {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushliteral(L, GRAZE_VERSION);
    lua_setfield(L, -2, "version");
    return 1;
}

void boot_state(lua_State *L)
{
    luaL_openlibs(L);
    const EmbeddedFile *boot = embedded_find("scripts/runtime/boot.lua");
    if (luaL_loadbuffer(L, (const char *)boot->bytes, boot->size, "=[graze] runtime.boot"))
        lua_error(L);
    lua_newtable(L);
    luaL_setfuncs(L, host_modules, 0);
    lua_pushcfunction(L, luaopen_graze);
    lua_setfield(L, -2, "graze");
    lua_call(L, 1, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &require_key);
}

void boot_require(lua_State *L, const char *name)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &require_key);
    lua_pushstring(L, name);
    lua_call(L, 1, 1);
}
