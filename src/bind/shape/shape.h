/* Shapes as Lua values. */
#ifndef GRAZE_BIND_SHAPE_SHAPE_H
#define GRAZE_BIND_SHAPE_SHAPE_H

#include "bind/args.h"
#include "world/body.h"

/* The userdata. An outline, if the kind has one, follows it. */
typedef struct {
    const void *tag; /* &shape_tag: far quicker to check than the metatable */
    Body body;
} ShapeObject;

enum { SHAPE_DATA_SLOT = 1 }; /* the user value that holds shape.data */

extern const char shape_tag;

/* NULL unless the value is a shape. */
static inline ShapeObject *test_shape_object(lua_State *L, int index)
{
    ShapeObject *object = lua_touserdata(L, index);
    bool is_shape = object && lua_rawlen(L, index) >= sizeof *object && object->tag == &shape_tag;
    if (!is_shape)
        return NULL;
    body_catch_up(&object->body);
    return object;
}

static inline Shape *test_shape(lua_State *L, int index)
{
    ShapeObject *object = test_shape_object(L, index);
    return object ? &object->body.shape : NULL;
}

_Noreturn void raise_not_shape(lua_State *L, int index);

static inline Body *check_body(lua_State *L, int index)
{
    ShapeObject *object = test_shape_object(L, index);
    if (!object)
        raise_not_shape(L, index);
    return &object->body;
}

static inline Shape *check_shape(lua_State *L, int index)
{
    return &check_body(L, index)->shape;
}

/* Pushes a new shape, a point for now, with room for an outline at *storage. */
Body *push_blank_shape(lua_State *L, size_t storage_size, void **storage);

/* Pushes a copy that shares nothing, with default body fields. */
Shape *push_shape(lua_State *L, const Shape *shape);

/* Pushes a polygon of points that are within the limit, or returns NULL and pushes the reason. */
Shape *push_polygon(lua_State *L, const Vec *points, int count);

/* Every change to a shape's geometry ends with this call. */
void shape_written(Body *body);

/* Makes the metatable. The table at the top of the stack holds the methods, and is taken. */
void register_shape_type(lua_State *L);

/* "Circle", "Rect" and so on. */
const char *shape_type_name(ShapeKind kind);

int shape_tostring(lua_State *L);
extern const luaL_Reg shape_constructors[];
extern const luaL_Reg shape_methods[];

#endif
