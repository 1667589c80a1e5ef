/* The boundary of the Minkowski difference: the moves after which one shape touches another. Each
 * straight or round piece is made by a vertex that slides along an edge or rolls round a vertex.
 * With a concave shape the pieces cross, and parts of them lie buried inside the difference. */
#ifndef GRAZE_GEOM_MINKOWSKI_H
#define GRAZE_GEOM_MINKOWSKI_H

#include "geom/shape_core.h"

enum { MINKOWSKI_PIECES = 32 };

typedef struct {
    bool round;
    Vec start, end;                /* both the centre, if round */
    Vec first_normal, last_normal; /* the free side; they differ only if round */
    double distance;               /* from the boundary's focus */
} MinkowskiPiece;

/* The pieces nearest to a focus, nearest first. */
typedef struct {
    Vec focus;
    double within; /* none nearer than this is missing */
    double radius; /* of the round ones */
    double tolerance;
    int count;
    MinkowskiPiece pieces[MINKOWSKI_PIECES];
} MinkowskiBoundary;

/* A move on a piece, and the direction of the free side there. */
typedef struct {
    Vec move, normal;
} MinkowskiPoint;

/* Fills the boundary for moves of `mover` around `wall`, which has no radius. The caller sets
 * focus, within and tolerance. */
void minkowski_collect(MinkowskiBoundary *boundary, const Core *mover, const Core *wall);

/* The point of the piece from which its normal leads through the zero move, if there is one. */
bool minkowski_foot(const MinkowskiBoundary *boundary, const MinkowskiPiece *piece,
                    MinkowskiPoint *out);

/* Where two pieces cross: 0, 1 or 2 points. Each normal is the mean of the two there. */
int minkowski_crossings(const MinkowskiBoundary *boundary, const MinkowskiPiece *a,
                        const MinkowskiPiece *b, MinkowskiPoint out[2]);

#endif
