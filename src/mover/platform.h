/* What the parts of a push share. */
#ifndef GRAZE_MOVER_PLATFORM_H
#define GRAZE_MOVER_PLATFORM_H

#include "mover/mover.h"

/* The mark of a body that stands in the way of a load, and so is a wall. Other marks are the number
 * of a load plus 1. */
#define PINNED UINT32_MAX

typedef struct {
    World *world;
    Movement *movement;
    Body *platform;
    const Mask *loose;
    size_t first_hit; /* those before are of earlier stages */
    bool slack;       /* loads overshoot a little */
    bool failed;
} Push;

/* How far a load overshoots on a second try, until it is seated. In a tight stack, one that
 * rounding has left a hair inside the platform has no other room to get out. */
static inline double push_overshoot(const Push *push, const Load *load)
{
    return push->slack ? 4 * tolerance_of(&load->body->shape).depth : 0;
}

/* The load that counts for a body, or NULL. */
static inline Load *load_of(const Movement *movement, const Body *body)
{
    uint32_t mark = movement->marks.items[body->slot];
    return mark && mark != PINNED ? &movement->loads.items[mark - 1] : NULL;
}

/* Whether `body`, moving by `motion` from `from`, strikes the load where that started. */
bool strikes_load(const Push *push, Body *body, Vec from, Vec motion, const Load *load,
                  Strike *out);

/* Begins a mover for a load, which takes no notice of the platform. */
void load_begin(Push *push, const Load *load, Mover *mover);

/* Takes the mover as near to the end of the load's shift as it can go, or to `extra` further from
 * its pusher. */
void load_keep_ahead(const Load *load, double extra, Mover *mover);

/* Adds to the platform's load all that it carries or shoves, and marks the bodies. Moves nothing.
 */
void choose_loads(Push *push);

#endif
