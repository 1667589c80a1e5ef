/* The rows of a world: adding, removing and packing. */
#include "world/world.h"

#include "base/sort.h"

enum { HARMLESS_GAPS = 64 };

void world_init(World *world, Reallocate reallocate, void *context)
{
    *world = (World){.memory = {.reallocate = reallocate, .context = context}};
}

bool world_extend_by_slot(World *world, IdList *list)
{
    size_t needed = world->bodies.count;
    if (needed <= list->count)
        return true;
    if (!ARRAY_RESERVE(&world->memory, list, needed))
        return false;
    memset(list->items + list->count, 0, (needed - list->count) * sizeof *list->items);
    list->count = needed;
    return true;
}

void *world_make_part(World *world, const PartType *type)
{
    void *state = memory_allocate(&world->memory, type->size);
    world->parts[type->id] = (Part){type, state};
    world->watched |= state && type->changed;
    return state;
}

static void let_go(World *world, Body *body)
{
    if (body->attached)
        memory_free(&world->memory, body->attachment, sizeof *body->attachment);
    body->attached = body->compound = false;
    body->parked.position = world->positions[body->slot];
    body->parked.velocity = world->velocities[body->slot];
    body->world = NULL;
}

void world_clear(World *world)
{
    Memory *memory = &world->memory;
    for (int id = PART_COUNT; id-- > 0;) {
        Part part = world->parts[id];
        if (!part.state)
            continue;
        part.type->clear(world, part.state);
        memory_free(memory, part.state, part.type->size);
        world->parts[id].state = NULL;
    }
    for (size_t slot = 0; slot < world->bodies.count; slot++) {
        if (world->bodies.items[slot])
            let_go(world, world->bodies.items[slot]);
    }
    memory_free(memory, world->positions, world->position_capacity * sizeof(Vec));
    memory_free(memory, world->velocities, world->velocity_capacity * sizeof(Vec));
    memory_free(memory, world->layers, world->layer_capacity * sizeof(uint32_t));
    ARRAY_FREE(memory, &world->bodies);
    ARRAY_FREE(memory, &world->states);
    ARRAY_FREE(memory, &world->traits);
    grid_clear(&world->broadphase.grid, memory);
    sap_clear(&world->broadphase.sap, memory);
    pair_cache_clear(&world->pairs, memory);
    event_log_clear(&world->events, memory);
    world_init(world, memory->reallocate, memory->context);
}

static bool reserve_rows(World *world, size_t count)
{
    Memory *memory = &world->memory;
    if (count > world->position_capacity)
        world->positions =
            memory_grow(memory, world->positions, &world->position_capacity, count, sizeof(Vec));
    if (count > world->velocity_capacity)
        world->velocities =
            memory_grow(memory, world->velocities, &world->velocity_capacity, count, sizeof(Vec));
    if (count > world->layer_capacity)
        world->layers =
            memory_grow(memory, world->layers, &world->layer_capacity, count, sizeof(uint32_t));
    return count <= world->position_capacity && count <= world->velocity_capacity &&
           count <= world->layer_capacity && ARRAY_RESERVE(memory, &world->bodies, count) &&
           ARRAY_RESERVE(memory, &world->states, count + SLOTS_PER_WORD) &&
           ARRAY_RESERVE(memory, &world->traits, count + SLOTS_PER_WORD);
}

static void set_row_count(World *world, size_t count)
{
    world->bodies.count = world->states.count = world->traits.count = count;
    memset(world->states.items + count, 0, SLOTS_PER_WORD);
    memset(world->traits.items + count, 0, SLOTS_PER_WORD);
    world->pairs.current = false;
}

static bool append_row(World *world, Body *body, uint32_t layer, uint8_t state)
{
    size_t slot = world->bodies.count;
    if (slot >= WORLD_BODY_LIMIT || !reserve_rows(world, slot + 1))
        return false;
    world->bodies.items[slot] = body;
    world->positions[slot] = body ? body->parked.position : (Vec){0, 0};
    world->velocities[slot] = body ? body->parked.velocity : (Vec){0, 0};
    world->layers[slot] = layer;
    world->states.items[slot] = state | SLOT_CHANGED;
    world->traits.items[slot] = 0;
    set_row_count(world, slot + 1);
    return true;
}

