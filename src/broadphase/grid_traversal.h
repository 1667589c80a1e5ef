/* Searches one shelf along a line, one strip of cells after another. */
#ifndef GRAZE_BROADPHASE_GRID_TRAVERSAL_H
#define GRAZE_BROADPHASE_GRID_TRAVERSAL_H

#include "world/search.h"

/* One coordinate of the moving box, which is grown to cover every rounding error of a trace. */
typedef struct {
    double min, max;
    double delta, per_delta;
} TraceAxis;

/* Returns the part of the way beyond which nothing more is wanted. */
typedef double (*SlotVisitor)(void *context, uint32_t slot);

typedef struct {
    TraceAxis axes[2];
    double limit;
    const Card *cards;
    SlotVisitor visit;
    void *context;
} Trace;

void trace_begin(Trace *trace, const Index *index, Box box, Vec delta, SlotVisitor visit,
                 void *context);

void trace_limit(Trace *trace, double limit);

void trace_shelf(Trace *trace, const Shelf *shelf);

#endif
