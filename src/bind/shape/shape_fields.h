/* The fields that describe a shape's geometry. */
#ifndef GRAZE_BIND_SHAPE_SHAPE_FIELDS_H
#define GRAZE_BIND_SHAPE_SHAPE_FIELDS_H

#include "bind/shape/shape.h"

typedef enum {
    FIELD_X,
    FIELD_Y,
    FIELD_RADIUS,
    FIELD_W,
    FIELD_H,
    FIELD_ANGLE,
    FIELD_X1,
    FIELD_Y1,
    FIELD_X2,
    FIELD_Y2,
    FIELD_RIGHT,
    FIELD_BOTTOM,
    FIELD_KIND,
    SHAPE_FIELD_COUNT
} ShapeField;

const char *shape_field_name(ShapeField field);
bool shape_has_field(const Body *body, ShapeField field);

/* For a field that the shape has. A write that raises has changed nothing. */
void push_shape_field(lua_State *L, const Body *body, ShapeField field);
void write_shape_field(lua_State *L, Body *body, ShapeField field, int value_index);

#endif
