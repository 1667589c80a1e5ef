#include "geom/shape.h"

#include "geom/trig.h"

Shape shape_capsule(SegmentStorage *storage, Vec from, Vec to, double radius)
{
    Shape shape = {.kind = SHAPE_CAPSULE, .radius = radius, .outline = outline_place(storage, 2)};
    shape.outline->far_end = 1;
    shape.outline->convex = true;
    shape_set_ends(&shape, from, to);
    return shape;
}

Shape shape_segment(SegmentStorage *storage, Vec from, Vec to)
{
    Shape shape = shape_capsule(storage, from, to, 0);
    shape.kind = SHAPE_SEGMENT;
    return shape;
}

const char *shape_kind_name(ShapeKind kind)
{
    static const char names[SHAPE_KIND_COUNT][8] = {"circle", "rect", "segment", "capsule",
                                                    "polygon"};
    return names[kind];
}

Vec shape_center(const Shape *shape)
{
    if (shape->kind == SHAPE_RECT)
        return (Vec){shape->x + shape->w / 2, shape->y + shape->h / 2};
    return shape_position(shape);
}

double shape_area(const Shape *shape)
{
    if (shape->kind == SHAPE_RECT)
        return shape->w * shape->h;
    if (shape->kind == SHAPE_POLYGON)
        return shape->outline->area;
    double disc = PI * shape->radius * shape->radius;
    if (shape->kind == SHAPE_CIRCLE)
        return disc;
    const Vec *ends = shape->outline->given;
    return disc + 2 * shape->radius * vec_distance(ends[1], ends[0]);
}

int shape_point_count(const Shape *shape)
{
    if (shape_has_outline(shape))
        return shape->outline->count;
    return shape->kind == SHAPE_RECT ? 4 : 1;
}

Vec shape_point(const Shape *shape, int index)
{
    if (shape_has_outline(shape)) {
        Vec point = shape->outline->points[outline_vertex_number(shape->outline, index)];
        return vec_add(point, shape_outline_shift(shape));
    }
    if (shape->kind == SHAPE_CIRCLE)
        return shape_position(shape);
    Box box = rect_bounds(shape);
    return (Vec){index == 1 || index == 2 ? box.max.x : box.min.x,
                 index >= 2 ? box.max.y : box.min.y};
}

void shape_set_angle(Shape *shape, double angle)
{
    outline_turn(shape->outline, angle);
}

void shape_set_ends(Shape *shape, Vec from, Vec to)
{
    Outline *outline = shape->outline;
    outline->given[0] = from;
    outline->given[1] = to;
    outline->pivot = vec_midpoint(from, to);
    outline->given_angle = outline->angle;
    outline_turn(outline, outline->angle);
    *shape = shape_at(shape, outline->pivot);
}

size_t shape_storage_size(const Shape *shape)
{
    return shape_has_outline(shape) ? outline_size(shape->outline->count) : 0;
}

Shape shape_copy(const Shape *shape, void *storage)
{
    Shape copy = *shape;
    if (shape_has_outline(shape))
        copy.outline = outline_copy(storage, shape->outline);
    return copy;
}
