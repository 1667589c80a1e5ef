/* The convex pieces of a shape, as rigid bodies meet them. Unlike the rest of geom, all that works
 * on hulls is rounded. */
#ifndef GRAZE_GEOM_HULL_H
#define GRAZE_GEOM_HULL_H

#include "geom/shape_core.h"

enum { HULL_MAX_POINTS = 64 };

/* A point, a segment or a convex polygon, grown by a radius. Large: pass it by address. */
typedef struct {
    int count;
    double radius;
    Vec points[HULL_MAX_POINTS];  /* clockwise on screen */
    Vec normals[HULL_MAX_POINTS]; /* out of the face from each point to the next */
} Hull;

/* A turn about a centre, which meanwhile travels in a straight line. */
typedef struct {
    Vec center, shift;
    double turn;
} Sweep;

/* How a polygon that is not one hull is cut. Edges are found in log time, but leave it hollow. */
typedef enum { CUT_INTO_EDGES, CUT_INTO_TRIANGLES } Cut;

/* The numbers, in order, of the pieces whose boxes touch an area. Never copy one. */
typedef struct {
    Core core;
    EdgeWalk edges;
    Cut cut;
    int next;
} PieceWalk;

bool shape_is_one_hull(const Shape *shape);
int shape_piece_count(const Shape *shape, Cut cut);
void shape_piece(const Shape *shape, Cut cut, int piece, Hull *out);

void piece_walk_begin(PieceWalk *walk, const Shape *shape, Cut cut, Box area);
bool piece_walk_next(PieceWalk *walk, int *piece);

static inline int hull_face_count(const Hull *hull)
{
    return hull->count > 1 ? hull->count : 0;
}

static inline Vec hull_face_end(const Hull *hull, int face)
{
    return hull->points[face + 1 < hull->count ? face + 1 : 0];
}

/* The greatest vec_dot(point - origin, direction) of its points. The radius plays no part. */
static inline double hull_support(const Hull *hull, Vec origin, Vec direction)
{
    double most = -INFINITY;
    for (int i = 0; i < hull->count; i++)
        most = max_of(most, vec_dot(vec_sub(hull->points[i], origin), direction));
    return most;
}

Box hull_bounds(const Hull *hull);

/* How far its points lie from `center`, at most. */
double hull_reach(const Hull *hull, Vec center);

/* The hull after the part `t` of a sweep. `out` may be the hull itself. */
void hull_swept(const Hull *hull, const Sweep *sweep, double t, Hull *out);

/* Holds all that lies in the box and within `reach` of the centre, all along the sweep. */
Box sweep_bounds(const Sweep *sweep, Box box, double reach);

/* As unit_at_angle, and within rounding of it, but quicker for a small angle. */
Vec unit_at_turn(double angle);

static inline Vec vec_rotate(Vec v, Vec unit)
{
    return (Vec){v.x * unit.x - v.y * unit.y, v.x * unit.y + v.y * unit.x};
}

#endif
