#include "mover/push.h"

static void clear_scratch(World *world, void *state)
{
    PushScratch *scratch = state;
    ARRAY_FREE(&world->memory, &scratch->riders);
    ARRAY_FREE(&world->memory, &scratch->chosen);
    ARRAY_FREE(&world->memory, &scratch->order);
    ARRAY_FREE(&world->memory, &scratch->queue);
    ARRAY_FREE(&world->memory, &scratch->found);
    ARRAY_FREE(&world->memory, &scratch->crushed);
    ARRAY_FREE(&world->memory, &scratch->met);
    ARRAY_FREE(&world->memory, &scratch->links);
}

static const PartType push_part = {
    .id = PART_PUSH, .size = sizeof(PushScratch), .clear = clear_scratch};

const BodyList *world_crushed(const World *world)
{
    const PushScratch *scratch = world->parts[PART_PUSH].state;
    return &scratch->crushed;
}

bool push_begin(Push *push, World *world)
{
    push->world = world;
    push->scratch = world_part(world, &push_part);
    push->mover_scratch = mover_scratch(world);
    if (!push->scratch || !push->mover_scratch)
        return false;
    push->hits = &push->mover_scratch->hits;
    push->scratch->riders.count = push->scratch->order.count = 0;
    return world_extend_by_slot(world, &push->scratch->chosen);
}

void push_end(Push *push)
{
    PushScratch *scratch = push->scratch;
    for (size_t i = 0; i < scratch->riders.count; i++)
        scratch->chosen.items[scratch->riders.items[i].body->slot] = 0;
}

/* Meanwhile `chosen` holds each shape's latest hit, and `links` the one before that. */
bool drop_repeated_hits(Push *push)
{
    PushScratch *scratch = push->scratch;
    if (!ARRAY_RESERVE(&push->world->memory, &scratch->links, push->hits->count))
        return false;
    Hit *hits = push->hits->items;
    uint32_t kept = 0;
    for (size_t i = 0; i < push->hits->count; i++) {
        uint32_t *latest = &scratch->chosen.items[hits[i].shape->slot], link = *latest;
        while (link && hits[link - 1].other != hits[i].other)
            link = scratch->links.items[link - 1];
        if (!link) {
            scratch->links.items[kept] = *latest;
            hits[kept] = hits[i];
            *latest = ++kept;
        }
    }
    push->hits->count = kept;
    for (size_t i = 0; i < kept; i++)
        scratch->chosen.items[hits[i].shape->slot] = 0;
    return true;
}
