/* The shortest ways all touch a corner, so a crowd that took them would pass it in single file. */
#ifndef GRAZE_NAV_CORNER_LANES_H
#define GRAZE_NAV_CORNER_LANES_H

#include "nav/graph.h"

/* Sets *direction, for a point whose way first bends round this node, to one that passes wider of
 * it where there is room. It turns by less than a right angle, so it still leads on. False if
 * memory ran out. `lane` runs from 0, the innermost, to 1. */
bool take_lane(Graph *graph, uint32_t node, double lane, Vec point, Vec *direction);

#endif