bool world_add(World *world, Body *body)
{
    if (!append_row(world, body, body->layer, SLOT_LIVE))
        return false;
    memset(&body->parked, 0, sizeof body->parked);
    body->world = world;
    body->slot = (uint32_t)world->bodies.count - 1;
    body->id = ++world->last_id;
    world->count++;
    world_take_traits(world, body);
    world_tell_parts(world, body, CHANGE_ADDED);
    return true;
}

bool world_add_ghost(World *world, uint32_t layer)
{
    return append_row(world, NULL, layer, SLOT_NOTED);
}

void world_remove(World *world, Body *body)
{
    if (body->attached)
        world_detach(body);
    while (body->compound)
        world_detach(body->next_shape);
    world_tell_parts(world, body, CHANGE_REMOVING);
    uint8_t *state = &world->states.items[body->slot];
    grid_remove(&world->broadphase.grid, body->slot);
    sap_drop_proxy(&world->broadphase.sap, body->slot);
    world_forget_traits(world, body);
    *state = (uint8_t)((*state & SLOT_NOTED) | SLOT_CHANGED);
    world->bodies.items[body->slot] = NULL;
    world->count--;
    world->pairs.current = false;
    let_go(world, body);
}

bool world_wants_packing(const World *world)
{
    size_t kept = world->count + world->ghost_count;
    size_t slots = world->bodies.count;
    return slots > kept + kept / 2 + HARMLESS_GAPS || (slots == WORLD_BODY_LIMIT && slots > kept);
}

static void move_row(World *world, uint32_t from, uint32_t to)
{
    Body *body = world->bodies.items[from];
    if (body)
        body->slot = to;
    world->bodies.items[to] = body;
    world->positions[to] = world->positions[from];
    world->velocities[to] = world->velocities[from];
    world->layers[to] = world->layers[from];
    world->states.items[to] = world->states.items[from] | SLOT_CHANGED;
    world->traits.items[to] = world->traits.items[from];
}

void world_pack(World *world, SlotMoved moved, void *context)
{
    size_t slots = world->bodies.count;
    IdList new_slots = {0};
    if (slots == 0 || !ARRAY_RESERVE(&world->memory, &new_slots, slots))
        return;
    event_log_flag_slots(&world->events, &world->states);
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        new_slots.items[slot] = NO_SLOT;
        if (!(world->states.items[slot] & (SLOT_LIVE | SLOT_NOTED)))
            continue;
        move_row(world, slot, kept);
        new_slots.items[slot] = kept;
        moved(context, slot, kept++);
    }
    set_row_count(world, kept);
    world->ghost_count = kept - world->count;
    event_log_renumber(&world->events, new_slots.items);
    grid_clear(&world->broadphase.grid, &world->memory);
    world->broadphase.sap.proxies.count = 0;
    world->pairs.complete = false;
    for (const Part *part = world->parts; part < world->parts + PART_COUNT; part++) {
        if (part->state && part->type->renumbered)
            part->type->renumbered(world, part->state, new_slots.items);
    }
    ARRAY_FREE(&world->memory, &new_slots);
}

static bool has_lesser_id(const void *a, const void *b, void *context)
{
    (void)context;
    return (*(Body *const *)a)->id < (*(Body *const *)b)->id;
}

/* A scan of the slots gives a list that is in order already. */
void bodies_sort(BodyList *list)
{
    size_t sorted = 1;
    while (sorted < list->count && list->items[sorted - 1]->id < list->items[sorted]->id)
        sorted++;
    if (sorted < list->count)
        sort_items((void *)list->items, list->count, sizeof(Body *), has_lesser_id, NULL);
}
