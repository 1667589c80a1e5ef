/* What the parts of a push share. */
#ifndef GRAZE_MOVER_PUSH_H
#define GRAZE_MOVER_PUSH_H

#include "base/queue.h"
#include "mover/mover.h"

/* A body that a push moves. */
typedef struct Rider {
    Body *body;
    struct Rider *waiter; /* the rider that is to move once this one is out of its way */
    size_t pusher;        /* the rider that carries or shoves it; the platform is rider 0 */
    Vec start;
    Vec normal;           /* out of the pusher */
    Vec shift;            /* the move that it is to make */
    Vec passed_on;        /* what walls leave of that, for its own riders */
    double share;         /* how much of the platform's move reaches it */
    double sinking_depth; /* if it is dynamic and has sunk into something, else 0 */
    bool begun, crushed;
    bool pressed; /* the platform has overtaken it, or a crushed rider leans on it */
} Rider;

/* In `chosen`: a body that stands in the way of a rider, and so is a wall. */
#define PINNED UINT32_MAX

typedef struct {
    ARRAY(Rider) riders;
    IdList chosen; /* by slot: the number of its rider plus 1; all zero between calls */
    IdList order;  /* the numbers of the riders that move, those in front first */
    Queue queue;   /* of riders that may yet be chosen */
    BodyList found, crushed;
    CastHits met;
    IdList links; /* for drop_repeated_hits */
} PushScratch;

typedef struct {
    World *world;
    PushScratch *scratch;
    MoverScratch *mover_scratch;
    HitList *hits;
    Body *platform;
    Vec up;
    const Mask *loose;
    const FilterResults *filter; /* of the platform, or NULL */
    StrainFunction *strain;      /* or NULL */
    Vec stride;                  /* of a character */
    bool by_character; /* the platform is one: it carries nothing, and waits where it stands */
    size_t first_hit;  /* those before are of earlier stages */
    bool leaves_dynamic;
    bool slack; /* riders overshoot a little */
    bool failed;
} Push;

/* Gives the push its world and its scratch. False if memory ran out. */
bool push_begin(Push *push, World *world);

/* Forgets which riders were chosen. */
void push_end(Push *push);

/* Keeps the first hit of each pair. */
bool drop_repeated_hits(Push *push);

/* How far a rider overshoots on a second try, until it is seated. In a tight stack, one that
 * rounding has left a hair inside the platform has no other room to get out. */
static inline double push_overshoot(const Push *push, const Rider *rider)
{
    return push->slack ? 4 * tolerance_of(SHAPE_OF(rider->body)).depth : 0;
}

/* The rider that counts for a body, or NULL. */
static inline Rider *rider_of(const PushScratch *scratch, const Body *shape)
{
    uint32_t number = scratch->chosen.items[body_owner(shape)->slot];
    return number && number != PINNED ? &scratch->riders.items[number - 1] : NULL;
}

#endif
