#include "bind/shape/shape_fields.h"

enum {
    CIRCLES = 1 << SHAPE_CIRCLE,
    RECTS = 1 << SHAPE_RECT,
    CAPSULES = 1 << SHAPE_CAPSULE,
    WITH_ENDS = 1 << SHAPE_SEGMENT | CAPSULES,
    WITH_OUTLINE = WITH_ENDS | 1 << SHAPE_POLYGON,
    ALL_KINDS = CIRCLES | RECTS | WITH_OUTLINE
};

static const struct {
    char name[8];
    int kinds;
} fields[SHAPE_FIELD_COUNT] = {
    [FIELD_X] = {"x", ALL_KINDS},
    [FIELD_Y] = {"y", ALL_KINDS},
    [FIELD_RADIUS] = {"radius", CIRCLES | CAPSULES},
    [FIELD_W] = {"w", RECTS},
    [FIELD_H] = {"h", RECTS},
    [FIELD_ANGLE] = {"angle", CIRCLES | WITH_OUTLINE},
    [FIELD_X1] = {"x1", WITH_ENDS},
    [FIELD_Y1] = {"y1", WITH_ENDS},
    [FIELD_X2] = {"x2", WITH_ENDS},
    [FIELD_Y2] = {"y2", WITH_ENDS},
    [FIELD_RIGHT] = {"right", RECTS},
    [FIELD_BOTTOM] = {"bottom", RECTS},
    [FIELD_KIND] = {"kind", ALL_KINDS},
};

const char *shape_field_name(ShapeField field)
{
    return fields[field].name;
}

bool shape_has_field(const Body *body, ShapeField field)
{
    return fields[field].kinds >> body->kind & 1;
}

static double *end_coordinate(Vec ends[2], ShapeField field)
{
    Vec *end = &ends[field >= FIELD_X2];
    return field == FIELD_X1 || field == FIELD_X2 ? &end->x : &end->y;
}

static double number_in_field(const Shape *shape, ShapeField field)
{
    switch (field) {
    case FIELD_X:
        return shape->x;
    case FIELD_Y:
        return shape->y;
    case FIELD_RADIUS:
        return shape->radius;
    case FIELD_W:
        return shape->w;
    case FIELD_H:
        return shape->h;

    case FIELD_RIGHT:
        return rect_bounds(shape).max.x;
    case FIELD_BOTTOM:
        return rect_bounds(shape).max.y;
    default:
        return *end_coordinate((Vec[]){shape_point(shape, 0), shape_point(shape, 1)}, field);
    }
}

void push_shape_field(lua_State *L, const Body *body, ShapeField field)
{
    if (field == FIELD_KIND)
        lua_pushstring(L, shape_kind_name((ShapeKind)body->kind));
    else
        lua_pushnumber(L, field == FIELD_ANGLE ? body_angle(body)
                                               : number_in_field(SHAPE_OF(body), field));
}

static void write_end(lua_State *L, Shape *shape, ShapeField field, double value)
{
    Vec ends[2] = {shape_point(shape, 0), shape_point(shape, 1)};
    *end_coordinate(ends, field) = value;
    if (!within_limit(box_magnitude(box_around(ends[0], ends[1]))))
        luaL_error(L, "cannot set %s while an end lies beyond the limit of 1e15",
                   fields[field].name);
    shape_set_ends(shape, ends[0], ends[1]);
}

void write_shape_field(lua_State *L, Body *body, ShapeField field, int value_index)
{
    Shape shape = body_shape(body);
    if (field >= FIELD_RIGHT)
        luaL_error(L, "%s's field '%s' is read-only", shape_type_name(shape.kind),
                   fields[field].name);
    bool is_size = field == FIELD_RADIUS || field == FIELD_W || field == FIELD_H;
    double value;
    if (!read_number(L, value_index, is_size ? 0 : -SHAPE_LIMIT, &value))
        raise_bad_field(L, value_index, fields[field].name);

    switch (field) {
    case FIELD_X:
        shape.x = value;
        break;
    case FIELD_Y:
        shape.y = value;
        break;
    case FIELD_RADIUS:
        shape.radius = value;
        break;
    case FIELD_W:
        shape.w = value;
        break;
    case FIELD_H:
        shape.h = value;
        break;
    case FIELD_ANGLE:
        body_set_angle(body, value);
        return;
    default:
        write_end(L, &shape, field, value);
    }
    body_set_shape(body, &shape);
}
