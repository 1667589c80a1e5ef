/* The clear tangents that leave a disc or a point. */
#ifndef GRAZE_NAV_LOOKOUT_H
#define GRAZE_NAV_LOOKOUT_H

#include "nav/lookout_state.h"

/* Adds to graph->found and to lookout->seen, and moves the array of arcs. The wedge is a quarter
 * turn at most. False if memory ran out. */
bool look_within(Lookout *lookout, Wedge wedge);

#endif
