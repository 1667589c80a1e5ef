/* host.cells: the loops over a map's cells, which are strings of little-endian 32-bit values. */
#include <lauxlib.h>
#include <stdbool.h>
#include <stdint.h>

/* A cell is a tile's global id under four bits of flags. */
enum { CELL_SIZE = 4, GID_MASK = 0x0fffffff };

typedef struct {
    const unsigned char *bytes;
    lua_Integer count;
} Cells;

static Cells check_cells(lua_State *L, int index)
{
    size_t length;
    const char *bytes = luaL_checklstring(L, index, &length);
    return (Cells){(const unsigned char *)bytes, (lua_Integer)(length / CELL_SIZE)};
}

static lua_Integer check_position(lua_State *L, int index, Cells cells)
{
    lua_Integer position = luaL_checkinteger(L, index);
    luaL_argcheck(L, position >= 0 && position < cells.count, index, "outside the cells");
    return position;
}

static uint32_t cell_at(Cells cells, lua_Integer position)
{
    const unsigned char *b = cells.bytes + position * CELL_SIZE;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* Some exporters write a flipped cell as a negative 32-bit number. */
static bool add_cell(luaL_Buffer *buffer, int64_t value)
{
    if (value < INT32_MIN || value > UINT32_MAX)
        return false;
    char *out = luaL_prepbuffsize(buffer, CELL_SIZE);
    for (unsigned i = 0; i < CELL_SIZE; i++)
        out[i] = (char)((uint32_t)value >> 8 * i & 0xff);
    luaL_addsize(buffer, CELL_SIZE);
    return true;
}

static int push_bad_position(lua_State *L, const luaL_Buffer *buffer)
{
    lua_Integer position = (lua_Integer)(luaL_bufflen(buffer) / CELL_SIZE);
    lua_pushnil(L);
    lua_pushinteger(L, position);
    return 2;
}

static const char *skip_space(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    return at;
}

/* Returns where the number ends, or NULL if there is none. */
static const char *read_integer(const char *at, int64_t *value)
{
    bool negative = *at == '-';
    const char *digits = at + negative;
    *value = 0;
    for (at = digits; *at >= '0' && *at <= '9' && *value <= UINT32_MAX; at++)
        *value = *value * 10 + (*at - '0');
    if (negative)
        *value = -*value;
    return at == digits ? NULL : at;
}

/* cells.from_csv(text) -> cells | nil, position */
static int l_from_csv(lua_State *L)
{
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (const char *at = skip_space(text); at < text + length;) {
        int64_t value;
        at = read_integer(at, &value);
        if (!at || !add_cell(&buffer, value))
            return push_bad_position(L, &buffer);
        at = skip_space(at);
        if (*at == ',')
            at = skip_space(at + 1);
    }
    luaL_pushresult(&buffer);
    return 1;
}

/* cells.from_array(numbers) -> cells | nil, position */
static int l_from_array(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer count = (lua_Integer)lua_rawlen(L, 1);
    luaL_Buffer buffer;
    luaL_buffinitsize(L, &buffer, (size_t)count * CELL_SIZE);
    for (lua_Integer i = 1; i <= count; i++) {
        int whole;
        lua_rawgeti(L, 1, i);
        lua_Integer value = lua_tointegerx(L, -1, &whole);
        lua_pop(L, 1);
        if (!whole || !add_cell(&buffer, value))
            return push_bad_position(L, &buffer);
    }
    luaL_pushresult(&buffer);
    return 1;
}

/* cells.filled(cells, from, to) -> first, last | nothing */
static int l_filled(lua_State *L)
{
    Cells cells = check_cells(L, 1);
    lua_Integer first = check_position(L, 2, cells), last = check_position(L, 3, cells);
    while (first <= last && (cell_at(cells, first) & GID_MASK) == 0)
        first++;
    if (first > last)
        return 0;
    while ((cell_at(cells, last) & GID_MASK) == 0)
        last--;
    lua_pushinteger(L, first);
    lua_pushinteger(L, last);
    return 2;
}

/* cells.next_run(cells, from, skipped) -> position, cell, count | nothing */
static int l_next_run(lua_State *L)
{
    Cells cells = check_cells(L, 1);
    lua_Integer from = luaL_checkinteger(L, 2);
    luaL_argcheck(L, from >= 0, 2, "outside the cells");
    luaL_checktype(L, 3, LUA_TTABLE);
    for (lua_Integer first = from, end; first < cells.count; first = end) {
        uint32_t cell = cell_at(cells, first), gid = cell & GID_MASK;
        for (end = first + 1; end < cells.count && cell_at(cells, end) == cell;)
            end++;
        if (gid == 0)
            continue;
        if (lua_rawgeti(L, 3, gid) == LUA_TNIL) {
            lua_pushinteger(L, first);
            lua_pushinteger(L, cell);
            lua_pushinteger(L, end - first);
            return 3;
        }
        lua_pop(L, 1);
    }
    return 0;
}

/* A sprite's flip has Tiled's three flags in the opposite order. */
static lua_Integer sprite_flip(uint32_t cell)
{
    return (cell >> 31 & 1) | (cell >> 29 & 2) | (cell >> 27 & 4);
}

/* The filled span of one row of a grid. Its string lives as long as the grid's rows. */
typedef struct {
    lua_Integer row, first;
    Cells cells;
} Span;

static Span span_of(lua_State *L, int rows, lua_Integer row)
{
    Span span = {.row = row};
    if (lua_rawgeti(L, rows, row) == LUA_TTABLE) {
        lua_getfield(L, -1, "first");
        lua_getfield(L, -2, "cells");
        luaL_checktype(L, -1, LUA_TSTRING);
        span = (Span){row, lua_tointeger(L, -2), check_cells(L, -1)};
        lua_pop(L, 2);
    }
    lua_pop(L, 1);
    return span;
}

static lua_Number number_field(lua_State *L, int table, const char *name)
{
    lua_getfield(L, table, name);
    lua_Number value = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value;
}

/* Small enough for the product of two. */
static lua_Integer small_field(lua_State *L, int table, const char *name)
{
    lua_Number value = number_field(L, table, name);
    luaL_argcheck(L, value >= -(1 << 24) && value <= 1 << 24, table, "out of range");
    return (lua_Integer)value;
}

/* cells.gather(rows, line, from, flags, sheet, sheets, frames, list) -> index, cell | nothing */
static int l_gather(lua_State *L)
{
    enum { ROWS = 1, LINE, FROM, FLAGS, SHEET, SHEETS, FRAMES, LIST };
    luaL_checktype(L, ROWS, LUA_TTABLE);
    for (int table = SHEETS; table <= LIST; table++)
        luaL_checktype(L, table, LUA_TTABLE);
    lua_Integer from = luaL_checkinteger(L, FROM), flags = luaL_checkinteger(L, FLAGS);
    luaL_argcheck(L, from >= 0, FROM, "outside the line");
    lua_Integer count = small_field(L, LINE, "count");
    lua_Integer column = small_field(L, LINE, "column"), row = small_field(L, LINE, "row");
    lua_Integer column_step = small_field(L, LINE, "column_step");
    lua_Integer row_step = small_field(L, LINE, "row_step");
    lua_Number x = number_field(L, LINE, "x"), dx = number_field(L, LINE, "dx");
    lua_Number y = number_field(L, LINE, "y"), dy = number_field(L, LINE, "dy");

    lua_Integer length = (lua_Integer)lua_rawlen(L, LIST);
    Span span = {.row = LUA_MININTEGER};
    for (lua_Integer i = from; i < count; i++) {
        if (span.row != row + i * row_step)
            span = span_of(L, ROWS, row + i * row_step);
        lua_Unsigned at = (lua_Unsigned)(column + i * column_step) - (lua_Unsigned)span.first;
        if (at >= (lua_Unsigned)span.cells.count)
            continue;
        uint32_t cell = cell_at(span.cells, (lua_Integer)at), gid = cell & GID_MASK;
        if (gid == 0)
            continue;
        lua_rawgeti(L, SHEETS, gid);
        if (!lua_rawequal(L, -1, SHEET) || (cell & flags)) {
            lua_pushinteger(L, i);
            lua_pushinteger(L, cell);
            return 2;
        }
        lua_pop(L, 1);
        lua_pushnumber(L, x + (lua_Number)i * dx);
        lua_rawseti(L, LIST, ++length);
        lua_pushnumber(L, y + (lua_Number)i * dy);
        lua_rawseti(L, LIST, ++length);
        lua_rawgeti(L, FRAMES, gid);
        lua_rawseti(L, LIST, ++length);
        lua_pushinteger(L, sprite_flip(cell));
        lua_rawseti(L, LIST, ++length);
    }
    return 0;
}

/* cells.clear(list) */
static int l_clear(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, 1); i > 0; i--) {
        lua_pushnil(L);
        lua_rawseti(L, 1, i);
    }
    return 0;
}

int luaopen_host_cells(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"from_csv", l_from_csv},
        {"from_array", l_from_array},
        {"filled", l_filled},
        {"next_run", l_next_run},
        {"gather", l_gather},
        {"clear", l_clear},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
