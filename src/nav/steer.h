/* Sets the velocities of a whole layer by a field. */
#ifndef GRAZE_NAV_STEER_H
#define GRAZE_NAV_STEER_H

#include "nav/flow.h"

typedef enum { STEER_DONE, STEER_IN_OWN_WAY, STEER_NO_MEMORY } SteerStatus;

/* Gives each body on the layer, but static ones, the velocity `speed` along the field; members of a
 * crowd keep to lanes. Does nothing if one of them is itself an obstacle. */
SteerStatus flow_steer(Flow *flow, World *world, const Traveller *traveller, uint32_t layer,
                       double speed);

#endif
