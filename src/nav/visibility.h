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

/* All zero is a new one. */
typedef struct {
    Envelope quarters[4];
    ARRAY(uint64_t) order;
    ARRAY(Vec) outline;
    uint64_t casts; /* so far */
} SightScratch;

void sight_scratch_clear(SightScratch *scratch, Memory *memory);

/* Sets found->bodies to the shapes that may hide something, in the order of id. False if memory ran
 * out. */
bool sight_find_shapes(const Sight *sight, World *world, const QueryOptions *options,
                       QueryScratch *found);

/* Moves an eye that lies on the edge of a shape a hair away from it. False if it is inside one. */
bool sight_clear_eye(Sight *sight, const BodyList *shapes);

/* Finds what hides what. False if memory ran out. */
bool sight_cast(const Sight *sight, const BodyList *shapes, SightScratch *scratch, Memory *memory);

/* After that, sets scratch->outline, clockwise. Rays and shadows that are narrower than `sliver`
 * radians are left out. False if memory ran out. */
bool sight_outline(const Sight *sight, double sliver, SightScratch *scratch, Memory *memory);

#endif
