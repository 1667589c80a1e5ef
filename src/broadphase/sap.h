/* Finds the pairs among many bodies that all move. Each leaves a mark: its bounds in whole numbers.
 * The marks are dealt into rows, and each row is sorted and swept from left to right. Marks alone
 * settle most pairs of circles and rects, and the bodies settle the rest. So the plan decides how
 * long this takes, and never the result. */
#ifndef GRAZE_BROADPHASE_SAP_H
#define GRAZE_BROADPHASE_SAP_H

#include "world/proxy.h"

/* Marks end below this, which leaves larger numbers to end a row with. */
enum { MARK_RANGE = 0x7f000000 };

/* It holds the body's bounds, rounded down. */
typedef struct {
    int32_t x, y;
    uint16_t w, h;
    uint32_t tag; /* the proxy's */
} Mark;

typedef struct {
    Vec origin;
    double scale; /* units of a mark to a unit of the world; a power of two */
} MarkUnits;

typedef struct {
    MarkUnits units;
    int row_shift;      /* a row is 1 << row_shift units tall */
    uint32_t row_count; /* a power of two; the plane is wrapped on to these */
    int cell_shift;     /* rows are sorted by x >> cell_shift */
    size_t made_for;    /* the number of bodies */
    int uses_left;
} CrowdPlan;

/* A row's part of crowd.marks. If it is too small, `next` counts on past `limit`. */
typedef struct {
    uint32_t next, limit;
} Row;

typedef struct {
    CrowdPlan plan;
    ARRAY(Proxy) proxies; /* by slot; slots from proxies.count on are SLOT_UNMARKED */
    bool ahead;           /* some proxy may be TAG_AHEAD */
    ARRAY(Row) rows;      /* as they were last dealt; none after a change of plan */
    ARRAY(Mark) marks;
    int32_t least_x, most_x;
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

/* The size in the world of a unit of a proxy's size. */
static inline double crowd_unit(const Crowd *crowd)
{
    return crowd->proxies.count > 0 ? 1 / crowd->plan.units.scale : 0;
}

static inline uint32_t plan_row(const CrowdPlan *plan, int32_t y)
{
    return (uint32_t)(y >> plan->row_shift) & (plan->row_count - 1);
}

#endif
