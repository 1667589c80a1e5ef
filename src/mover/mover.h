/* One body on its way, and the steps that move, walk, push and step are made of. Nothing in the
 * world changes before mover_commit. */
#ifndef GRAZE_MOVER_MOVER_H
#define GRAZE_MOVER_MOVER_H

#include "geom/collide.h"
#include "mover/movement.h"
#include "mover/shape_cast.h"
#include "mover/sinking.h"
#include "mover/slide_state.h"
#include "world/cast_hit.h"
#include "world/search.h"

/* In tolerances: how far below its feet a body still feels the ground. */
#define MOVER_FEEL 16

#define USUAL_UP ((Vec){0, -1})

/* A world has one, so there is one mover at a time. */
typedef struct {
    World *world;
    HitList hits;
    BodyList near; /* what the mover may meet: see mover_look */
    CastHits crossed, planks;
} MoverScratch;

extern const PartType mover_part;

/* NULL if memory ran out. */
static inline MoverScratch *mover_scratch(World *world)
{
    MoverScratch *scratch = world->parts[PART_MOVER].state;
    if (!scratch && (scratch = world_part(world, &mover_part)))
        scratch->world = world;
    return scratch;
}

typedef struct {
    World *world;
    MoverScratch *scratch;
    Body *body;
    Shape shape; /* of the body, where it set out */
    Vec position;
    Tolerance tolerance;
    Response response;
    const FilterResults *filter; /* or NULL */
    const uint32_t
        *set_aside; /* by slot, or NULL: bodies that are not 0 here are left to the caller */
    bool (*ignores)(const void *context, const Body *other); /* or NULL */
    const void *context;
    Box covered;          /* `near` has all that the body meets in here */
    Vec up;               /* the side from which a one-way body holds it */
    double ground_upward; /* of a character, else 0: the cosine of the steepest ground */
    bool compound;        /* the shapes that are attached to the body go with it */
    bool unfiltered;      /* `near` serves several shapes, so no mask has been applied to it */
    bool lists_unknown;   /* it lists as hits all that are near, and new to the filter */
    bool drops;           /* one-way bodies do not hold it */
    bool stuck;           /* it overlaps something, and found no way out */
    bool under_way;       /* what it overlapped at the start has been listed */
    bool failed;          /* memory ran out */
} Mover;

/* A straight part of a move. */
typedef struct {
    Vec end;     /* free, if the start was */
    double t;    /* the part of the motion that was made */
    Body *other; /* what cut it short, or NULL */
    Body *shape; /* the one of the body's shapes that met that */
    Vec normal;
    bool crosses; /* it may pass through something that is to be listed */
} SweepSegment;

/* Starts where the body is. The move will keep within about `reach` of there. */
void mover_begin(Mover *mover, MoverScratch *scratch, Body *body, double reach);

/* A mover for just one shape of a compound body. If it searches, call mover_rejoin after. */
Mover mover_of_shape(const Mover *mover, Body *shape);

static inline void mover_rejoin(Mover *mover, const Mover *single)
{
    mover->covered = single->covered;
    mover->failed = single->failed;
}

/* Goes through the shapes that move:  for (Body *s = mover->body; s; s = mover_next_shape(...)) */
static inline Body *mover_next_shape(const Mover *mover, const Body *shape)
{
    return mover->compound ? shape->next_shape : NULL;
}

/* Members of a crowd do not block each other. */
static inline Among mover_among(const Body *body, const Mask *mask)
{
    return (Among){mask, body_type(body) == TYPE_CROWD ? ALL_SETS & ~(1U << SET_CROWD) : ALL_SETS};
}

static inline const Mask *mover_mask(const Mover *mover)
{
    return mover->unfiltered ? NULL : mover->body->mask;
}

/* For a short move it pays to find all that is near at once. A long one looks along each segment.
 */
static inline bool is_short_move(Box bounds, double reach)
{
    return reach <= box_span(bounds) + 8;
}

/* Call when a search has set `near` to all within mover_mask that touches `covered`. */
void mover_take_near(Mover *mover, Box covered);

void mover_search(Mover *mover, Box area);

/* Sets `near` to the bodies that it meets, at least all those that touch `area`. */
static inline void mover_look(Mover *mover, Box area)
{
    if (!box_within(area, mover->covered))
        mover_search(mover, area);
}

/* The same for all within `reach` of `bounds`, if that is a short move. */
static inline void mover_look_round(Mover *mover, Box bounds, double reach)
{
    if (is_short_move(bounds, reach))
        mover_look(mover, box_grow(bounds, reach));
}

