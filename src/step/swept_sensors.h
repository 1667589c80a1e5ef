/* Finds what passes through what in a step, so that an "enter" is not lost when the two have parted
 * again by the end. A path is compared with the shapes that the index has near it. Where that does
 * not say where they go, the paths of both are kept, and compared when the step is over. */
#ifndef GRAZE_STEP_SWEPT_SENSORS_H
#define GRAZE_STEP_SWEPT_SENSORS_H

#include "mover/mover.h"

/* A straight part of a shape's way. */
typedef struct {
    Body *shape;
    Vec start, delta;
    double since, until; /* parts of the step */
    Vec shove;           /* how far the body was put aside before it set out */
    bool under_way;      /* an earlier part has led here */
} Path;

typedef ARRAY(Path) Paths;

typedef struct {
    Paths crossers; /* of shapes that may pass through a solid body on its way */
    Paths solid;    /* of the shapes of the solid bodies, if there are such */
    HitList hits;   /* the crossings that wait for those */
    BodyList near;
    CastHits crossed;
    Bvh tree;
    ARRAY(uint64_t) keys;
} SweptSensors;

void swept_sensors_clear(SweptSensors *swept, Memory *memory);

/* Call before anything moves. Notes what the non-solid bodies will cross. */
bool sweep_non_solid_bodies(SweptSensors *swept, World *world, double dt);

/* Takes a part of the way of a solid body. If `near_sensors`, adds to `hits` the shapes that it
 * crosses and that stand still. */
bool sweep_solid_body(SweptSensors *swept, World *world, const Path *path, bool near_sensors,
                      HitList *hits);

/* Adds the crossings between the paths that were kept, and puts all in the order of time. */
bool sweep_kept_paths(SweptSensors *swept, World *world, HitList *hits);

#endif
