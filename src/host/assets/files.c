/* host.files: what Lua's io library cannot ask of the disk. For the shell alone. */
#include <dirent.h>
#include <errno.h>
#include <lauxlib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static const char *check_path(lua_State *L)
{
    size_t length = 0;
    const char *path = luaL_checklstring(L, 1, &length);
    /* The system would read only as far as a zero byte, and so find another file. */
    return strlen(path) == length ? path : "";
}

static lua_Integer nanoseconds(struct timespec time)
{
    return (lua_Integer)((lua_Unsigned)time.tv_sec * 1000000000U + (lua_Unsigned)time.tv_nsec);
}

/* (path) -> "file" | "folder" | "other", size, a stamp that each save changes | nil, message */
static int l_stat(lua_State *L)
{
    struct stat status;
    if (stat(check_path(L), &status) != 0)
        return luaL_fileresult(L, 0, NULL);
    lua_pushstring(L, S_ISREG(status.st_mode)   ? "file"
                      : S_ISDIR(status.st_mode) ? "folder"
                                                : "other");
    lua_pushinteger(L, status.st_size);
    lua_pushfstring(L, "%I:%I:%I:%I", nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
                    (lua_Integer)status.st_size, (lua_Integer)status.st_ino);
    return 3;
}

static int l_names(lua_State *L)
{
    DIR *folder = lua_touserdata(L, 1);
    lua_newtable(L);
    lua_Integer count = 0;
    for (const struct dirent *entry = NULL; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            lua_pushstring(L, entry->d_name);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int l_list(lua_State *L)
{
    DIR *folder = opendir(check_path(L));
    if (!folder)
        return luaL_fileresult(L, 0, NULL);
    lua_pushcfunction(L, l_names);
    lua_pushlightuserdata(L, folder);
    int status = lua_pcall(L, 1, 1, 0);
    closedir(folder);
    return status == LUA_OK ? 1 : lua_error(L);
}

static int l_real_path(lua_State *L)
{
    char resolved[PATH_MAX];
    if (!realpath(check_path(L), resolved))
        return luaL_fileresult(L, 0, NULL);
    lua_pushstring(L, resolved);
    return 1;
}

static int l_make_folder(lua_State *L)
{
    return luaL_fileresult(L, mkdir(check_path(L), 0777) == 0 || errno == EEXIST, NULL);
}

int luaopen_host_files(lua_State *L)
{
    static const luaL_Reg functions[] = {{"stat", l_stat},
                                         {"list", l_list},
                                         {"real_path", l_real_path},
                                         {"make_folder", l_make_folder},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
