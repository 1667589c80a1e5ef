#include "step/carry.h"

#include "mover/movement.h"
#include "world/events.h"

/* What blocks a ride is no hit, since the character did not move by itself. */
static bool ride(World *world, Body *character, Vec shift)
{
    Vec end;
    if (!world_plan_move(world, character, shift, NULL, &end))
        return false;
    if (!vec_equal(end, body_position(character)))
        body_set_position(character, end);
    const HitList *hits = world_hits(world);
    for (size_t i = 0; i < hits->count; i++) {
        const Hit *hit = &hits->items[i];
        if (hit->response == RESPONSE_CROSS && !world_note_crossing(world, hit->shape, hit->other))
            return false;
    }
    return true;
}

/* What rose under it has put it part of the way already, by the mover's way out of an overlap. */
bool carry_character(World *world, Body *character, Vec shift)
{
    Vec goal = vec_add(body_position(character), shift);
    return ride(world, character, (Vec){0, 0}) &&
           ride(world, character, vec_sub(goal, body_position(character)));
}
