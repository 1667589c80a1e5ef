/* Tells what a character can stand on. */
#ifndef GRAZE_MOVER_CHARACTER_GROUND_H
#define GRAZE_MOVER_CHARACTER_GROUND_H

#include "mover/character.h"

/* The outermost point of the end that a character comes to, on its way `across`; of an upright end,
 * the top. */
Vec plank_end(const Character *character, const Body *plank, double across);

/* Whether the point on which a segment ends is no more than a step above `feet`. */
bool is_within_step(Character *character, const SweepSegment *segment, double feet);

/* Whether the character can stand where a segment ends. */
bool is_ground(Character *character, const SweepSegment *segment);

#endif
