#include "host/draw/color.h"

#include <SDL_stdinc.h>
#include <lauxlib.h>

#include "geom/vec.h"
#include "host/draw/color_names.h"

#define WAYS "a CSS name such as \"red\", \"#rrggbb\" or {r, g, b, a} in 0..1"

void push_color_names(lua_State *L)
{
    lua_createtable(L, 0, 160);
    for (const NamedColor *color = named_colors; color->name; color++) {
        lua_pushinteger(L, color->value);
        lua_setfield(L, -2, color->name);
    }
}

static int hex_digit(char digit)
{
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    digit |= 'a' - 'A';
    return digit >= 'a' && digit <= 'f' ? digit - 'a' + 10 : -1;
}

static bool parse_hex(const char *digits, size_t count, uint32_t *color)
{
    if (count != 3 && count != 4 && count != 6 && count != 8)
        return false;
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        int digit = hex_digit(digits[i]);
        if (digit < 0)
            return false;
        value = count < 6 ? value << 8 | (uint32_t)digit * 0x11 : value << 4 | (uint32_t)digit;
    }
    *color = count % 3 == 0 ? PIXEL_BLACK | value : value >> 8 | value << 24;
    return true;
}

static uint32_t check_name(lua_State *L, int index, const char *name)
{
    lua_pushvalue(L, index);
    bool known = lua_rawget(L, lua_upvalueindex(1)) == LUA_TNUMBER;
    uint32_t value = (uint32_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (known)
        return value;
    for (const NamedColor *color = named_colors; color->name; color++)
        if (SDL_strcasecmp(color->name, name) == 0)
            return color->value;
    return (uint32_t)luaL_error(L, "unknown colour '%s' (a colour is " WAYS ")", name);
}

static uint32_t check_string(lua_State *L, int index)
{
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    if (text[0] != '#')
        return check_name(L, index, text);
    uint32_t color = 0;
    if (!parse_hex(text + 1, length - 1, &color))
        luaL_error(L, "bad colour '%s' (after # come 3, 4, 6 or 8 hexadecimal digits)", text);
    return color;
}

/* Takes the part from the top of the stack. A fade may overshoot a little; 255 is a mistake. */
static uint32_t check_part(lua_State *L, int type, const char *name)
{
    double part = lua_tonumber(L, -1);
    if (type != LUA_TNUMBER)
        luaL_error(L, "bad colour (%s must be a number in 0..1, got %s)", name,
                   lua_typename(L, type));
    if (isnan(part))
        luaL_error(L, "bad colour (%s must be in 0..1, got NaN)", name);
    if (part > 2)
        luaL_error(L, "bad colour (%s must be in 0..1, not 0..255; got %f)", name, part);
    lua_pop(L, 1);
    return (uint32_t)(clamp(part, 0, 1) * 255 + 0.5);
}

static uint32_t check_parts(lua_State *L, int index)
{
    static const char *const names[] = {"r", "g", "b", "a"};
    bool named = lua_rawlen(L, index) == 0;
    uint32_t color = 0;
    for (int i = 0; i < 4; i++) {
        int type = named ? lua_getfield(L, index, names[i]) : lua_rawgeti(L, index, i + 1);
        if (i == 3 && type == LUA_TNIL) {
            lua_pop(L, 1);
            return PIXEL_BLACK | color;
        }
        color = color << 8 | check_part(L, type, names[i]);
    }
    return color >> 8 | color << 24;
}

uint32_t check_straight_color(lua_State *L, int index)
{
    int type = lua_type(L, index);
    if (type == LUA_TSTRING)
        return check_string(L, index);
    if (type != LUA_TTABLE)
        luaL_error(L, "bad colour (expected " WAYS ", got %s)", lua_typename(L, type));
    return check_parts(L, index);
}

Pixel opt_color(lua_State *L, int index)
{
    if (lua_isnoneornil(L, index))
        return PIXEL_WHITE;
    return pixel_premultiply(check_straight_color(L, index));
}
