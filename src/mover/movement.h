/* Moves bodies among one another. A body that starts free ends free, by the exact shape_overlaps,
 * passes through nothing at any speed, and does not catch on the seam between two tiles.
 * A function that returns false has run out of memory. */
#ifndef GRAZE_MOVER_MOVEMENT_H
#define GRAZE_MOVER_MOVEMENT_H

#include "world/world.h"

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
    Body *shape; /* the one of the body's shapes that met it */
    double t;    /* the part of the whole move that was used up */
    Vec normal;  /* out of `other` */
    int response;
    Vec position, other_position; /* of `body` and `other` then */
    double speed;                 /* at which their velocities closed */
} Hit;

typedef ARRAY(Hit) HitList;

/* Those of the last move, walk, push or step, which must have succeeded, in the order of time. */
const HitList *world_hits(const World *world);

/* Finds where a move would end, and lists its hits. Without `filter` the body's response holds.
 * The body need not be in the world. */
bool world_plan_move(World *world, Body *body, Vec delta, const FilterResults *filter, Vec *end);

/* Makes the move that was just planned, and notes its events. */
bool world_commit_move(World *world, Body *body, Vec end);

/* How far a body lies beyond what its joints allow, along a direction of unit length. */
typedef double StrainFunction(const Body *body, Vec direction);

typedef struct {
    double max_slope;   /* radians, below a quarter turn */
    double step_height; /* the highest ledge that it walks on to */
    double snap;        /* how far it follows the ground down; below 0, as far as slopes require */
    bool drop;          /* it falls through one-way bodies */
    double corner;      /* how far it slips aside, round a corner that it clips */
    Vec up;             /* of unit length, or zero for towards -y */
    const Mask *push_layers;     /* those that it shoves, or NULL for none */
    const FilterResults *filter; /* or NULL */
    StrainFunction *strain;      /* or NULL */
} WalkOptions;

typedef struct {
    Body *ground, *wall, *ceiling, *pushed; /* or NULL */
    Vec ground_normal;
} GroundState;

/* If the filter has yet to judge some bodies, lists them as hits and moves nothing. */
bool world_walk(World *world, Body *body, Vec delta, const WalkOptions *options, GroundState *out);

typedef struct {
    const Mask *loose;   /* the layers that it may move; if NULL, each body's type decides */
    bool leaves_dynamic; /* dynamic bodies are the solver's to move */
} PushOptions;

/* Moves a platform the whole way, with the bodies that ride on it or stand in its way. */
bool world_push(World *world, Body *platform, Vec delta, const PushOptions *options);

/* Those that the last push, which must have succeeded, left nowhere to go, in the order of id. */
const BodyList *world_crushed(const World *world);

/* A shape that has been moved against another is no further from it than this. */
double resting_distance(const Shape *shape);

/* Moves a body out of all that blocks it, by the shortest way found within `limit`. */
bool world_separate(World *world, Body *body, double limit, bool *freed);

#endif
