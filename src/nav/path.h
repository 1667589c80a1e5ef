/* The shortest way for a circle between two places. */
#ifndef GRAZE_NAV_PATH_H
#define GRAZE_NAV_PATH_H

#include "nav/nav.h"

typedef enum {
    PATH_FOUND,
    PATH_START_BLOCKED,
    PATH_GOAL_BLOCKED,
    PATH_NO_WAY,
    PATH_NO_MEMORY
} PathStatus;

/* Sets the world's Nav.points to a line that is clear, and within 2% of the shortest. With `snap`,
 * an end where the traveller does not fit is moved to a place nearby where it does. */
PathStatus world_path(World *world, const Traveller *traveller, Vec start, Vec goal, bool snap);

#endif
