/* A shape with what a world needs to know of it. The caller owns a body, and keeps it at one
 * address for as long as it is in a world. */
#ifndef GRAZE_WORLD_BODY_H
#define GRAZE_WORLD_BODY_H

#include "geom/shape.h"
#include "world/layers.h"

typedef struct World World;

typedef enum { RESPONSE_SLIDE, RESPONSE_STOP, RESPONSE_BOUNCE, RESPONSE_CROSS } Response;

enum { RESPONSE_COUNT = RESPONSE_CROSS + 1 };

/* What a body has shown itself to be; the last in this list counts. Snapshots store the numbers. */
typedef enum {
    ROLE_NONE,
    ROLE_CARGO, /* a push has moved it */
    ROLE_FIRM,  /* a platform, or the wall of a crush */
    ROLE_MOVER  /* it has moved by itself */
} Role;

typedef struct {
    World *world;     /* NULL while in none */
    const Mask *mask; /* the layers that it meets; must outlive the body */
    uint32_t layer;
    uint32_t slot;    /* its place in the world: in the order of id, but renumbered by packing */
    uint64_t id : 56; /* counts from 1 in the order of adding; 0 before the first */
    unsigned response : 2; /* a Response */
    unsigned role : 2;     /* a Role */
    bool sensor : 1;
    bool one_way : 1;
    bool fixed : 1;     /* no platform carries or shoves it */
    bool may_coast : 1; /* see body_catch_up */
    Vec velocity;
    Shape shape;
} Body;

/* Gives the defaults to all but the shape. */
static inline void body_init(Body *body)
{
    *body = (Body){.shape = body->shape};
}

/* For a body that is in no world: takes all from `from` but its shape, world, id and role. */
static inline void body_copy_fields(Body *to, const Body *from)
{
    Shape shape = to->shape;
    *to = *from;
    to->world = NULL;
    to->id = 0;
    to->role = ROLE_NONE;
    to->may_coast = false;
    to->shape = shape;
}

static inline void body_take_role(Body *body, Role role)
{
    if (body->role < role)
        body->role = role;
}

void body_catch_up_now(Body *body);

/* A step may leave the position of a body in free flight behind. Call this, or world_catch_up,
 * before its shape is read or written. Bodies that a search finds have caught up already. */
static inline void body_catch_up(Body *body)
{
    if (body->may_coast)
        body_catch_up_now(body);
}

/* GCC drops a call to a function that only prefetches, unless it is inlined early. */
#define PREFETCHER static inline __attribute__((always_inline))

/* Asks for a body ahead of its use. It may be NULL. */
PREFETCHER void body_prefetch(const Body *body)
{
    if (!body)
        return;
    __builtin_prefetch(&body->world);
    __builtin_prefetch(&body->velocity.y);
    __builtin_prefetch(&body->shape.kind);
}

static inline bool body_is_moving(const Body *body)
{
    return body->velocity.x != 0 || body->velocity.y != 0;
}

/* Two bodies meet if the mask of each has the layer of the other. */
static inline bool bodies_meet(const Body *a, const Body *b)
{
    return mask_has(a->mask, b->layer) && mask_has(b->mask, a->layer);
}

#endif
