/* The order of the passes of a step. */
#include "step/step.h"

#include "step/integration.h"
#include "step/kinematic.h"
#include "step/toi_solver.h"
#include "world/events.h"

typedef struct {
    SweptSensors swept;
    BodyList solids;
    ToiScratch toi;
} StepScratch;

static void clear_scratch(World *world, void *state)
{
    StepScratch *scratch = state;
    swept_sensors_clear(&scratch->swept, &world->memory);
    ARRAY_FREE(&world->memory, &scratch->solids);
    toi_scratch_clear(&scratch->toi, &world->memory);
}

static const PartType step_part = {
    .id = PART_STEP, .size = sizeof(StepScratch), .clear = clear_scratch};

static bool step_untyped_bodies(World *world, double dt)
{
    StepScratch *scratch = world_part(world, &step_part);
    if (!scratch || !sweep_non_solid_bodies(&scratch->swept, world, dt))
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
    return step_kinematic_bodies(world, dt) && step_untyped_bodies(world, dt);
}
