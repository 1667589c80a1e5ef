/* host.pack: what `graze pack` needs beyond Lua's own library. For the shell alone. */
#include <lauxlib.h>
#include <stdbool.h>
#include <zip.h>

#include "platform/os.h"

enum { MADE_ON_UNIX = 3 << 8 | 20, UTF8_NAME = 1 << 11, DEFLATE_MEMORY = 8 };

/* Adds the { name, bytes } on top of the stack. */
static bool add_entry(lua_State *L, zipFile zip)
{
    /* A fixed date, so that packing twice gives one file. */
    static const zip_fileinfo info = {.tmz_date = {.tm_year = 1980, .tm_mday = 1},
                                      .external_fa = 0100644UL << 16};
    size_t size = 0;
    lua_getfield(L, -1, "name");
    lua_getfield(L, -2, "bytes");
    const char *name = lua_tostring(L, -2), *bytes = lua_tolstring(L, -1, &size);
    bool is_added =
        zipOpenNewFileInZip4(zip, name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                             Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEFLATE_MEMORY,
                             Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX, UTF8_NAME) == ZIP_OK &&
        zipWriteInFileInZip(zip, bytes, (unsigned)size) == ZIP_OK &&
        zipCloseFileInZip(zip) == ZIP_OK;
    lua_pop(L, 2);
    return is_added;
}

/* append_zip(path, entries, comment) -> true | nil, problem. The zip follows what the file holds.
 */
static int l_append_zip(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1), *comment = luaL_checkstring(L, 3);
    lua_Integer count = luaL_len(L, 2);
    zipFile zip = zipOpen64(path, APPEND_STATUS_CREATEAFTER);
    bool is_whole = zip != NULL;
    for (lua_Integer i = 1; is_whole && i <= count; i++) {
        lua_geti(L, 2, i);
        is_whole = add_entry(L, zip);
        lua_pop(L, 1);
    }
    return luaL_fileresult(L, zip && zipClose(zip, comment) == ZIP_OK && is_whole, NULL);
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
        {"append_zip", l_append_zip}, {"make_executable", l_make_executable}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
