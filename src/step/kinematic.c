#include "step/kinematic.h"

#include "mover/mover.h"

bool step_kinematic_bodies(World *world, double dt)
{
    if (world->kinematic_count == 0)
        return true;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->traits, TRAIT_KINEMATIC); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            uint32_t slot = scan.slots[i];
            Vec delta = vec_scale(world->velocities[slot], dt);
            if (!vec_is_zero(delta) && position_allowed(vec_add(world->positions[slot], delta)) &&
                !world_push(world, world->bodies.items[slot], delta,
                            &(PushOptions){.leaves_dynamic = true}))
                return false;
        }
    }
    return true;
}
