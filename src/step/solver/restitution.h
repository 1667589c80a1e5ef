/* Restitution. Blows are dealt one pair at a time, each at its own moment within a substep, and
 * before the contacts are solved together: so a blow runs down a row of balls. */
#ifndef GRAZE_STEP_SOLVER_RESTITUTION_H
#define GRAZE_STEP_SOLVER_RESTITUTION_H

#include "step/solver/contact_solver.h"

typedef struct {
    Batch *batch;
    uint32_t a, b; /* rows */
    uint8_t lane, points;
    float restitution;
    float least_speed; /* a slower blow does not bounce, so that a body can come to rest */
    float speed;       /* of its first blow; 0 until then */
    Quad places[2];    /* the poses of a and b at that blow */
} Bouncer;

/* True if any bounced: the poses have then changed. It keeps notes in the rows of masses. */
bool bounce_all(const Substep *substep, Bouncer *bouncers, size_t count);

#endif
