#include "world/step.h"

#include "world/flight.h"

enum { PREFETCH_AHEAD = 16 };

/* Marks each body for the crowd while it is at hand, which spares the pairs a second look. */
static void fly_batch(World *world, const SlotScan *scan, double dt)
{
    Body *const *bodies = world->bodies.items;
    uint8_t *states = world->states.items;
    Mark *marks = world->crowd.marks.items;
    size_t mark_count = world->crowd.marks.count;
    MarkUnits units = world->crowd.plan.units;
    size_t count = scan->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = scan->slots[i];
        Body *body = bodies[slot];
        if (i + PREFETCH_AHEAD < count)
            body_prefetch(bodies[scan->slots[i + PREFETCH_AHEAD]]);
        if (body->response != RESPONSE_CROSS) {
            world->solids.items[world->solids.count++] = body;
            continue;
        }
        Vec end = flight_end(body, dt);
        body->shape.x = end.x;
        body->shape.y = end.y;
        unsigned state = states[slot];
        if (!(state & SLOT_UNFILED))
            index_enqueue(&world->index, body);
        state |= SLOT_CHANGED;
        if (slot < mark_count && state & SLOT_SOCIAL) {
            marks[slot] = mark_body(units, body, slot);
            state &= ~(unsigned)SLOT_UNMARKED;
        }
        states[slot] = (uint8_t)state;
    }
}

bool world_step(World *world, double dt)
{
    if (!flight_note_crossings(world, dt))
        return false;
    world->events.watched_steps -= world->events.watched_steps > 0;
    world->solids.count = 0;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        if (!ARRAY_RESERVE(&world->memory, &world->solids, world->solids.count + scan.count))
            return false;
        world->pairs.current = false;
        fly_batch(world, &scan, dt);
    }
    return world->solids.count == 0 ||
           world_respond(world, world->solids.items, world->solids.count, dt);
}
