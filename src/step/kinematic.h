/* The motion, in a step, of the bodies that nothing stops. */
#ifndef GRAZE_STEP_KINEMATIC_H
#define GRAZE_STEP_KINEMATIC_H

#include "step/crossings.h"

typedef struct {
    BodyList near;
    ARRAY(Vec) rides;
    Crossings crossings;
} KinematicScratch;

/* Pushes each kinematic body by its velocity and turns it by its spin, in the order of id. */
bool step_kinematic_bodies(World *world, double dt, KinematicScratch *scratch);

#endif
