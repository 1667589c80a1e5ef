/* Every shape against every shape. Each yes or no is the one that rational arithmetic gives on the
 * shapes' vertices and radii; lengths, times and normals are rounded. No result is NaN, every
 * normal has unit length, and `out` is unchanged when a function returns false. */
#ifndef GRAZE_GEOM_COLLIDE_H
#define GRAZE_GEOM_COLLIDE_H

#include "geom/shape.h"

/* How two shapes meet. After moving a by depth * normal, shape_overlaps is false. */
typedef struct {
    Vec normal;   /* out of b */
    Vec point;    /* in both shapes */
    double depth; /* 0 just when they only touch */
} Contact;

typedef struct {
    double distance; /* 0 just when they touch */
    Vec on_a, on_b;  /* the nearest points */
} DistanceResult;

typedef struct {
    double t;   /* the part of the way travelled, in 0..1 */
    Vec normal; /* out of the shape that was hit; for a start inside it, the way out */
} Impact;

/* True if no move, however small, would part them. Touching is false. */
bool shape_overlaps(const Shape *a, const Shape *b);

/* True if they share a point. */
bool shape_touches(const Shape *a, const Shape *b);

/* A rect leaves out its right and bottom edges. Other kinds are closed. */
bool shape_contains(const Shape *shape, Vec point);

DistanceResult shape_distance(const Shape *a, const Shape *b);

/* False if the shapes are apart. */
bool shape_contact(const Shape *a, const Shape *b, Contact *out);

/* The part that two rects share. False if they do not overlap. */
bool rect_intersection(const Shape *a, const Shape *b, Shape *out);

/* The first point of the shape on the way. False just when the segment does not touch it. */
bool shape_raycast(const Shape *shape, Vec from, Vec to, Impact *out);

/* Where a, moving by `delta`, first overlaps b; t is 0 if it does already. Sliding along b, or
 * ending just on it, is false. After false, shape_moved(a, delta) does not overlap b. */
bool shape_sweep(const Shape *a, Vec delta, const Shape *b, Impact *out);

/* shape_overlaps and shape_touches on bare circles: below 0 if they overlap, 0 if they only touch,
 * above 0 if they are apart. */
double circles_clearance_exact(Vec a, double a_radius, Vec b, double b_radius);

static inline double circles_clearance(Vec a, double a_radius, Vec b, double b_radius)
{
    Vec between = vec_sub(a, b);
    double reach = a_radius + b_radius;
    double clearance = vec_dot(between, between) - reach * reach;
    /* Near zero, the error is under 8 roundings of reach squared, or is an underflow. */
    if (fabs(clearance) > reach * reach * 0x1p-49 + 0x1p-1000)
        return clearance;
    return circles_clearance_exact(a, a_radius, b, b_radius);
}

#endif
