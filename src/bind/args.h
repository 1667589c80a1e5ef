/* Reads numbers from Lua. Each check raises an error that names the value and says what is wrong.
 */
#ifndef GRAZE_BIND_ARGS_H
#define GRAZE_BIND_ARGS_H

#include "bind/luajit.h"
#include "geom/shape.h"

/* Pushes "radius must be 0 or more, got -5" or the like, for a value that failed a check. */
const char *push_number_complaint(lua_State *L, int index, const char *name);

/* "bad argument #3 to 'Circle' (complaint)", and the complaint alone for a field. */
int raise_bad_number(lua_State *L, int index, const char *name);
int raise_bad_field(lua_State *L, int index, const char *name);

/* False unless the value is a number from `least` to SHAPE_LIMIT. */
static inline bool read_number(lua_State *L, int index, double least, double *out)
{
    int is_number;
    *out = lua_tonumberx(L, index, &is_number);
    return is_number && *out >= least && *out <= SHAPE_LIMIT;
}

static inline double check_coordinate(lua_State *L, int index, const char *name)
{
    int is_number;
    double value = lua_tonumberx(L, index, &is_number);
    if (!is_number || !within_limit(value))
        raise_bad_number(L, index, name);
    return value;
}

static inline double check_size(lua_State *L, int index, const char *name)
{
    double value;
    if (!read_number(L, index, 0, &value))
        raise_bad_number(L, index, name);
    return value;
}

/* Two arguments, from `index` on. */
static inline Vec check_vec(lua_State *L, int index, const char *x_name, const char *y_name)
{
    double x = check_coordinate(L, index, x_name);
    return (Vec){x, check_coordinate(L, index + 1, y_name)};
}

/* These return the number of values pushed. */
static inline int push_nil(lua_State *L)
{
    lua_pushnil(L);
    return 1;
}

static inline int push_vec(lua_State *L, Vec v)
{
    lua_pushnumber(L, v.x);
    lua_pushnumber(L, v.y);
    return 2;
}

/* Makes a table in the registry with this __mode, unless it is there. */
void register_weak_table(lua_State *L, const void *key, const char *mode);

/* Pushes the fewest digits that read back as the same double. */
const char *push_number_text(lua_State *L, double value);

#endif
