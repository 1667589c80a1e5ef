/* Moves bodies among one another. A body that starts free ends free, by the exact shape_overlaps,
 * passes through nothing at any speed, and does not catch on the seam between two tiles.
 * A function that returns false has run out of memory. */
#ifndef GRAZE_MOVER_MOVEMENT_H
#define GRAZE_MOVER_MOVEMENT_H

#include "base/memory.h"
#include "base/queue.h"
#include "broadphase/bvh.h"
#include "world/body.h"
#include "world/cast_hits.h"

/* A response is a Response, or one of these. */
enum { FILTER_IGNORE = RESPONSE_COUNT, FILTER_UNKNOWN };

typedef struct {
    uint64_t id;
    int response;
} FilterResult;

/* What a filter has said so far, in the order of id. A move passes through any other body and
 * lists it as FILTER_UNKNOWN, so that the caller can ask about it and plan the move again. */
typedef struct {
    const FilterResult *items;
    size_t count;
} FilterResults;

int filter_results_find(const FilterResults *filter, const Body *other);

typedef struct {
    Body *body, *other;
    double t;   /* the part of the whole move that was used up */
    Vec normal; /* out of `other` */
    int response;
    Vec position; /* of `body` then, in a move */
} Hit;

/* A body that a push moves. */
typedef struct Rider {
    Body *body;
    struct Rider *waiter; /* the rider that is to move once this one is out of its way */
    size_t pusher;        /* the rider that carries or shoves it; the platform is rider 0 */
    Vec start;
    Vec normal;    /* out of the pusher */
    Vec shift;     /* the move that it is to make */
    Vec passed_on; /* what walls leave of that, for its own riders */
    double share;  /* how much of the platform's move reaches it */
    bool begun, crushed;
    bool pressed; /* the platform has overtaken it, or a crushed rider leans on it */
} Rider;

typedef struct Journey Journey;
typedef struct Stretch Stretch;
typedef ARRAY(Stretch) Stretches;

/* A world's buffers for movement. Each call overwrites them. */
typedef struct {
    ARRAY(Hit) hits; /* of the last move, in order of time */
    ARRAY(Body *) near;
    Sightings sorted;
    ARRAY(uint32_t) marks; /* by slot; all zero between calls */
    ARRAY(Rider) riders;
    ARRAY(Journey) journeys;
    Alarms alarms;
    ARRAY(uint32_t) pending;
    BoxTree tree;
    Stretches flights;   /* of a step: those that may cross a solid body on its way */
    Stretches stretches; /* of the solid bodies, if there are such flights */
} Movement;

void movement_clear(Movement *movement, Memory *memory);

/* Finds where a move would end, and lists its hits. Without `filter` the body's response holds. */
bool world_plan_move(World *world, Body *body, Vec delta, const FilterResults *filter, Vec *end);

/* Makes the move that was just planned, and notes its events. */
bool world_commit_move(World *world, Body *body, Vec end);

typedef struct {
    double max_slope;   /* radians, below a quarter turn */
    double step_height; /* the highest ledge that it walks on to */
    double snap;        /* how far it follows the ground down; below 0, as far as slopes require */
    bool drop;          /* it falls through one-way bodies */
    double corner;      /* how far it slips aside, round a corner that it clips */
    Vec up;             /* of unit length, or zero for towards -y */
    const Mask *push_layers;     /* those that it shoves, or NULL for none */
    const FilterResults *filter; /* or NULL */
} WalkOptions;

typedef struct {
    Body *ground, *wall, *ceiling, *pushed; /* or NULL */
    Vec ground_normal;
} GroundState;

/* If the filter has yet to judge some bodies, lists them as hits and moves nothing. */
bool world_walk(World *world, Body *body, Vec delta, const WalkOptions *options, GroundState *out);

/* Moves a platform the whole way, with the bodies that ride on it or stand in its way. Lists in
 * `sorted`, by id, those that had nowhere to go. If `loose` is given, only bodies on its layers
 * are moved; if not, legacy.h decides. */
bool world_push(World *world, Body *platform, Vec delta, const Mask *loose);

/* Moves a body out of all that blocks it, by the shortest way found within `limit`. */
bool world_separate(World *world, Body *body, double limit, bool *freed);

#endif
