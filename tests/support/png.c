/* Reads and writes PNG files with libpng, so that tests do not rely on the program's own code. */
#include <lauxlib.h>
#include <png.h>

/* png.read(path) -> width, height, RGBA bytes */
static int l_read(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        return luaL_error(L, "%s: %s", path, image.message);
    image.format = PNG_FORMAT_RGBA;
    size_t size = (size_t)image.width * image.height * 4;
    char *pixels = lua_newuserdatauv(L, size, 0);
    if (!png_image_finish_read(&image, NULL, pixels, 0, NULL))
        return luaL_error(L, "%s: %s", path, image.message);
    lua_pushinteger(L, image.width);
    lua_pushinteger(L, image.height);
    lua_pushlstring(L, pixels, size);
    return 3;
}

/* png.write(path, width, height, RGBA bytes) */
static int l_write(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    png_image image = {.version = PNG_IMAGE_VERSION, .format = PNG_FORMAT_RGBA};
    image.width = (png_uint_32)luaL_checkinteger(L, 2);
    image.height = (png_uint_32)luaL_checkinteger(L, 3);
    size_t size;
    const char *pixels = luaL_checklstring(L, 4, &size);
    luaL_argcheck(L, size == (size_t)image.width * image.height * 4, 4, "wrong number of bytes");
    if (!png_image_write_to_file(&image, path, 0, pixels, 0, NULL))
        return luaL_error(L, "%s: %s", path, image.message);
    return 0;
}

int luaopen_tests_support_png(lua_State *L)
{
    const luaL_Reg functions[] = {{"read", l_read}, {"write", l_write}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
