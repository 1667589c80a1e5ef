/* The exact answers to a user's questions. Each is that of a loop over every shape. */
#ifndef GRAZE_WORLD_QUERY_H
#define GRAZE_WORLD_QUERY_H

#include "world/cast_hit.h"
#include "world/search.h"

/* All zero is every shape. */
typedef struct {
    const Mask *mask;
    const Body *self;        /* or NULL: the shapes of its body are left out */
    const uint64_t *ignored; /* ids in order: these shapes, and all that are attached to them */
    size_t ignored_count;
    bool solid;    /* leaves out sensors, and one-way shapes unless they are met from above */
    double margin; /* the query takes in all that lies this near to it */
} QueryOptions;

/* The caller's buffers, which hold the results. */
typedef struct {
    BodyList bodies;
    CastHits hits;
    ARRAY(uint64_t) keys;
} QueryScratch;

void query_scratch_clear(QueryScratch *scratch, Memory *memory);

static inline Among query_among(const QueryOptions *options)
{
    return (Among){options->mask, options->solid ? SOLID_SETS : ALL_SETS};
}

/* Whether the shape or its body is among `ignored`. */
bool query_lists(const QueryOptions *options, const Body *shape);

/* For a shape that a search of query_among has found. */
static inline bool query_ignores(const QueryOptions *options, const Body *shape)
{
    return (options->self && body_owner(shape) == body_owner(options->self)) ||
           (options->ignored_count > 0 && query_lists(options, shape));
}

/* Room for a shape with a margin. */
typedef struct {
    Shape shape;
    union {
        SegmentStorage segment;
        double room[96];
    };
} GrownShape;

/* All that lies within `margin` of the shape. */
const Shape *shape_grown(const Shape *shape, double margin, GrownShape *storage);

/* These set scratch->bodies, in the order of id. */

bool world_overlapping(World *world, const Shape *shape, const QueryOptions *options,
                       QueryScratch *scratch);
bool world_containing(World *world, Vec point, const QueryOptions *options, QueryScratch *scratch);

/* Those that are no further from the shape than `tolerance`. */
bool world_touching(World *world, const Shape *shape, double tolerance, const QueryOptions *options,
                    QueryScratch *scratch);

/* raycast.c. The first hit has no id or body if there is none, and a tie goes to the lesser id. The
 * others set scratch->hits, in order. Without a margin, a hit has the bits of shape_raycast or
 * shape_sweep. */

bool world_raycast(World *world, Vec from, Vec to, const QueryOptions *options,
                   QueryScratch *scratch, RayHit *first);
bool world_raycast_all(World *world, Vec from, Vec to, const QueryOptions *options,
                       QueryScratch *scratch);

bool world_shape_cast(World *world, const Shape *shape, Vec delta, const QueryOptions *options,
                      CastHit *first);
bool world_shape_cast_all(World *world, const Shape *shape, Vec delta, const QueryOptions *options,
                          QueryScratch *scratch);

/* nearest.c. These take no notice of the margin. */

typedef struct {
    Body *body;         /* NULL if there is none */
    DistanceResult gap; /* from the point to the body */
} Nearest;

/* A tie goes to the lesser id. */
bool world_nearest(World *world, Vec point, const QueryOptions *options, QueryScratch *scratch,
                   Nearest *nearest);

/* Sets scratch->hits to the next shapes that are further than `passed`, in order, with their
 * distances for times: all up to some distance, and none only if there are none. */
bool world_nearest_beyond(World *world, Vec point, double passed, const QueryOptions *options,
                          QueryScratch *scratch);

/* For the files of the queries: whether `shape` is over a one-way one, and no deeper in it than
 * `tolerance`. */
bool shape_is_above(const Shape *shape, const Shape *platform, double tolerance);

#endif
