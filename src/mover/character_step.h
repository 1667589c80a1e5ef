/* Takes a character up a step: up, across and down again. Each function is true if it has moved the
 * character, and then takes the way made from `across`. */
#ifndef GRAZE_MOVER_CHARACTER_STEP_H
#define GRAZE_MOVER_CHARACTER_STEP_H

#include "mover/character.h"

/* Goes up the step that has stopped the character. */
bool climb_step(Character *character, double *across);

/* The side of a one-way body stops nothing. Steps on to the first on the way that is low enough. */
bool climb_plank(Character *character, const SweepSegment *segment, double *across);

#endif
