/* What the parts of a push share. */
#ifndef GRAZE_MOVER_PUSH_H
#define GRAZE_MOVER_PUSH_H

#include "mover/mover.h"

/* The mark of a body that stands in the way of a rider, and so is a wall. Other marks are the
 * number of a rider plus 1. */
#define PINNED UINT32_MAX

typedef struct {
    World *world;
    Movement *movement;
    Body *platform;
    Vec up;
    const Mask *loose;
    const FilterResults *filter; /* of the platform, or NULL */
    bool by_character; /* the platform is one: it carries nothing, and waits where it stands */
    size_t first_hit;  /* those before are of earlier stages */
    bool slack;        /* riders overshoot a little */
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

#endif
