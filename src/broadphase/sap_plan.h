/* Chooses the units, rows and cells of sweep-and-prune from a sample, by measures that a few far or
 * huge boxes, or the space between clumps, do not sway. */
#ifndef GRAZE_BROADPHASE_SAP_PLAN_H
#define GRAZE_BROADPHASE_SAP_PLAN_H

#include "broadphase/scope.h"

/* Quantised boxes end below SAP_RANGE, which leaves larger numbers to end a row with. */
enum { SAP_RANGE = 0x7f000000, SAP_SAMPLE_SIZE = 128 };

typedef struct {
    Vec origin;
    double scale; /* quantised units to one of the world; a power of two */
} SapUnits;

typedef struct {
    SapUnits units;
    double unit;        /* 1 / units.scale */
    int row_shift;      /* a row is 1 << row_shift units tall */
    uint32_t row_count; /* a power of two; the plane is wrapped on to these */
    int cell_shift;     /* rows are sorted by x >> cell_shift */
    bool tangled;       /* each box overlaps so many that slanted shapes had better be left out */
    size_t made_for;    /* the number of boxes */
    int uses_left;
} SapPlan;

typedef struct {
    double starts[2][SAP_SAMPLE_SIZE];
    double sizes[2][SAP_SAMPLE_SIZE];
    size_t count;
} SapSample;

static inline void sap_sample_add(SapSample *sample, Box bounds)
{
    sample->starts[0][sample->count] = bounds.min.x;
    sample->starts[1][sample->count] = bounds.min.y;
    sample->sizes[0][sample->count] = bounds.max.x - bounds.min.x;
    sample->sizes[1][sample->count] = bounds.max.y - bounds.min.y;
    sample->count++;
}

/* Counts one use of the plan for `count` boxes. False if it is time for a new sample. */
bool sap_plan_use(SapPlan *plan, size_t count);

/* The sample must not be empty. True if the units, or `tangled`, changed. */
bool sap_plan_revise(SapPlan *plan, SapSample *sample, size_t count);

static inline uint32_t sap_plan_row(const SapPlan *plan, int32_t y)
{
    return (uint32_t)(y >> plan->row_shift) & (plan->row_count - 1);
}

#endif
