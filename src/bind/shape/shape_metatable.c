#include "bind/shape/shape_metatable.h"

#include "base/sort.h"
#include "bind/shape/body_fields.h"
#include "bind/shape/collide.h"
#include "bind/shape/shape_fields.h"
#include "bind/shape/shape_methods.h"
#include "bind/spelling.h"

#include <string.h>

#define SHAPE_METATABLE "graze.Shape"

/* Maps each name to a method, or to the number of a field. */
#define MEMBERS lua_upvalueindex(1)

/* Body fields are numbered after those of the geometry. */
enum { FIRST_BODY_FIELD = SHAPE_FIELD_COUNT, MOST_MEMBERS = 128 };

static bool comes_first(const void *a, const void *b, void *context)
{
    (void)context;
    return strcmp(*(const char *const *)a, *(const char *const *)b) < 0;
}

/* What other libraries call it. */
static const char *usual_synonym(const Body *shape, const char *key)
{
    if (strcmp(key, "r") == 0 && shape_has_field(shape, FIELD_RADIUS))
        return "radius";
    if (strcmp(key, "rotation") == 0 && shape_has_field(shape, FIELD_ANGLE))
        return "angle";
    if (shape->kind != SHAPE_RECT)
        return NULL;
    if (strcmp(key, "width") == 0 || strcmp(key, "height") == 0)
        return key[0] == 'w' ? "w" : "h";
    if (strcmp(key, "left") == 0 || strcmp(key, "top") == 0)
        return key[0] == 'l' ? "x" : "y";
    return NULL;
}

static const char *closest_member(lua_State *L, const Body *shape, const char *key)
{
    const char *names[MOST_MEMBERS + 1];
    size_t count = 0;
    for (lua_pushnil(L); count < MOST_MEMBERS && lua_next(L, MEMBERS); lua_pop(L, 1)) {
        lua_Integer field = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : SHAPE_FIELD_COUNT;
        if (field >= SHAPE_FIELD_COUNT || shape_has_field(shape, (ShapeField)field))
            names[count++] = lua_tostring(L, -2);
    }
    /* A table's order changes from run to run, and must not choose between equals. */
    sort_items((void *)names, count, sizeof *names, comes_first, NULL);
    names[count] = NULL;
    return closest_name(key, names);
}

static int raise_no_field(lua_State *L, const Body *shape)
{
    const char *key = luaL_tolstring(L, 2, NULL);
    const char *meant = usual_synonym(shape, key);
    if (!meant)
        meant = closest_member(L, shape, key);
    const char *hint = meant ? lua_pushfstring(L, "did you mean '%s'? ", meant) : "";
    if (shape->kind == SHAPE_RECT && strcmp(key, "angle") == 0)
        hint = "rect:to_polygon() makes a box that turns; ";
    return luaL_error(L, "%s has no field '%s' (%syour own values go in .data)",
                      shape_type_name(shape->kind), key, hint);
}

/* The number of the field that argument 2 names, or -1 with a method on the stack. */
static int find_member(lua_State *L, const Body *shape)
{
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, MEMBERS);
    if (type == LUA_TFUNCTION)
        return -1;
    int field = (int)lua_tointeger(L, -1);
    if (type == LUA_TNIL ||
        (field < SHAPE_FIELD_COUNT && !shape_has_field(shape, (ShapeField)field)))
        raise_no_field(L, shape);
    return field;
}

static int l_index(lua_State *L)
{
    /* The hottest names skip the table. */
    size_t length;
    const char *key = lua_tolstring(L, 2, &length);
    if (length == 8 && memcmp(key, "overlaps", 8) == 0) {
        lua_pushcfunction(L, l_overlaps);
        return 1;
    }
    const Body *body = check_body(L, 1);

    if (length == 1 && (*key == 'x' || *key == 'y')) {
        lua_pushnumber(L, *key == 'x' ? body_position(body).x : body_position(body).y);
        return 1;
    }
    int field = find_member(L, body);
    if (field >= FIRST_BODY_FIELD)
        push_body_field(L, 1, body, (BodyField)(field - FIRST_BODY_FIELD));
    else if (field >= 0)
        push_shape_field(L, body, (ShapeField)field);
    return 1;
}

/* A script that moves many shapes mostly goes through them in the order of adding. Lua reads the
 * head of a userdata, which lies in the cache line before the body. */
PREFETCHER void prefetch_later_shape(const Body *body)
{
    const BodyList *bodies = &body->world->bodies;
    if (body->slot + 8 >= bodies->count)
        return;
    const Body *later = bodies->items[body->slot + 8];
    __builtin_prefetch((const void *)((uintptr_t)later - 56));
    body_prefetch(later);
}

/* Writes x, y, vx or vy without a look in the table. False leaves all else to the caller. */
static bool write_motion(lua_State *L, Body *body)
{
    size_t length;
    const char *key = lua_tolstring(L, 2, &length);
    bool is_velocity = length == 2 && *key == 'v';
    if (length != 1 && !is_velocity)
        return false;
    char axis = key[length - 1];
    double value;
    if ((axis != 'x' && axis != 'y') || !read_number(L, 3, -SHAPE_LIMIT, &value))
        return false;
    Vec vector = is_velocity ? body_velocity(body) : body_position(body);
    vector = axis == 'x' ? (Vec){value, vector.y} : (Vec){vector.x, value};
    if (is_velocity) {
        body_set_velocity(body, vector);
    } else {
        body_set_position(body, vector);
        if (axis == 'x' && body->world)
            prefetch_later_shape(body);
    }
    return true;
}

static int l_newindex(lua_State *L)
{
    Body *body = check_body(L, 1);
    if (write_motion(L, body))
        return 0;
    int field = find_member(L, body);
    if (field < 0)
        return luaL_error(L, "'%s' is a method of %s (your own values go in .data)",
                          lua_tostring(L, 2), shape_type_name(body->kind));
    if (field >= FIRST_BODY_FIELD)
        write_body_field(L, 1, body, (BodyField)(field - FIRST_BODY_FIELD), 3);
    else
        write_shape_field(L, body, (ShapeField)field, 3);
    return 0;
}

void register_shape_type(lua_State *L)
{
    register_body_fields(L);
    for (int field = 0; field < SHAPE_FIELD_COUNT; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, -2, shape_field_name((ShapeField)field));
    }
    for (int field = 0; field < BODY_FIELD_COUNT; field++) {
        lua_pushinteger(L, FIRST_BODY_FIELD + field);
        lua_setfield(L, -2, body_field_names[field]);
    }

    static const luaL_Reg metamethods[] = {{"__index", l_index},
                                           {"__newindex", l_newindex},
                                           {"__tostring", shape_tostring},
                                           {NULL, NULL}};
    luaL_newmetatable(L, SHAPE_METATABLE);
    lua_insert(L, -2);
    luaL_setfuncs(L, metamethods, 1);
    lua_pushliteral(L, SHAPE_METATABLE);
    lua_setfield(L, -2, "__metatable");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &shape_tag);
}