/* The same for a box that moves. */
void mover_look_along(Mover *mover, Box box, Vec delta);

static inline bool response_blocks(int response)
{
    return response < RESPONSE_CROSS;
}

static inline int mover_response_of(const Mover *mover, const Body *shape, const Body *other)
{
    if ((mover->ignores && mover->ignores(mover->context, other)) ||
        (mover->set_aside && mover->set_aside[body_owner(other)->slot]) ||
        (mover->unfiltered && !bodies_meet(shape, other)))
        return FILTER_IGNORE;
    int response = mover->filter ? filter_results_find(mover->filter, other) : (int)mover->response;
    /* A bullet that is on its way through a crowd member does not shove it. */
    bool passes = other->response == RESPONSE_CROSS && mover->body->type == TYPE_CROWD;
    return response_blocks(response) && (other->sensor || shape->sensor || passes) ? RESPONSE_CROSS
                                                                                   : response;
}

static inline int mover_response(const Mover *mover, const Body *other)
{
    return mover_response_of(mover, mover->body, other);
}

/* A dynamic body that cannot get out of what it has sunk into may sink as far into the next. */
static inline double mover_sinking_depth(const Mover *mover)
{
    return mover->stuck ? sinking_depth(mover->body) : 0;
}

/* The body as it would be at `position`, with its skin on. */
static inline Shape mover_shape(const Mover *mover, Vec position)
{
    return shape_with_skin(shape_at(&mover->shape, position), mover->tolerance.skin);
}

/* Round all the shapes that move. */
static inline __attribute__((always_inline)) Box mover_bounds(const Mover *mover, Vec position)
{
    if (mover->compound)
        return box_grow(compound_bounds(mover->body, position),
                        4 * max_of(mover->tolerance.depth, USUAL_DEPTH));
    Shape shape = mover_shape(mover, position);
    return shape_bounds(&shape);
}

static inline void body_place(Body *body, Vec position)
{
    if (!vec_equal(position, body_position(body)))
        body_set_position(body, position);
}

/* Whether a push that is told which layers are loose may move the body. */
static inline bool is_loose_on(const Body *body, const Mask *layers)
{
    return !body_is_fixed(body) && mask_has(layers, body_owner(body)->layer);
}

/* Lists a hit between one of the body's shapes and another. */
void mover_record(Mover *mover, Body *shape, Body *other, double t, Vec normal, int response);

/* Goes to the end of a segment, and lists what it crosses. The segment began at the time `since`,
 * and with nothing in its way would have ended at 1. Returns the time at its end. */
double mover_follow(Mover *mover, const SweepSegment *segment, double since);

/* Puts the body at the mover's position, and notes the listed hits as events. */
bool mover_commit(Mover *mover);

/* Notes the listed hits as events, once their bodies are in place. */
bool mover_note_hits(MoverScratch *scratch);

/* sweep_segment.c */

/* shape_cast, with the rules for one-way bodies and for a mover that is stuck. `obstacle` is the
 * shape of `other`, wherever the caller takes it to be. */
bool mover_cast(const Mover *mover, const Shape *shape, Vec delta, const Body *other,
                const Shape *obstacle, CastOutput *out);

/* True if nothing blocks the way but what the body overlaps at `from`. */
bool mover_has_way(Mover *mover, Vec from, Vec delta);

SweepSegment mover_plan(Mover *mover, Vec from, Vec delta);

/* depenetration.c */

/* The one of its shapes that `other` blocks and overlaps most deeply at `position`, or NULL. */
Body *mover_held_by(const Mover *mover, Vec position, const Body *other, Contact *out);

/* What it would overlap most deeply at `position`, or NULL. */
Body *mover_deepest(Mover *mover, Vec position, Contact *out);

/* True if the body itself, without its skin, overlaps nothing that blocks it. */
bool mover_is_free(Mover *mover);

/* True if a nudge would take a very thin body through a line, being longer than it is thick. */
bool mover_crosses_line(Mover *mover, Vec from, Vec to);

/* Pushes a position out of what it overlaps, by no more than `limit`. False leaves it as it was. */
bool mover_push_out(Mover *mover, Vec *position, double limit);

/* The same, for overlaps within the tolerance. */
bool mover_depenetrate(Mover *mover, Vec *position);

/* separate.c */

/* For the start of a move: takes the mover out of what it overlaps, or marks it stuck. Returns what
 * is left of `delta`, of which the way out may have been a part. */
Vec mover_recover(Mover *mover, Vec delta);

#endif
