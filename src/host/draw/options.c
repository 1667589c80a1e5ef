#include "host/draw/options.h"

#include <lauxlib.h>

#include "geom/shape.h"
#include "host/draw/color.h"

static const char *const names[OPTION_COUNT] = {
    [OPTION_SIZE] = "size",
    [OPTION_FONT] = "font",
    [OPTION_ALIGN] = "align",
    [OPTION_VALIGN] = "valign",
    [OPTION_WRAP] = "wrap",
    [OPTION_LINE_HEIGHT] = "line_height",
    [OPTION_ANGLE] = "angle",
    [OPTION_FRAME] = "frame",
    [OPTION_FRAME_WIDTH] = "frame_width",
    [OPTION_FRAME_HEIGHT] = "frame_height",
    [OPTION_MARGIN] = "margin",
    [OPTION_SPACING] = "spacing",
    [OPTION_SOURCE] = "source",
    [OPTION_WIDTH] = "width",
    [OPTION_HEIGHT] = "height",
    [OPTION_SCALE] = "scale",
    [OPTION_SCALE_X] = "scale_x",
    [OPTION_SCALE_Y] = "scale_y",
    [OPTION_ORIGIN_X] = "origin_x",
    [OPTION_ORIGIN_Y] = "origin_y",
    [OPTION_CENTERED] = "centered",
    [OPTION_FLIP_X] = "flip_x",
    [OPTION_FLIP_Y] = "flip_y",
    [OPTION_FLIP_DIAGONAL] = "flip_diagonal",
    [OPTION_TINT] = "tint",
    [OPTION_OPACITY] = "opacity",
    [OPTION_COLOR_KEY] = "color_key",
    [OPTION_FILTER] = "filter",
    [OPTION_FIELDS] = "fields",
    [OPTION_X] = "x",
    [OPTION_Y] = "y",
    [OPTION_COLOR] = "color",
    [OPTION_COLORS] = "colors",
    [OPTION_MASK] = "mask",
    [OPTION_OUTLINE] = "outline",
};

void push_option_names(lua_State *L)
{
    lua_createtable(L, 0, OPTION_COUNT);
    for (int option = 0; option < OPTION_COUNT; option++) {
        lua_pushinteger(L, option + 1);
        lua_setfield(L, -2, names[option]);
    }
}

const char *describe_top(lua_State *L)
{
    if (lua_type(L, -1) == LUA_TSTRING)
        return lua_pushfstring(L, "'%s'", lua_tostring(L, -1));
    if (lua_type(L, -1) != LUA_TNUMBER)
        return luaL_typename(L, -1);
    return isnan(lua_tonumber(L, -1)) ? "NaN" : luaL_tolstring(L, -1, NULL);
}

static const char *join(lua_State *L, const char *const words[], int count)
{
    luaL_Buffer list;
    luaL_buffinit(L, &list);
    for (int i = 0; i < count && words[i]; i++) {
        luaL_addstring(&list, i > 0 ? ", " : "");
        luaL_addstring(&list, words[i]);
    }
    luaL_pushresult(&list);
    return lua_tostring(L, -1);
}

static void refuse_name(lua_State *L, int index, Option first, Option last)
{
    const char *name = describe_top(L);
    const char *known = join(L, names + first, (int)(last - first) + 1);
    luaL_argerror(L, index, lua_pushfstring(L, "no option %s; the options are %s", name, known));
}

void read_options(lua_State *L, int index, Option first, Option last, Options *options)
{
    *options = (Options){.L = L};
    if (lua_isnoneornil(L, index))
        return;
    luaL_checktype(L, index, LUA_TTABLE);
    luaL_checkstack(L, 2 * OPTION_COUNT + LUA_MINSTACK, NULL);
    lua_settop(L, index);
    lua_pushnil(L);
    /* Each turn leaves its key and value, and a copy of the key for the next. */
    for (int value = index + 2; lua_next(L, index); value += 2) {
        lua_pushvalue(L, value - 1);
        lua_rawget(L, lua_upvalueindex(2));
        lua_Integer option = lua_tointeger(L, -1) - 1;
        lua_copy(L, value - 1, value + 1);
        if (option < first || option > last)
            refuse_name(L, index, first, last);
        options->at[option] = (unsigned char)value;
    }
}

static void refuse_value(const Options *options, Option option, const char *wanted)
{
    lua_pushvalue(options->L, options->at[option]);
    luaL_error(options->L, "option '%s' must be %s, got %s", names[option], wanted,
               describe_top(options->L));
}

int option_of_type(const Options *options, Option option, int type)
{
    lua_State *L = options->L;
    int at = options->at[option];
    if (at && lua_type(L, at) != type)
        refuse_value(options, option, lua_pushfstring(L, "a %s", lua_typename(L, type)));
    return at;
}

double option_number(const Options *options, Option option, double fallback)
{
    if (!options->at[option])
        return fallback;
    double value = lua_tonumber(options->L, option_of_type(options, option, LUA_TNUMBER));
    if (!within_limit(value))
        refuse_value(options, option, "a number no larger than 1e15");
    return value;
}

double option_size(const Options *options, Option option, double fallback)
{
    double value = option_number(options, option, fallback);
    if (value < 0)
        refuse_value(options, option, "0 or more");
    return value;
}

int option_integer(const Options *options, Option option, int least, int fallback)
{
    if (!options->at[option])
        return fallback;
    double value = option_number(options, option, fallback);
    if (value < least || value > 1e9 || value != (int)value)
        refuse_value(options, option, lua_pushfstring(options->L, "a whole number from %d", least));
    return (int)value;
}

bool option_flag(const Options *options, Option option)
{
    return options->at[option] &&
           lua_toboolean(options->L, option_of_type(options, option, LUA_TBOOLEAN));
}

Pixel option_color(const Options *options, Option option, Pixel fallback)
{
    return options->at[option] ? opt_color(options->L, options->at[option]) : fallback;
}

int option_choice(const Options *options, Option option, const char *const choices[])
{
    lua_State *L = options->L;
    if (!options->at[option])
        return 0;
    const char *value = lua_tostring(L, option_of_type(options, option, LUA_TSTRING));
    int count = 0;
    for (; choices[count]; count++)
        if (strcmp(choices[count], value) == 0)
            return count;
    refuse_value(options, option, lua_pushfstring(L, "one of %s", join(L, choices, count)));
    return 0;
}

double check_item(lua_State *L, int index, lua_Integer at, const char *name)
{
    int type = lua_rawgeti(L, index, at);
    double value = lua_tonumber(L, -1);
    if (type != LUA_TNUMBER || !within_limit(value))
        luaL_error(L, "%s[%I] must be a number no larger than 1e15, got %s", name, at,
                   describe_top(L));
    lua_pop(L, 1);
    return value;
}
