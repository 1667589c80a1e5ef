/* host.decompress: undoes base64, zlib, gzip and zstd. */
#define ZLIB_CONST
#include <lauxlib.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "host/vm/watchdog.h"

static const char TOO_LONG[] = "it holds more than it should";
static const char CUT_OFF[] = "it is cut off";

/* Fills out, whose capacity is *size, and sets *size. Returns NULL, or what is wrong. */
typedef const char *Codec(const char *in, size_t length, char *out, size_t *size);

static const char *inflate_all(const char *in, size_t length, char *out, size_t *size)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = (const Bytef *)in, .avail_in = (uInt)length};
    stream.next_out = (Bytef *)out;
    stream.avail_out = (uInt)*size;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return "out of memory";
    int status = inflate(&stream, Z_FINISH);
    const char *failure = NULL;
    if (status == Z_BUF_ERROR)
        failure = stream.avail_in == 0 ? CUT_OFF : TOO_LONG;
    else if (status != Z_STREAM_END)
        failure = stream.msg ? stream.msg : zError(status);
    *size = stream.total_out;
    inflateEnd(&stream);
    return failure;
}

static const char *unzstd_all(const char *in, size_t length, char *out, size_t *size)
{
    *size = ZSTD_decompress(out, *size, in, length);
    switch (ZSTD_getErrorCode(*size)) {
    case ZSTD_error_no_error:
        return NULL;
    case ZSTD_error_dstSize_tooSmall:
        return TOO_LONG;
    case ZSTD_error_srcSize_wrong:
        return CUT_OFF;
    default:
        return ZSTD_getErrorName(*size);
    }
}

static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    if (c == '+')
        return 62;
    return c == '/' ? 63 : -1;
}

static const char *unbase64_all(const char *in, size_t length, char *out, size_t *size)
{
    uint32_t bits = 0;
    unsigned held = 0;
    *size = 0;
    for (size_t i = 0; i < length; i++) {
        int digit = base64_digit(in[i]);
        if (digit < 0) {
            if (in[i] == '\0' || !strchr("= \t\r\n", in[i]))
                return "it holds a character that is not base64";
            continue;
        }
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            out[(*size)++] = (char)(bits >> held & 0xff);
        }
    }
    return NULL;
}

static int decode(lua_State *L, Codec *codec, lua_Integer limit)
{
    size_t length;
    const char *in = luaL_checklstring(L, 1, &length);
    luaL_argcheck(L, length <= INT_MAX, 1, "too long");
    luaL_argcheck(L, limit >= 0 && limit <= INT_MAX, 2, "out of range");
    size_t size = (size_t)limit;
    char *out = lua_newuserdatauv(L, size, 0);

    watchdog_hold();
    const char *failure = codec(in, length, out, &size);
    watchdog_release();

    if (failure) {
        lua_pushnil(L);
        lua_pushstring(L, failure);
        return 2;
    }
    lua_pushlstring(L, out, size);
    return 1;
}

/* decompress.base64(text) -> bytes | nil, message */
static int l_base64(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TSTRING);
    return decode(L, unbase64_all, (lua_Integer)lua_rawlen(L, 1));
}

/* decompress.inflate(bytes, limit) -> bytes | nil, message */
static int l_inflate(lua_State *L)
{
    return decode(L, inflate_all, luaL_checkinteger(L, 2));
}

/* decompress.zstd(bytes, limit) -> bytes | nil, message */
static int l_zstd(lua_State *L)
{
    return decode(L, unzstd_all, luaL_checkinteger(L, 2));
}

int luaopen_host_decompress(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"base64", l_base64}, {"inflate", l_inflate}, {"zstd", l_zstd}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
