/* The tangents that a lookout has found, and their exact test. A function that returns false has
 * run out of memory. */
#ifndef GRAZE_NAV_LEGS_H
#define GRAZE_NAV_LEGS_H

#include "nav/lookout_state.h"

/* Adds a leg for each arc that a tangent meets, round the first end of a wall. This moves the array
 * of arcs. */
bool add_legs(Lookout *lookout, uint32_t wall, uint32_t sense, Tangent tangent, double slope);

/* Adds to graph->found the legs that none of graph->blockers blocks. Any other wall in the way lies
 * behind one of those. */
bool link_clear_legs(const Lookout *lookout);

#endif
