#include "step/carry.h"

#include "mover/movement.h"

/* What rose under it has put it part of the way already, by the mover's way out of an overlap. */
bool carry_character(World *world, Body *character, Vec shift)
{
    Vec goal = vec_add(body_position(character), shift), end;
    if (!world_plan_move(world, character, (Vec){0, 0}, NULL, &end))
        return false;
    if (!vec_equal(end, body_position(character)))
        body_set_position(character, end);
    if (!world_plan_move(world, character, vec_sub(goal, end), NULL, &end))
        return false;
    if (!vec_equal(end, body_position(character)))
        body_set_position(character, end);
    return true;
}
