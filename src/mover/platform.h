/* What the parts of a push share. */
#ifndef GRAZE_MOVER_PLATFORM_H
#define GRAZE_MOVER_PLATFORM_H

#include "mover/mover.h"

/* The mark of a body that stands in the way of a rider, and so is a wall. Other marks are the
 * number of a rider plus 1. */
#define PINNED UINT32_MAX

typedef struct {
    World *world;
    Movement *movement;
    Body *platform;
    const Mask *loose;
    size_t first_hit; /* those before are of earlier stages */
    bool slack;       /* riders overshoot a little */
    bool failed;
} Push;

/* How far a rider overshoots on a second try, until it is seated. In a tight stack, one that
 * rounding has left a hair inside the platform has no other room to get out. */
static inline double push_overshoot(const Push *push, const Rider *rider)
{
    return push->slack ? 4 * tolerance_of(&rider->body->shape).depth : 0;
}

/* The rider that counts for a body, or NULL. */
static inline Rider *rider_of(const Movement *movement, const Body *body)
{
    uint32_t mark = movement->marks.items[body->slot];
    return mark && mark != PINNED ? &movement->riders.items[mark - 1] : NULL;
}

/* Whether `body`, moving by `motion` from `from`, hits the rider where that started. */
bool cast_at_rider(const Push *push, Body *body, Vec from, Vec motion, const Rider *rider,
                   CastOutput *out);

/* Begins a mover for a rider, which takes no notice of the platform. */
void rider_begin(Push *push, const Rider *rider, Mover *mover);

/* Takes the mover as near to the end of the rider's shift as it can go, or to `extra` further from
 * its pusher. */
void rider_keep_ahead(const Rider *rider, double extra, Mover *mover);

/* Adds to the platform's rider all that it carries or shoves, and marks the bodies. Moves nothing.
 */
void choose_riders(Push *push);

#endif
