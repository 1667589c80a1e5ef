/* host.image: an image file's pixels, for `graze test` to compare. For the shell alone. */
#include <lauxlib.h>

#include "host/assets/image_file.h"

static int l_push_pixels(lua_State *L)
{
    Bitmap *bitmap = lua_touserdata(L, 1);
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    for (int y = 0; y < bitmap->height; y++) {
        const Pixel *row = bitmap_row(bitmap, y);
        for (int x = 0; x < bitmap->width; x++) {
            for (int shift = 16; shift >= 0; shift -= 8)
                luaL_addchar(&bytes, (char)(row[x] >> shift));
        }
    }
    luaL_pushresult(&bytes);
    lua_pushinteger(L, bitmap->width);
    lua_pushinteger(L, bitmap->height);
    return 3;
}

/* decode(bytes) -> RGB bytes, width, height | nil, message */
static int l_decode(lua_State *L)
{
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 1, &size);
    Decoded decoded = image_asset.decode((const unsigned char *)bytes, size);
    if (!decoded.asset) {
        lua_pushnil(L);
        lua_pushstring(L, decoded.problem);
        return 2;
    }
    lua_pushcfunction(L, l_push_pixels);
    lua_pushlightuserdata(L, decoded.asset);
    int status = lua_pcall(L, 1, 3, 0);
    image_asset.destroy(decoded.asset);
    return status == LUA_OK ? 3 : lua_error(L);
}

int luaopen_host_image(lua_State *L)
{
    static const luaL_Reg functions[] = {{"decode", l_decode}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
