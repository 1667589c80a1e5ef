/* Loads, draws and adds arbitrary maps, through tests/fuzz/map_fuzz.lua. Run from the root. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_graze(lua_State *L);
int luaopen_host_cells(lua_State *L);
int luaopen_host_decompress(lua_State *L);
int luaopen_host_json(lua_State *L);
int luaopen_host_xml(lua_State *L);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Most of the loader is Lua, so the lines that it runs guide the fuzzer too. */
__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t lines_run[1 << 16];

static void count_line(lua_State *L, lua_Debug *where)
{
    lua_getinfo(L, "S", where);
    size_t place = where->srclen * 2654435761U + (size_t)where->lastlinedefined * 40503U;
    lines_run[(place + (size_t)where->currentline) % sizeof lines_run] = 1;
}

static void check(lua_State *L, int status)
{
    if (status != LUA_OK) {
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
        abort();
    }
}

/* Leaves the function that tries one input on the stack. */
static lua_State *open_state(void)
{
    static const luaL_Reg modules[] = {
        {"graze", luaopen_graze},
        {"host.cells", luaopen_host_cells},
        {"host.decompress", luaopen_host_decompress},
        {"host.json", luaopen_host_json},
        {"host.xml", luaopen_host_xml},
        {NULL, NULL},
    };
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    luaL_setfuncs(L, modules, 0);
    check(L, luaL_loadfile(L, "tests/fuzz/map_fuzz.lua"));
    check(L, lua_pcall(L, 0, 1, 0));
    lua_sethook(L, count_line, LUA_MASKLINE, 0);
    return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static lua_State *L;
    if (!L)
        L = open_state();
    lua_pushvalue(L, -1);
    lua_pushlstring(L, (const char *)data, size);
    check(L, lua_pcall(L, 1, 0, 0));
    return 0;
}
