/* host.zip: one zip at a time, through PhysicsFS. For the shell alone. */
#include <lauxlib.h>
#include <physfs.h>
#include <stdbool.h>

static int push_error(lua_State *L)
{
    lua_pushnil(L);
    lua_pushstring(L, PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
    return 2;
}

static int l_close(lua_State *L)
{
    (void)L;
    if (PHYSFS_isInit())
        PHYSFS_deinit();
    return 0;
}

/* (path) -> true | nil, message. Links inside the zip stay hidden, as PhysicsFS's default is. */
static int l_open(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    l_close(L);
    if (!PHYSFS_init(NULL) || !PHYSFS_mount(path, NULL, 1))
        return push_error(L);
    lua_pushboolean(L, true);
    return 1;
}

static int l_names(lua_State *L)
{
    char **names = lua_touserdata(L, 1);
    lua_newtable(L);
    for (int i = 0; names[i]; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int l_list(lua_State *L)
{
    char **names = PHYSFS_enumerateFiles(luaL_checkstring(L, 1));
    if (!names)
        return push_error(L);
    lua_pushcfunction(L, l_names);
    lua_pushlightuserdata(L, names);
    int status = lua_pcall(L, 1, 1, 0);
    PHYSFS_freeList(names);
    return status == LUA_OK ? 1 : lua_error(L);
}

/* (entry) -> "file" | "folder", size | nil, message */
static int l_stat(lua_State *L)
{
    PHYSFS_Stat status;
    if (!PHYSFS_stat(luaL_checkstring(L, 1), &status))
        return push_error(L);
    lua_pushstring(L, status.filetype == PHYSFS_FILETYPE_DIRECTORY ? "folder" : "file");
    lua_pushinteger(L, status.filesize);
    return 2;
}

/* (entry, size) -> bytes | nil, message. Never unpacks more than size, whatever the entry holds. */
static int l_read(lua_State *L)
{
    const char *entry = luaL_checkstring(L, 1);
    lua_Integer size = luaL_checkinteger(L, 2);
    luaL_Buffer buffer;
    char *bytes = luaL_buffinitsize(L, &buffer, (size_t)size);
    PHYSFS_File *file = PHYSFS_openRead(entry);
    if (!file)
        return push_error(L);
    bool whole = PHYSFS_readBytes(file, bytes, (PHYSFS_uint64)size) == size;
    PHYSFS_close(file);
    if (!whole) {
        PHYSFS_setErrorCode(PHYSFS_ERR_CORRUPT);
        return push_error(L);
    }
    luaL_pushresultsize(&buffer, (size_t)size);
    return 1;
}

int luaopen_host_zip(lua_State *L)
{
    static const luaL_Reg functions[] = {{"open", l_open}, {"close", l_close}, {"list", l_list},
                                         {"stat", l_stat}, {"read", l_read},   {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
