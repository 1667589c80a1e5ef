/* Finds the pairs among many bodies that all move. Each body has a mark: its bounds in whole
 * numbers, small enough to sort afresh each time. Marks are dealt into rows, and each row is sorted
 * and swept from left to right. Marks alone settle most pairs of circles and rects; the bodies
 * settle the rest. So the plan decides how long this takes, and never the result. */
#ifndef GRAZE_WORLD_CROWD_H
#define GRAZE_WORLD_CROWD_H

#include "world/body.h"
#include "world/slots.h"

enum {
    MARK_SLOT = (1 << SLOT_BITS) - 1,
    MARK_RECT = 1 << SLOT_BITS,
    MARK_VAGUE = 2 << SLOT_BITS,  /* no circle or rect, or so far off that it has wrapped round */
    MARK_MASKED = 4 << SLOT_BITS, /* it does not meet every layer */
    MARK_ABSENT = 8 << SLOT_BITS, /* removed, too large, or it does not meet its own layer */
};

/* Marks end below this, which leaves larger numbers to end a row with. */
#define MARK_RANGE 0x7f000000

/* Each of the four edges is rounded down. */
typedef struct {
    int32_t x, y;
    uint16_t w, h;
    uint32_t tag; /* the slot and MARK_ flags */
} Mark;

typedef struct {
    Vec origin;
    double scale; /* units of a mark to a unit of the world */
} MarkUnits;

typedef struct {
    MarkUnits units;
    int row_shift;      /* a row is 1 << row_shift units tall */
    uint32_t row_count; /* a power of two; the plane is wrapped on to these */
    int cell_shift;     /* rows are sorted by x >> cell_shift */
    size_t made_for;    /* the number of bodies */
    int uses_left;
} CrowdPlan;

typedef struct {
    CrowdPlan plan;
    ARRAY(Mark) marks; /* by slot; slots from marks.count on are SLOT_UNMARKED */
    ARRAY(Mark) rows;
    ARRAY(uint32_t) row_ends;
    ARRAY(Mark) sorted;    /* one row */
    ARRAY(int32_t) edges;  /* its left, top and bottom edges, as three arrays */
    ARRAY(uint32_t) tally; /* for sorting it */
} Crowd;

void crowd_clear(Crowd *crowd, Memory *memory);

/* Gives to pairs_add the pairs of the bodies that fit, and leaves just the others SLOT_UNPAIRED.
 * `social` is the number of slots that are SLOT_SOCIAL. */
bool crowd_find_pairs(World *world, size_t social);

/* Looks at a sample of the bodies now and then. True if the units changed. */
bool crowd_revise_plan(World *world, size_t social);

/* Sorts and sweeps one row, whose marks it may reorder. */
bool crowd_sweep_row(World *world, uint32_t row, Mark *marks, size_t count);

static inline uint32_t plan_row(const CrowdPlan *plan, int32_t y)
{
    return (uint32_t)(y >> plan->row_shift) & (plan->row_count - 1);
}

Mark mark_far_bounds(Box scaled, uint32_t tag);

/* For a body that is SLOT_SOCIAL. */
static inline Mark mark_body(MarkUnits units, const Body *body, uint32_t slot)
{
    Box bounds = shape_bounds(&body->shape);
    Box scaled = {vec_scale(vec_sub(bounds.min, units.origin), units.scale),
                  vec_scale(vec_sub(bounds.max, units.origin), units.scale)};
    uint32_t tag = slot | (body->mask ? MARK_MASKED : 0);
    if (body->shape.kind != SHAPE_CIRCLE)
        tag |= body->shape.kind == SHAPE_RECT ? MARK_RECT : MARK_VAGUE;
    if (min_of(scaled.min.x, scaled.min.y) < 0 || max_of(scaled.max.x, scaled.max.y) >= MARK_RANGE)
        return mark_far_bounds(scaled, tag);
    int32_t x = (int32_t)scaled.min.x;
    int32_t y = (int32_t)scaled.min.y;
    int32_t w = (int32_t)scaled.max.x - x;
    int32_t h = (int32_t)scaled.max.y - y;
    return (Mark){x, y, (uint16_t)w, (uint16_t)h, (w | h) > UINT16_MAX ? MARK_ABSENT : tag};
}

#endif
