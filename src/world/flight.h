/* Free flight: the motion, in a step, of the bodies whose response is "cross". */
#ifndef GRAZE_WORLD_FLIGHT_H
#define GRAZE_WORLD_FLIGHT_H

#include "world/world.h"

/* Where a body that flies stands after the step. */
static inline Vec flight_end(const Body *body, double dt)
{
    Vec start = shape_position(&body->shape);
    Vec end = vec_add(start, vec_scale(body->velocity, dt));
    return max_of(fabs(end.x), fabs(end.y)) <= SHAPE_LIMIT ? end : start;
}

/* Call before the flight. Notes the bodies that will overlap on the way, so that an event is not
 * lost when they have parted again by the end. */
bool flight_note_crossings(World *world, double dt);

#endif
