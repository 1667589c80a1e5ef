/* Loads, draws and adds arbitrary maps, through tests/fuzz/map_fuzz.lua. Run from the root. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/vm/watchdog.h"

int luaopen_graze(lua_State *L);
int luaopen_host_cells(lua_State *L);
int luaopen_host_decompress(lua_State *L);
int luaopen_host_iconv(lua_State *L);
int luaopen_host_json(lua_State *L);
int luaopen_host_spelling(lua_State *L);
int luaopen_host_xml(lua_State *L);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

/* Nothing interrupts the fuzzer, so there is nothing to put off. */
void watchdog_hold(void)
{
}

void watchdog_release(void)
{
}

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

/* Its stack holds the function that tries an input, and the one that changes it. */
static lua_State *state(void)
{
    static lua_State *L;
    if (L)
        return L;
    static const luaL_Reg modules[] = {
        {"graze", luaopen_graze},
        {"host.cells", luaopen_host_cells},
        {"host.decompress", luaopen_host_decompress},
        {"host.iconv", luaopen_host_iconv},
        {"host.json", luaopen_host_json},
        {"host.spelling", luaopen_host_spelling},
        {"host.xml", luaopen_host_xml},
        {NULL, NULL},
    };
    L = luaL_newstate();
    luaL_openlibs(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    luaL_setfuncs(L, modules, 0);
    check(L, luaL_loadfile(L, "tests/fuzz/map_fuzz.lua"));
    check(L, lua_pcall(L, 0, 2, 0));
    lua_sethook(L, count_line, LUA_MASKLINE, 0);
    return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lua_State *L = state();
    lua_pushvalue(L, -2);
    lua_pushlstring(L, (const char *)data, size);
    check(L, lua_pcall(L, 1, 0, 0));
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    if (seed % 4 == 0)
        return LLVMFuzzerMutate(data, size, most);
    lua_State *L = state();
    lua_pushvalue(L, -1);
    lua_pushlstring(L, (const char *)data, size);
    lua_pushinteger(L, seed);
    check(L, lua_pcall(L, 2, 1, 0));
    const char *changed = lua_tolstring(L, -1, &size);
    size = size < most ? size : most;
    memcpy(data, changed, size);
    lua_pop(L, 1);
    return size;
}
