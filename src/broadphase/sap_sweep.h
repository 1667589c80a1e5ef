/* Compares each box of a sorted row with those after it, eight at a time. */
#ifndef GRAZE_BROADPHASE_SAP_SWEEP_H
#define GRAZE_BROADPHASE_SAP_SWEEP_H

#include "broadphase/sap.h"

enum { SWEEP_LANES = 8, SWEEP_BATCH = 512 };

/* Boxes that may touch boxes[box]: boxes[first + i] for each bit i of `lanes`. */
typedef struct {
    uint32_t box, first, lanes;
} Candidates;

typedef struct {
    const QuantisedBox *boxes;
    size_t count;
    const int32_t *lefts, *tops, *bottoms;
    int32_t within_cell;
    size_t box, first; /* where to go on from */
    size_t candidate_count;
    Candidates candidates[SWEEP_BATCH];
} Sweep;

static inline size_t sweep_edge_count(size_t count)
{
    return 3 * (count + SWEEP_LANES);
}

void sweep_begin(Sweep *sweep, const QuantisedBox *boxes, size_t count, int cell_shift,
                 int32_t *room);

/* Fills `candidates` anew; false at the end. */
bool sweep_next(Sweep *sweep);

#endif
