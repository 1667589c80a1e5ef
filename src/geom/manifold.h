/* Where two hulls touch, or are about to. */
#ifndef GRAZE_GEOM_MANIFOLD_H
#define GRAZE_GEOM_MANIFOLD_H

#include "geom/hull.h"

typedef struct {
    double gap; /* below 0 by the depth of an overlap; never more than the distance */
    Vec normal; /* out of b */
} Separation;

typedef struct {
    Vec normal;    /* out of b */
    int count;     /* 0, 1 or 2 */
    Vec points[2]; /* on a's surface, in the order of vec_clockwise(normal) */
    double gaps[2];
} Manifold;

/* A stretch of surface, `radius` out from a line. */
typedef struct {
    Vec from, to, normal;
    double radius;
} Face;

static inline Face hull_face(const Hull *hull, int index)
{
    return (Face){hull->points[index], hull_face_end(hull, index), hull->normals[index],
                  hull->radius};
}

/* How far the whole hull lies in front of the face's plane. */
static inline double face_gap(const Face *face, const Hull *hull)
{
    return -hull_support(hull, face->from, vec_neg(face->normal)) - face->radius - hull->radius;
}

Separation hull_separation(const Hull *a, const Hull *b);

/* A face of b is preferred to one of a that is better by less than `slop`. Returns the gap. */
double hull_manifold(const Hull *a, const Hull *b, double slop, Manifold *out);

/* The part of a that lies over a face of b. */
void face_manifold(const Hull *a, const Face *face, Manifold *out);

/* Swaps the parts of the two hulls. */
void manifold_flip(Manifold *manifold);

/* The part of the two sweeps after which the gap is first between `gap` and `gap + tolerance`, or
 * INFINITY if it stays wider. After `tries` advances it gives the time reached, which is early. */
typedef struct {
    double gap, tolerance;
    int tries;
} ImpactGoal;

double hull_time_of_impact(const Hull *a, const Sweep *sweep_a, const Hull *b, const Sweep *sweep_b,
                           ImpactGoal goal);

#endif
