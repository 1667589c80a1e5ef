/* What the passes for kinematic and dynamic bodies share. False means that memory ran out. */
#ifndef GRAZE_STEP_AFTER_MOVE_H
#define GRAZE_STEP_AFTER_MOVE_H

#include "world/world.h"

void sort_by_id(BodyList *list);

/* Notes the crossings of a body that has just come straight here by `shift`. `found` is scratch. */
bool note_sensors_passed(World *world, const Body *body, Vec shift, BodyList *found);

/* Moves a character along with what it stands on, which has moved already. */
bool carry_character(World *world, Body *character, Vec shift);

#endif
