/* A shove moves a body with no regard to its joints, which the next step then pulls together. */
#ifndef GRAZE_STEP_SOLVER_JOINT_STRAIN_H
#define GRAZE_STEP_SOLVER_JOINT_STRAIN_H

#include "world/body.h"

/* How far the body lies beyond what its joints allow, along a direction of unit length. */
double joint_strain(const Body *body, Vec direction);

#endif
