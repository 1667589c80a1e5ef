/* host.pack: what `graze pack` needs beyond Lua's own library. For the shell alone. */
#include <lauxlib.h>
#include <zlib.h>

#include "platform/os.h"

/* What zlib's format puts around the bare stream that a zip holds. */
enum { ZLIB_HEADER_BYTES = 2, ZLIB_TRAILER_BYTES = 4 };

/* deflate(bytes) -> a bare deflate stream, the CRC-32 of bytes */
static int l_deflate(lua_State *L)
{
    size_t size = 0;
    const Bytef *bytes = (const Bytef *)luaL_checklstring(L, 1, &size);
    uLongf packed_size = compressBound(size);
    Bytef *packed = lua_newuserdatauv(L, packed_size, 0);
    if (compress(packed, &packed_size, bytes, size) != Z_OK)
        return luaL_error(L, "not enough memory");
    lua_pushlstring(L, (const char *)packed + ZLIB_HEADER_BYTES,
                    packed_size - ZLIB_HEADER_BYTES - ZLIB_TRAILER_BYTES);
    lua_pushinteger(L, (lua_Integer)crc32_z(0, bytes, size));
    return 2;
}

/* make_executable(path) -> true | nil, message. Whoever may read it may then run it. */
static int l_make_executable(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    return luaL_fileresult(L, os_make_executable(path), path);
}

int luaopen_host_pack(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"deflate", l_deflate}, {"make_executable", l_make_executable}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
