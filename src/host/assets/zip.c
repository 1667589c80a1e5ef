/* host.zip: zips, through minizip. For the shell alone. */
#include "host/assets/zip64.h"

#include <lauxlib.h>

enum { MADE_ON_UNIX = 3, UNIX_KIND_MASK = 0170000, UNIX_LINK = 0120000, ENCRYPTED_FLAG = 1 };

static const char DAMAGED[] = "the zip is damaged";

static const char TYPE[] = "host.zip";

static int push_problem(lua_State *L, const char *problem)
{
    lua_pushnil(L);
    lua_pushstring(L, problem);
    return 2;
}

static bool is_link(const unz_file_info64 *info)
{
    return info->version >> 8 == MADE_ON_UNIX &&
           (info->external_fa >> 16 & UNIX_KIND_MASK) == UNIX_LINK;
}

static ZipReader *check_reader(lua_State *L)
{
    ZipReader *reader = luaL_checkudata(L, 1, TYPE);
    luaL_argcheck(L, reader->zip, 1, "the zip is closed");
    return reader;
}

/* zip:list(most) -> entries | nil, problem */
static int l_list(lua_State *L)
{
    lua_Integer most = luaL_checkinteger(L, 2);
    ZipReader *reader = check_reader(L);
    unzFile zip = reader->zip;
    char *name = lua_newuserdatauv(L, UINT16_MAX, 0);
    unz_global_info64 whole;
    if (unzGetGlobalInfo64(zip, &whole) != UNZ_OK)
        return push_problem(L, DAMAGED);
    lua_newtable(L);
    for (lua_Integer i = 0; i < most && (ZPOS64_T)i < whole.number_entry; i++) {
        unz_file_info64 info;
        if ((i == 0 ? unzGoToFirstFile(zip) : unzGoToNextFile(zip)) != UNZ_OK)
            return push_problem(L, DAMAGED);
        ZPOS64_T offset = unzGetOffset64(zip);
        if (!zip64_entry(reader, offset, &info, name))
            return push_problem(L, DAMAGED);
        lua_createtable(L, 0, 4);
        lua_pushlstring(L, name, info.size_filename);
        lua_setfield(L, -2, "name");
        lua_pushinteger(L, (lua_Integer)info.uncompressed_size);
        lua_setfield(L, -2, "size");
        lua_pushinteger(L, (lua_Integer)offset);
        lua_setfield(L, -2, "offset");
        lua_pushboolean(L, is_link(&info));
        lua_setfield(L, -2, "is_link");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* zip:read(offset, size) -> bytes | nil, problem. Never unpacks more than size. */
static int l_read(lua_State *L)
{
    ZPOS64_T offset = (ZPOS64_T)luaL_checkinteger(L, 2);
    unsigned size = (unsigned)luaL_checkinteger(L, 3);
    ZipReader *reader = check_reader(L);
    unzFile zip = reader->zip;
    unz_file_info64 info;
    if (unzSetOffset64(zip, offset) != UNZ_OK || !zip64_entry(reader, offset, &info, NULL) ||
        info.uncompressed_size != size)
        return push_problem(L, DAMAGED);
    if (info.flag & ENCRYPTED_FLAG)
        return push_problem(L, "it needs a password; zip it without one");
    if (info.compression_method != 0 && info.compression_method != Z_DEFLATED)
        return push_problem(L, "it is not compressed by Deflate; zip it again with that");
    luaL_Buffer buffer;
    char *bytes = luaL_buffinitsize(L, &buffer, size);
    if (unzOpenCurrentFile(zip) != UNZ_OK || unzReadCurrentFile(zip, bytes, size) != (int)size)
        return push_problem(L, DAMAGED);
    if (unzCloseCurrentFile(zip) != UNZ_OK)
        return push_problem(L, "the zip is damaged (its CRC does not match)");
    luaL_pushresultsize(&buffer, size);
    return 1;
}

static int l_close(lua_State *L)
{
    ZipReader *reader = luaL_checkudata(L, 1, TYPE);
    if (reader->zip)
        unzClose(reader->zip);
    reader->zip = NULL;
    return 0;
}

/* open(path) -> zip | nil, problem */
static int l_open(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    ZipReader *reader = lua_newuserdatauv(L, sizeof *reader, 0);
    zip64_open(reader, path);
    luaL_setmetatable(L, TYPE);
    return reader->zip ? 1 : push_problem(L, "it has no directory at its end");
}

int luaopen_host_zip(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"list", l_list}, {"read", l_read}, {"close", l_close}, {"__gc", l_close}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"open", l_open}, {NULL, NULL}};
    luaL_newmetatable(L, TYPE);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
