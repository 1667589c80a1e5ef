/* Finds the pairs among many bodies that all move. Their marks are dealt into rows, and each row is
 * sorted and swept from left to right. Marks alone settle most pairs of circles and rects; the
 * bodies settle the rest. So the plan decides how long this takes, and never the result. */
#ifndef GRAZE_WORLD_CROWD_H
#define GRAZE_WORLD_CROWD_H

#include "world/mark.h"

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
    int32_t least_x, most_x;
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

#endif
