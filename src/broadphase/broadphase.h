/* Boxes and ids in, candidates out. Ids are small numbers that index its arrays. It has:
 *
 *   a grid           for searches by box, along a line and by ray; brought up to date lazily
 *   sweep-and-prune  for all the pairs among boxes that all move, and for a linear scan of them
 *   a BVH            for a pass that wants a tree of its own for one step
 *
 * A function that returns false has run out of memory. */
#ifndef GRAZE_BROADPHASE_BROADPHASE_H
#define GRAZE_BROADPHASE_BROADPHASE_H

#include "broadphase/bvh.h"
#include "broadphase/grid.h"
#include "broadphase/sap.h"
#include "geom/collide.h"

typedef struct {
    Grid grid;
    Sap sap;
} Broadphase;

/* The searches of the grid, which must be up to date within the scope. */

/* Sets grid->candidates to the boxes that touch `area`. */
void grid_query_box(Grid *grid, Memory *memory, Scope scope, Box area);

/* Visits the boxes that `box` touches as it moves by `delta`, roughly nearest first, and perhaps
 * some that it misses by a rounding error. */
void grid_query_swept(Grid *grid, Memory *memory, Scope scope, Box box, Vec delta, IdVisitor visit,
                      void *context);

typedef struct {
    uint32_t id; /* NO_ID for a miss, with t = 1 */
    Impact impact;
} RayHit;

typedef struct {
    /* The exact test, which may also refuse an id. */
    bool (*test)(void *context, uint32_t id, Impact *out);
    void *context;
    bool refuses; /* if not, an entry that is its own box needs no test */
} RayQuery;

/* A tie goes to the lesser id. */
void grid_raycast(Grid *grid, Memory *memory, Scope scope, Vec from, Vec to, const RayQuery *query,
                  RayHit *out);

/* Sets `out` to the ids from `first` up to `end` that may touch `area`, by their proxies and these
 * positions, and returns how many. If `line` is not NULL, it leaves out those that lie clear of the
 * line through its two points. `out` has room for one more than the ids that are looked at. */
size_t sap_scan(const Sap *sap, const Vec *positions, uint32_t first, uint32_t end, Box area,
                const Vec *line, uint32_t *out);

#endif
