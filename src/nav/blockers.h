/* The exact test of the links that a lookout has found. */
#ifndef GRAZE_NAV_BLOCKERS_H
#define GRAZE_NAV_BLOCKERS_H

#include "nav/lookout_state.h"

/* Drops the links of graph->found, from `first` on, that a wall of graph->visited blocks. Any other
 * wall in the way lies behind one of those. False if memory ran out. */
bool drop_blocked_links(const Lookout *lookout, size_t first);

#endif
