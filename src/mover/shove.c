#include "mover/shove.h"

#include "mover/rider_motion.h"
#include "mover/rider_search.h"

bool world_shove(World *world, const Shove *shove, Vec delta)
{
    Movement *movement = &world->movement;
    Push push = {.world = world,
                 .movement = movement,
                 .platform = shove->pusher,
                 .up = shove->up,
                 .loose = shove->layers,
                 .filter = shove->filter,
                 .by_character = true};
    Rider first = {
        .body = shove->pusher, .start = shove->from, .shift = delta, .share = 1, .begun = true};
    movement->riders.count = movement->pending.count = 0;
    if (vec_is_zero(delta))
        return true;
    if (!movement_reserve_marks(world) || !ARRAY_PUSH(&world->memory, &movement->riders, first))
        return false;
    Vec start = shape_position(&shove->pusher->shape);
    body_place(shove->pusher, shove->from);
    choose_riders(&push);
    body_place(shove->pusher, start);
    push.failed = push.failed || !order_riders(&push);
    if (!push.failed)
        move_riders(&push);
    clear_marks(movement);
    return !push.failed && drop_repeated_hits(world);
}

void world_undo_shove(World *world)
{
    const Movement *movement = &world->movement;
    for (size_t i = 1; i < movement->riders.count; i++)
        body_place(movement->riders.items[i].body, movement->riders.items[i].start);
}
