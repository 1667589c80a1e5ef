/* Restores arbitrary bytes under a fixed checksum, and uses whatever comes out. */
#include "bind/module.h"
#include "bind/snapshot/snapshot.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char script[] =
    "local graze, names = require 'graze', {Hero = {}}\n"
    "local function use(value, seen)\n"
    "  if type(value) == 'table' and not seen[value] then\n"
    "    seen[value] = true\n"
    "    for key, item in next, value do use(key, seen) use(item, seen) end\n"
    "  elseif getmetatable(value) == 'graze.Shape' then\n"
    "    value:contact(value:copy())\n"
    "  elseif getmetatable(value) == 'graze.Joint' then\n"
    "    assert(value.kind and value.force and value.x1)\n"
    "    value:remove()\n"
    "  elseif getmetatable(value) == 'graze.World' then\n"
    "    for _, a, b in value:events() do assert(a.kind and b.kind) end\n"
    "    for _ = 1, 2 do pcall(value.step, value, 1 / 60) end\n"
    "    value:count_pairs()\n"
    "    for _, shape in ipairs(value:shapes()) do value:query(shape) value:remove(shape) end\n"
    "    value:add(graze.Circle(0, 0, 1))\n"
    "    for _ in value:events() do end\n"
    "  end\n"
    "end\n"
    "return function(bytes)\n"
    "  local ok, value = pcall(graze.restore, bytes, names)\n"
    "  if not ok then return end\n"
    "  graze.restore(graze.snapshot(value, names), names)\n"
    "  use(value, {})\n"
    "end\n";

static void call(lua_State *L, int arguments, int results)
{
    if (lua_pcall(L, arguments, results, 0) != LUA_OK) {
        (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static lua_State *L;
    if (!L) {
        L = luaL_newstate();
        luaL_openlibs(L);
        luaL_requiref(L, "graze", luaopen_graze, 0);
        lua_pop(L, 1);
        (void)luaL_loadstring(L, script);
        call(L, 0, 1);
    }
    if (size < CHECKSUM_SIZE)
        return 0;
    size -= CHECKSUM_SIZE;
    uint32_t sum = snapshot_checksum(data, size);
    char fixed[CHECKSUM_SIZE];
    for (int i = 0; i < CHECKSUM_SIZE; i++)
        fixed[i] = (char)(sum >> 8 * i);
    lua_pushvalue(L, 1);
    lua_pushlstring(L, (const char *)data, size);
    lua_pushlstring(L, fixed, CHECKSUM_SIZE);
    lua_concat(L, 2);
    call(L, 1, 0);
    return 0;
}
