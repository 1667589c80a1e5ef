/* The moves after which one shape touches another form a rim of straight and round stretches,
 * each made by one vertex sliding along an edge or rolling round a vertex. With a concave shape
 * the stretches cross, and parts of them lie buried: moves that overlap somewhere else. */
#ifndef GRAZE_GEOM_RIM_H
#define GRAZE_GEOM_RIM_H

#include "geom/core.h"

enum { RIM_STRETCHES = 32 };

typedef struct {
    bool round;
    Vec start, end;                /* both the centre, if round */
    Vec first_normal, last_normal; /* the free side; they differ only if round */
    double distance;               /* from the rim's focus */
} RimStretch;

/* The stretches nearest to a focus, nearest first. */
typedef struct {
    Vec focus;
    double within; /* none nearer than this is missing */
    double radius; /* of the round ones */
    double tolerance;
    int count;
    RimStretch stretches[RIM_STRETCHES];
} Rim;

/* A move on a stretch, and the direction of the free side there. */
typedef struct {
    Vec move, normal;
} RimPoint;

/* Fills the rim for moves of `mover` around `wall`, which has no radius. The caller sets focus,
 * within and tolerance. */
void rim_gather(Rim *rim, const Core *mover, const Core *wall);

/* The point of the stretch from which its normal leads through the zero move, if there is one. */
bool rim_foot(const Rim *rim, const RimStretch *stretch, RimPoint *out);

/* Where two stretches cross: 0, 1 or 2 points. Each normal is the mean of the two there. */
int rim_crossings(const Rim *rim, const RimStretch *a, const RimStretch *b, RimPoint out[2]);

#endif
