/* Moves the solid bodies that have no type, all at once, by their times of impact. */
#ifndef GRAZE_STEP_TOI_SOLVER_H
#define GRAZE_STEP_TOI_SOLVER_H

#include "step/toi.h"

void toi_scratch_clear(ToiScratch *scratch, Memory *memory);

/* The bodies are given in the order of id. */
bool toi_move_bodies(World *world, ToiScratch *scratch, SweptSensors *swept, const BodyList *bodies,
                     double dt);

#endif
