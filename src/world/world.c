#include "world/world.h"

enum { HARMLESS_GAPS = 64 };

void world_init(World *world, Reallocate reallocate, void *context)
{
    *world = (World){.memory = {.reallocate = reallocate, .context = context}};
    events_init(&world->events);
}

static void stop_coasting(Body *body)
{
    body_catch_up(body);
    body->may_coast = false;
}

static void let_go(Body *body)
{
    stop_coasting(body);
    body->world = NULL;
}

void world_clear(World *world)
{
    Memory *memory = &world->memory;
    for (size_t slot = 0; slot < world->bodies.count; slot++) {
        if (world->bodies.items[slot])
            let_go(world->bodies.items[slot]);
    }
    ARRAY_FREE(memory, &world->bodies);
    ARRAY_FREE(memory, &world->states);
    ARRAY_FREE(memory, &world->found);
    ARRAY_FREE(memory, &world->sightings);
    ARRAY_FREE(memory, &world->keys);
    ARRAY_FREE(memory, &world->solids);
    index_clear(&world->index, memory);
    crowd_clear(&world->crowd, memory);
    pairs_clear(&world->pairs, memory);
    movement_clear(&world->movement, memory);
    events_clear(&world->events, memory);
    world_init(world, memory->reallocate, memory->context);
}

static bool append_slot(World *world, Body *body, uint8_t state)
{
    size_t slot = world->bodies.count;
    if (slot >= WORLD_BODY_LIMIT ||
        !ARRAY_RESERVE(&world->memory, &world->states, slot + SLOTS_PER_WORD) ||
        !ARRAY_PUSH(&world->memory, &world->bodies, body))
        return false;
    memset(world->states.items + slot, 0, SLOTS_PER_WORD);
    world->states.items[world->states.count++] = state;
    world->pairs.current = false;
    return true;
}

static void take_traits(World *world, const Body *body)
{
    uint8_t *state = &world->states.items[body->slot];
    world->sensor_count -= (*state & SLOT_SENSOR) != 0;
    world->sensor_count += body->sensor;
    *state &= (uint8_t) ~(SLOT_SENSOR | SLOT_SOCIAL);
    *state |= body->sensor ? SLOT_SENSOR : 0;
    *state |= mask_has(body->mask, body->layer) ? SLOT_SOCIAL : 0;
}

bool world_add(World *world, Body *body)
{
    if (!append_slot(world, body, SLOT_LIVE | SLOT_CHANGED))
        return false;
    body->world = world;
    body->slot = (uint32_t)world->bodies.count - 1;
    body->id = ++world->last_id;
    world->count++;
    take_traits(world, body);
    world_body_steered(body);
    return true;
}

bool world_add_ghost(World *world)
{
    return append_slot(world, NULL, SLOT_NOTED | SLOT_CHANGED);
}

void world_remove(World *world, Body *body)
{
    uint8_t *state = &world->states.items[body->slot];
    index_withdraw(&world->index, body->slot);
    world->sensor_count -= (*state & SLOT_SENSOR) != 0;
    *state = (uint8_t)((*state & SLOT_NOTED) | SLOT_CHANGED);
    world->bodies.items[body->slot] = NULL;
    world->count--;
    world->pairs.current = false;
    let_go(body);
}

void world_body_changed(Body *body)
{
    World *world = body->world;
    if (!world)
        return;
    stop_coasting(body);
    bool waiting = world->states.items[body->slot] & SLOT_UNFILED;
    if (waiting && body->slot < world->index.cards.count)
        world->index.misqueued = true;
    index_withdraw(&world->index, body->slot);
    take_traits(world, body);
    world_body_steered(body);
    world_body_moved(body);
}

bool world_wants_packing(const World *world)
{
    size_t kept = world->count + world->ghost_count;
    size_t slots = world->bodies.count;
    return slots > kept + kept / 2 + HARMLESS_GAPS || (slots == WORLD_BODY_LIMIT && slots > kept);
}

static bool is_kept(uint8_t state)
{
    return state & (SLOT_LIVE | SLOT_NOTED);
}

void world_pack(World *world, SlotMoved moved, void *context)
{
    size_t slots = world->bodies.count;
    if (slots == 0 || !ARRAY_RESERVE(&world->memory, &world->keys, slots))
        return;
    events_flag_slots(&world->events, &world->states);
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (!is_kept(world->states.items[slot]))
            continue;
        Body *body = world->bodies.items[slot];
        if (body) {
            stop_coasting(body);
            body->slot = kept;
        }
        world->bodies.items[kept] = body;
        world->states.items[kept] = world->states.items[slot] | SLOT_CHANGED;
        world->keys.items[slot] = kept;
        moved(context, slot, kept++);
    }
    memset(world->states.items + kept, 0, slots - kept);
    world->bodies.count = world->states.count = kept;
    world->ghost_count = kept - world->count;
    events_renumber(&world->events, world->keys.items);
    index_clear(&world->index, &world->memory);
    world->crowd.proxies.count = 0;
    world->pairs.current = world->pairs.complete = false;
}
