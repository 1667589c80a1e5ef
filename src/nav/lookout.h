/* The clear tangents that leave a disc or a point. */
#ifndef GRAZE_NAV_LOOKOUT_H
#define GRAZE_NAV_LOOKOUT_H

#include "nav/graph.h"

enum { WEDGES_TESTED = 4 };

typedef struct {
    Graph *graph;
    Disc disc;
    Vec arc_start;             /* from which the place of leaving is measured */
    Vec middle;                /* of the wedge */
    Wedge open[WEDGES_TESTED]; /* hold all the spans that are in no shadow */
    size_t open_count;
    Box seen;
} Lookout;

/* The direction of the tangent that has a point on its right, `aside` from it. */
static inline Vec direction_past(const Lookout *lookout, Vec point, double aside)
{
    return tangent_between(lookout->disc, (Disc){point, aside}).direction;
}

/* Adds to graph->found and to lookout->seen, and moves the array of arcs. The wedge is a quarter
 * turn at most. False if memory ran out. */
bool look_within(Lookout *lookout, Wedge wedge);

#endif
