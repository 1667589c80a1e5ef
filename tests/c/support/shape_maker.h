/* Seeded shapes that are hard to get right: on coarse grids, where edges and corners coincide, in
 * decimals, far from the origin, and so small that products underflow. */
#ifndef GRAZE_TESTS_SHAPE_MAKER_H
#define GRAZE_TESTS_SHAPE_MAKER_H

#include "geom/shape.h"

enum { MADE_MAX_POINTS = 12 };

typedef struct {
    uint64_t state;
    double unit; /* the grid's pitch */
    Vec origin;
} ShapeMaker;

/* Its shape points into it, so it must not be copied. */
typedef struct {
    Shape shape;
    double storage[128];
} MadeShape;

/* From 0 to bound - 1, and from 0 to 1. */
int maker_below(ShapeMaker *maker, int bound);
double maker_fraction(ShapeMaker *maker);

/* Choose a new grid. A plain one is one on which lengths keep most of their digits. */
void maker_choose_any_grid(ShapeMaker *maker);
void maker_choose_plain_grid(ShapeMaker *maker);

Vec maker_point(ShapeMaker *maker);
Vec maker_move(ShapeMaker *maker);
void make_shape(ShapeMaker *maker, ShapeKind kind, MadeShape *out);

/* Two shapes of any kinds, often a few ulps from touching. */
void make_pair(ShapeMaker *maker, MadeShape *a, MadeShape *b);

/* False if the points make no polygon. */
bool make_polygon_of(const Vec *points, int count, MadeShape *out);

/* Writes the shape to stderr, to show which case failed. */
void show_shape(const Shape *shape);

#endif
