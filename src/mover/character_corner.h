/* Corner correction: a character slips round a corner that it only just clips. */
#ifndef GRAZE_MOVER_CHARACTER_CORNER_H
#define GRAZE_MOVER_CHARACTER_CORNER_H

#include "mover/character.h"

/* The character stands where `blocked` ended, on its way along the unit vector `ahead`. Moves it
 * aside by the least that clears the way, if the option `corner` allows so much. Of equal ways it
 * takes the one along the unit vector `aside`. */
bool slip_round_corner(Character *character, const SweepSegment *blocked, Vec ahead, Vec aside);

#endif
