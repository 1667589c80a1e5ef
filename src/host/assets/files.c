/* host.files: what Lua's io library cannot ask of the system. For the shell alone. */
#include <lauxlib.h>
#include <string.h>

#include "platform/os.h"

static const char *check_path(lua_State *L, int index)
{
    size_t length = 0;
    const char *path = luaL_checklstring(L, index, &length);
    /* The system would read only as far as a zero byte, and so find another file. */
    return strlen(path) == length ? path : "";
}

static int push_path(lua_State *L, bool found, const OsPath *path)
{
    if (!found)
        return luaL_fileresult(L, 0, NULL);
    lua_pushstring(L, path->text);
    return 1;
}

/* (path) -> kind, size, a stamp that each save changes, is_generated | nil, message */
static int l_stat(lua_State *L)
{
    static const char *const kinds[] = {"file", "folder", "other"};
    OsFileStatus status;
    if (!os_file_status(check_path(L, 1), &status))
        return luaL_fileresult(L, 0, NULL);
    lua_pushstring(L, kinds[status.kind]);
    lua_pushinteger(L, status.size);
    lua_pushfstring(L, "%I:%I:%I:%I", (lua_Integer)status.written, (lua_Integer)status.changed,
                    (lua_Integer)status.size, (lua_Integer)status.identity);
    lua_pushboolean(L, status.is_generated);
    return 4;
}

static int l_names(lua_State *L)
{
    OsFolder *folder = lua_touserdata(L, 1);
    lua_newtable(L);
    lua_Integer count = 0;
    for (const char *name = NULL; (name = os_folder_next(folder));) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int l_list(lua_State *L)
{
    OsFolder *folder = os_folder_open(check_path(L, 1));
    if (!folder)
        return luaL_fileresult(L, 0, NULL);
    lua_pushcfunction(L, l_names);
    lua_pushlightuserdata(L, folder);
    int status = lua_pcall(L, 1, 1, 0);
    os_folder_close(folder);
    return status == LUA_OK ? 1 : lua_error(L);
}

static int l_make_folder(lua_State *L)
{
    return luaL_fileresult(L, os_make_folder(check_path(L, 1)), NULL);
}

static int l_rename(lua_State *L)
{
    const char *to = check_path(L, 2);
    return luaL_fileresult(L, os_rename(check_path(L, 1), to), to);
}

static int l_sync(lua_State *L)
{
    const luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    luaL_argcheck(L, stream->closef, 1, "the file is closed");
    return luaL_fileresult(L, os_sync_file(stream->f), NULL);
}

static int l_real_path(lua_State *L)
{
    OsPath path;
    return push_path(L, os_real_path(check_path(L, 1), &path), &path);
}

static int l_program_path(lua_State *L)
{
    OsPath path;
    return push_path(L, os_program_path(&path), &path);
}

static int l_data_folder(lua_State *L)
{
    OsPath path;
    return push_path(L, os_data_folder(&path), &path);
}

static int l_temporary_file(lua_State *L)
{
    OsPath path;
    return push_path(L, os_temporary_file(&path), &path);
}

static int l_process_id(lua_State *L)
{
    lua_pushinteger(L, os_process_id());
    return 1;
}

/* () -> what is ready, which may be "" | nil at the end */
static int l_read_stdin(lua_State *L)
{
    char bytes[4096];
    int count = os_read_input(bytes, sizeof bytes);
    if (count < 0)
        lua_pushnil(L);
    else
        lua_pushlstring(L, bytes, (size_t)count);
    return 1;
}

int luaopen_host_files(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"stat", l_stat},
        {"list", l_list},
        {"make_folder", l_make_folder},
        {"rename", l_rename},
        {"sync", l_sync},
        {"real_path", l_real_path},
        {"program_path", l_program_path},
        {"data_folder", l_data_folder},
        {"temporary_file", l_temporary_file},
        {"process_id", l_process_id},
        {"read_stdin", l_read_stdin},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_pushstring(L, os_name);
    lua_setfield(L, -2, "system");
    return 1;
}
