#include "step/integration.h"

/* Moves the slots of which nobody need be told, and leaves just the others in the scan. */
static void integrate_plain(World *world, SlotScan *scan, double dt)
{
    enum { PLAIN = SLOT_NON_SOLID | SLOT_PLAIN | SLOT_UNINDEXED };
    uint8_t *states = world->states.items;
    Vec *positions = world->positions;
    const Vec *velocities = world->velocities;
    size_t count = scan->count, left = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = scan->slots[i];
        uint8_t state = states[slot];
        if ((state & PLAIN) != PLAIN) {
            scan->slots[left++] = slot;
            continue;
        }
        positions[slot] = integrated(positions[slot], velocities[slot], dt);
        states[slot] = state | SLOT_UNPAIRED;
    }
    if (left < count)
        world_plain_slots_moved(world);
    scan->count = left;
}

bool integrate_non_solid(World *world, double dt, BodyList *solids)
{
    solids->count = 0;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        integrate_plain(world, &scan, dt);
        if (!ARRAY_RESERVE(&world->memory, solids, solids->count + scan.count))
            return false;
        size_t moved = 0;
        for (size_t i = 0; i < scan.count; i++) {
            uint32_t slot = scan.slots[i];
            if (world->states.items[slot] & SLOT_NON_SOLID) {
                world->positions[slot] =
                    integrated(world->positions[slot], world->velocities[slot], dt);
                scan.slots[moved++] = slot;
            } else {
                solids->items[solids->count++] = world->bodies.items[slot];
            }
        }
        world_slots_moved(world, scan.slots, moved);
    }
    return true;
}
