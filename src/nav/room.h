/* Finds room for a circle that stands too near a wall. */
#ifndef GRAZE_NAV_ROOM_H
#define GRAZE_NAV_ROOM_H

#include "nav/walls.h"

/* Moves `*point` to the nearest place, no further than `reach`, that is in none of the listed walls
 * and not across the edge of a shape. False if there is none. The list has every wall in reach. */
bool find_room(const Walls *walls, const IdList *listed, double reach, Vec *point);

#endif
