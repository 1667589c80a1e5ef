/* Shapes as Lua values. */
#ifndef GRAZE_BIND_SHAPE_SHAPE_H
#define GRAZE_BIND_SHAPE_SHAPE_H

#include "bind/args.h"
#include "world/world.h"

/* The userdata. An outline, if the kind has one, follows it. */
typedef struct {
    const void *tag; /* &shape_tag: far quicker to check than the metatable */
    Body body;
} ShapeObject;

enum { SHAPE_DATA_SLOT = 1 }; /* the user value that holds shape.data */

extern const char shape_tag;

/* NULL unless the value is a shape. */
static inline Body *test_body(lua_State *L, int index)
{
    ShapeObject *object = lua_touserdata(L, index);
    bool is_shape = object && lua_rawlen(L, index) >= sizeof *object && object->tag == &shape_tag;
    return is_shape ? &object->body : NULL;
}

_Noreturn void raise_not_shape(lua_State *L, int index);

static inline Body *check_body(lua_State *L, int index)
{
    Body *body = test_body(L, index);
    if (!body)
        raise_not_shape(L, index);
    return body;
}

/* As it is now. It shares the outline. */
static inline Shape check_shape(lua_State *L, int index)
{
    return body_shape(check_body(L, index));
}

/* Pushes a copy that shares nothing, with default body fields. */
Body *push_shape(lua_State *L, const Shape *shape);

/* Pushes a polygon of points that are within the limit, or returns NULL and pushes the reason. */
Body *push_polygon(lua_State *L, const Vec *points, int count);

/* For points that polygon_of_simple takes. */
void push_simple_polygon(lua_State *L, const Vec *points, int count);

/* "Circle", "Rect" and so on. */
const char *shape_type_name(ShapeKind kind);

#endif
