/* Tells what a character can stand on. */
#ifndef GRAZE_MOVER_CHARACTER_GROUND_H
#define GRAZE_MOVER_CHARACTER_GROUND_H

#include "mover/character.h"

/* The outermost point of the end that a character comes to, on its way `across`; of an upright end,
 * the top. */
Vec plank_end(const Character *character, const Body *plank, double across);

/* Whether a segment ends on the end of a one-way body that hangs free, above the feet. A box would
 * meet its tip and go through, and so may a round body, though the end leans back. */
bool meets_hanging_end(Character *character, const SweepSegment *segment, double across);

/* Whether the point on which a segment ends is no more than a step above `feet`. */
bool is_within_step(Character *character, const SweepSegment *segment, double feet);

/* Whether the character can stand where a segment ends. */
bool is_ground(Character *character, const SweepSegment *segment);

#endif
