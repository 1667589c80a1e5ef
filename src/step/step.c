#include "step/step.h"

#include "step/integration.h"

/* Moves the proxies of the bodies that can coast, and leaves just the other slots in the scan. */
static void coast(World *world, SlotScan *scan, double dt)
{
    uint8_t *states = world->states.items;
    Proxy *proxies = world->crowd.proxies.items;
    size_t count = scan->count;
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = scan->slots[i];
        uint8_t state = states[slot];
        /* A body that lies in the index must be seen to, so that it is filed again. */
        if ((state & (SLOT_UNFILED | SLOT_UNMARKED)) != SLOT_UNFILED ||
            !(proxies[slot].tag & TAG_COASTS)) {
            scan->slots[left++] = slot;
            continue;
        }
        proxies[slot].position = flight_from(proxies[slot].position, proxies[slot].velocity, dt);
        proxies[slot].tag |= TAG_AHEAD;
        states[slot] = state | SLOT_UNPAIRED;
    }
    world->crowd.ahead |= left < count;
    scan->count = left;
}

static void fly_or_hand_over(World *world, const SlotScan *scan, double dt)
{
    size_t count = scan->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = scan->slots[i];
        Body *body = world->bodies.items[slot];
        world_prefetch_beyond(world, slot);
        body_catch_up(body);
        if (body_flies(body)) {
            Vec end = flight_end(body, dt);
            body->shape.x = end.x;
            body->shape.y = end.y;
            world_body_moved(body);
        } else {
            world->solids.items[world->solids.count++] = body;
        }
    }
}

bool world_step(World *world, double dt)
{
    world->earlier_searches = world->searches;
    world->movement.hits.count = world->movement.flights.count = 0;
    if (!flight_note_crossings(world, dt))
        return false;
    world->events.watched_steps -= world->events.watched_steps > 0;
    world->searches = 0;
    world->solids.count = 0;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        if (!ARRAY_RESERVE(&world->memory, &world->solids, world->solids.count + scan.count))
            return false;
        world->pairs.current = false;
        coast(world, &scan, dt);
        fly_or_hand_over(world, &scan, dt);
    }
    return world->solids.count == 0 ||
           world_respond(world, world->solids.items, world->solids.count, dt);
}
