/* Makes a polygon from the points as a user wrote them. */
#ifndef GRAZE_GEOM_POLYGON_H
#define GRAZE_GEOM_POLYGON_H

#include "geom/shape.h"

enum { POLYGON_MAX_POINTS = 50000 };

typedef enum { POLYGON_OK, POLYGON_TOO_FEW_POINTS, POLYGON_CROSSES, POLYGON_TOUCHES } PolygonStatus;

typedef struct {
    PolygonStatus status;
    int edges[2][2]; /* the two edges that cross or touch, as indexes of their ends in `points` */
} PolygonVerdict;

size_t polygon_scratch_size(int count);

/* Takes 3 to POLYGON_MAX_POINTS points in either winding, and drops those that repeat the one
 * before. Points that all lie on one line make a flat polygon, which acts as a segment.
 * `storage` has outline_size(count) bytes and must stay; `scratch` is free afterwards. */
PolygonVerdict polygon_build(const Vec *points, int count, void *storage, void *scratch,
                             Shape *out);

/* The same, sooner, for points that are known to make a polygon with an area, without repeats. */
Shape polygon_of_simple(const Vec *points, int count, void *storage, void *scratch);

/* The flat polygon that a rect without width or height turns into. */
Shape polygon_of_two(SegmentStorage *storage, Vec from, Vec to);

#endif
