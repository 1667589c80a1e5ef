/* The polygon that can be seen from a point. */
#ifndef GRAZE_NAV_VISIBILITY_H
#define GRAZE_NAV_VISIBILITY_H

#include "nav/envelope.h"
#include "world/query.h"

/* Curves are drawn to this part of the radius of sight. */
#define SIGHT_TOLERANCE 0.001

/* Nothing is seen within a lesser radius. */
#define LEAST_SIGHT 0x1p-200

typedef struct {
    Vec eye;
    double radius;
    double margin; /* by which shapes are grown */
    bool solid;    /* one-way shapes hide only what is seen through their tops */
} Sight;

enum { SIGHT_RINGS = 7 };

typedef struct {
    Box bounds;
    const Body *body;
    uint32_t next; /* in the same ring, plus 1 */
} Occluder;

/* All zero is a new one. */
typedef struct {
    Envelope quarters[4];
    ARRAY(Occluder) shapes;
    uint32_t rings[SIGHT_RINGS]; /* the first shape in each, from the eye outwards, plus 1 */
    ARRAY(uint64_t) order;
    ARRAY(Vec) outline;
    uint64_t casts; /* so far */
} SightScratch;

void sight_scratch_clear(SightScratch *scratch, Memory *memory);

/* These are false if memory ran out. */

/* Sets `found` to the shapes that may hide something, in no promised order. */
bool sight_find_shapes(const Sight *sight, World *world, const QueryOptions *options,
                       BodyList *found);

/* Sets scratch->outline to that of a simple polygon; or to nothing, if the eye is inside a shape.
 */
bool sight_outline(Sight sight, const BodyList *shapes, SightScratch *scratch, Memory *memory);

#endif
