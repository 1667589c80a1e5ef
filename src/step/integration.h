/* Free flight: the motion, in a step, of the bodies that nothing blocks. */
#ifndef GRAZE_STEP_INTEGRATION_H
#define GRAZE_STEP_INTEGRATION_H

#include "world/world.h"

static inline bool body_flies(const Body *body)
{
    return body->response == RESPONSE_CROSS || body->sensor;
}

static inline Vec flight_from(Vec start, Vec velocity, double dt)
{
    Vec end = vec_add(start, vec_scale(velocity, dt));
    return __builtin_expect(vec_magnitude(end) <= SHAPE_LIMIT, 1) ? end : start;
}

/* Where a body that flies stands after the step. */
static inline Vec flight_end(const Body *body, double dt)
{
    return flight_from(shape_position(&body->shape), body->velocity, dt);
}

/* Call before the flight. Notes the bodies that will overlap on the way, so that an event is not
 * lost when they have parted again by the end. A flight that may cross a moving solid body
 * is added to movement.flights, and its crossings to movement.hits, for world_respond to finish. */
bool flight_note_crossings(World *world, double dt);

#endif
