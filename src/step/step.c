/* The order of the passes of a step. */
#include "step/step.h"

#include "step/crowd/crowd.h"
#include "step/integration.h"
#include "step/kinematic.h"
#include "step/solver/solver.h"
#include "step/toi_solver.h"
#include "world/events.h"

typedef struct {
    SweptSensors swept;
    BodyList solids;
    ToiScratch toi;
    KinematicScratch kinematic;
} StepScratch;

static void clear_scratch(World *world, void *state)
{
    StepScratch *scratch = state;
    swept_sensors_clear(&scratch->swept, &world->memory);
    ARRAY_FREE(&world->memory, &scratch->solids);
    ARRAY_FREE(&world->memory, &scratch->kinematic.near);
    ARRAY_FREE(&world->memory, &scratch->kinematic.rides);
    crossings_clear(&scratch->kinematic.crossings, &world->memory);
    toi_scratch_clear(&scratch->toi, &world->memory);
}

static const PartType step_part = {
    .id = PART_STEP, .size = sizeof(StepScratch), .clear = clear_scratch};

static bool step_typed_bodies(World *world, StepScratch *scratch, double dt)
{
    int parts;
    if (!solver_count_parts(world, dt, &parts))
        return false;
    for (int part = 1; part <= parts; part++) {
        if (!solver_step(world, dt / parts, part == parts) ||
            !step_kinematic_bodies(world, dt / parts, &scratch->kinematic) ||
            !solver_carry_riders(world))
            return false;
    }
    return crowd_step(world, dt);
}

static bool step_untyped_bodies(World *world, StepScratch *scratch, double dt)
{
    if (!sweep_non_solid_bodies(&scratch->swept, world, dt))
        return false;
    world->searches = 0;
    return integrate_non_solid(world, dt, &scratch->solids) &&
           (scratch->solids.count == 0 ||
            toi_move_bodies(world, &scratch->toi, &scratch->swept, &scratch->solids, dt));
}

bool world_step(World *world, double dt)
{
    world->earlier_searches = world->searches;
    world_age_events(world);
    StepScratch *scratch = world_part(world, &step_part);
    return scratch && step_typed_bodies(world, scratch, dt) &&
           step_untyped_bodies(world, scratch, dt);
}
