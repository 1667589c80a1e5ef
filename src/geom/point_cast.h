/* A point that moves without end along a direction, against one edge. Whether it hits is exact.
 * Impact.t counts lengths of the direction, and may be over 1. */
#ifndef GRAZE_GEOM_POINT_CAST_H
#define GRAZE_GEOM_POINT_CAST_H

#include "geom/collide.h"
#include "geom/predicates.h"

/* No time in 0..1 is off by as much as this. */
#define CAST_TIME_ERROR 0x1p-20

typedef struct {
    Vec start;       /* not strictly within reach of what it is cast at */
    Arrow direction; /* not zero */
    Reach reach;
    bool grazing_hits; /* whether coming just to the reach, and no nearer, is a hit */
} PointCast;

/* Which side of the path a point lies on. */
static inline double cast_side(const PointCast *cast, Vec point)
{
    return arrow_cross(cast->direction, (Arrow){cast->start, point});
}

/* When it passes the point; below 0 just if that lies behind the start. */
double cast_time_at(const PointCast *cast, Vec point);

/* When it crosses the edge's line, if it does so from the outer side. The reach plays no part. */
bool cast_at_line(const PointCast *cast, Arrow edge, Impact *out);

/* When it comes within reach of a point, or of an edge. Of the edge's two faces only the outer
 * one is sure to be hit in time. */
bool cast_at_disc(const PointCast *cast, Vec center, Impact *out);
bool cast_at_capsule(const PointCast *cast, Arrow edge, Impact *out);

/* Holds all that comes within reach of a box on its way, whatever the rounding. */
Box box_swept(Box box, Vec delta, Reach reach);

#endif
