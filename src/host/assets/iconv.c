/* host.iconv: text in a named encoding to UTF-8. */
#include <SDL.h>
#include <lauxlib.h>

#include "host/vm/watchdog.h"

enum { MOST_BYTES_PER_BYTE = 3 };

/*
 * (bytes, encoding) -> text | nil. SDL_iconv_string would skip what it cannot read, and cut the
 * text at a zero byte.
 */
static int l_to_utf8(lua_State *L)
{
    size_t left = 0;
    const char *bytes = luaL_checklstring(L, 1, &left);
    const char *encoding = luaL_checkstring(L, 2);
    size_t capacity = left * MOST_BYTES_PER_BYTE, room = capacity;
    luaL_Buffer buffer;
    char *text = luaL_buffinitsize(L, &buffer, capacity);
    watchdog_hold();
    SDL_iconv_t converter = SDL_iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1) {
        SDL_iconv(converter, &bytes, &left, &text, &room);
        SDL_iconv_close(converter);
    }
    watchdog_release();
    if (left > 0)
        return 0;
    luaL_pushresultsize(&buffer, capacity - room);
    return 1;
}

int luaopen_host_iconv(lua_State *L)
{
    lua_pushcfunction(L, l_to_utf8);
    return 1;
}
