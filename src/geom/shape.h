/* The five kinds of shape. Nothing in geom allocates, or checks its arguments: callers keep every
 * coordinate, size and angle within SHAPE_LIMIT, and sizes at 0 or more. */
#ifndef GRAZE_GEOM_SHAPE_H
#define GRAZE_GEOM_SHAPE_H

#include "geom/outline.h"
#include "geom/vec.h"

#define SHAPE_LIMIT 1e15

typedef enum { SHAPE_CIRCLE, SHAPE_RECT, SHAPE_SEGMENT, SHAPE_CAPSULE, SHAPE_POLYGON } ShapeKind;

enum { SHAPE_KIND_COUNT = SHAPE_POLYGON + 1 };

/* Writing x and y is all it takes to move any kind. A copy by value shares the outline: it may be
 * moved and tested freely, but not turned. */
typedef struct {
    double x, y; /* a rect's top left; the centre of every other kind */
    union {
        double radius; /* 0 for a segment or polygon */
        double w;
    };
    union {
        double h;
        Outline *outline; /* segment, capsule and polygon */
    };
    ShapeKind kind;
} Shape;

/* False for NaN. */
static inline bool within_limit(double value)
{
    return fabs(value) <= SHAPE_LIMIT;
}

/* False for NaN too, which vec_magnitude can pass over. */
static inline bool vec_within_limit(Vec v)
{
    return within_limit(v.x) && within_limit(v.y);
}

static inline Shape shape_circle(double x, double y, double radius)
{
    return (Shape){.kind = SHAPE_CIRCLE, .x = x, .y = y, .radius = radius};
}

static inline Shape shape_rect(double x, double y, double w, double h)
{
    return (Shape){.kind = SHAPE_RECT, .x = x, .y = y, .w = w, .h = h};
}

/* The storage must outlive the shape, and stay where it is. For polygons see polygon.h. */
Shape shape_segment(SegmentStorage *storage, Vec from, Vec to);
Shape shape_capsule(SegmentStorage *storage, Vec from, Vec to, double radius);

static inline bool shape_has_outline(const Shape *shape)
{
    return shape->kind >= SHAPE_SEGMENT;
}

static inline Vec shape_position(const Shape *shape)
{
    return (Vec){shape->x, shape->y};
}

static inline double shape_radius(const Shape *shape)
{
    return shape->kind == SHAPE_RECT ? 0 : shape->radius;
}

/* The shape as it would be with x and y set to `position`, bit for bit. Constant time. */
static inline Shape shape_at(const Shape *shape, Vec position)
{
    Shape moved = *shape;
    moved.x = position.x;
    moved.y = position.y;
    return moved;
}

static inline Shape shape_moved(const Shape *shape, Vec by)
{
    return shape_at(shape, vec_add(shape_position(shape), by));
}

/* What to add to the outline's points to get the vertices. */
static inline Vec shape_outline_shift(const Shape *shape)
{
    return vec_sub(shape_position(shape), shape->outline->origin);
}

static inline Box rect_bounds(const Shape *rect)
{
    return (Box){{rect->x, rect->y}, {rect->x + rect->w, rect->y + rect->h}};
}

/* Constant time. Exact, but for the rounding of a vertex plus the radius. Rounding keeps order,
 * so shapes that touch always have bounds that touch; use box_touches, never a strict test. */
static inline Box shape_bounds(const Shape *shape)
{
    if (shape->kind == SHAPE_CIRCLE)
        return box_grow((Box){shape_position(shape), shape_position(shape)}, shape->radius);
    if (shape->kind == SHAPE_RECT)
        return rect_bounds(shape);
    return box_grow(box_shift(shape->outline->boxes[1], shape_outline_shift(shape)), shape->radius);
}

/* "circle", "rect", "segment", "capsule" or "polygon". */
const char *shape_kind_name(ShapeKind kind);

Vec shape_center(const Shape *shape);
double shape_area(const Shape *shape);

/* The points that a user would write to make the shape where it is now, in the user's order: a
 * circle's centre, a rect's corners, two ends, or a polygon's vertices without repeats. */
int shape_point_count(const Shape *shape);
Vec shape_point(const Shape *shape, int index);

/* Turns a shape that has an outline about its centre; clockwise on screen. */
void shape_set_angle(Shape *shape, double angle);

/* Puts the ends of a segment or capsule exactly there. Its angle keeps its value. */
void shape_set_ends(Shape *shape, Vec from, Vec to);

/* A copy that shares nothing, with its outline, if any, in shape_storage_size(shape) bytes. */
size_t shape_storage_size(const Shape *shape);
Shape shape_copy(const Shape *shape, void *storage);

#endif
