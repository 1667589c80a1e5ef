#include "mover/shove.h"

#include "mover/rider_motion.h"
#include "mover/rider_search.h"

bool world_shove(World *world, const Shove *shove, Vec delta)
{
    Push push = {.platform = shove->pusher,
                 .up = shove->up,
                 .loose = shove->layers,
                 .filter = shove->filter,
                 .strain = shove->strain,
                 .stride = shove->stride,
                 .by_character = true};
    Rider first = {
        .body = shove->pusher, .start = shove->from, .shift = delta, .share = 1, .begun = true};
    if (!push_begin(&push, world))
        return false;
    if (vec_is_zero(delta))
        return true;
    if (!ARRAY_PUSH(&world->memory, &push.scratch->riders, first))
        return false;
    Vec start = body_position(shove->pusher);
    body_place(shove->pusher, shove->from);
    choose_riders(&push);
    body_place(shove->pusher, start);
    push.failed = push.failed || !order_riders(&push);
    if (!push.failed)
        move_riders(&push);
    push_end(&push);
    return !push.failed && drop_repeated_hits(&push);
}

void world_undo_shove(World *world)
{
    const PushScratch *scratch = world->parts[PART_PUSH].state;
    for (size_t i = 1; scratch && i < scratch->riders.count; i++)
        body_place(scratch->riders.items[i].body, scratch->riders.items[i].start);
}
