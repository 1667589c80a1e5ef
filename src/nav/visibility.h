/* The polygon that can be seen from a point. */
#ifndef GRAZE_NAV_VISIBILITY_H
#define GRAZE_NAV_VISIBILITY_H

#include "nav/envelope.h"
#include "nav/occluders.h"

/* Curves are drawn to this part of the radius of sight. */
#define SIGHT_TOLERANCE 0.001

/* Nothing is seen within a lesser radius. */
#define LEAST_SIGHT 0x1p-200

typedef struct {
    Vec eye;
    double radius;
    /* Shapes are grown by its margin. With `solid`, one-way shapes hide only what is seen through
     * their tops. */
    Selection selection;
} Sight;

/* All zero is a new one. */
typedef struct {
    Envelope quarters[4];
    Occluders occluders;
    ARRAY(Vec) outline;
    uint64_t casts; /* so far */
} SightScratch;

void sight_scratch_clear(SightScratch *scratch, Memory *memory);

/* These are false if memory ran out. */

/* Sets `found` to the shapes that may hide something, in no promised order. */
bool sight_find_shapes(const Sight *sight, World *world, BodyList *found);

/* Sets scratch->outline to that of a simple polygon; or to nothing, if the eye is inside a shape.
 */
bool sight_outline(Sight sight, World *world, SightScratch *scratch);

#endif
