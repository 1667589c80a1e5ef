/* The stages of a step, in order. */
#include "step/solver/solver.h"

#include "step/carry.h"
#include "step/solver/state.h"

#define SUBSTEPS_PER_SECOND 240
enum { MOST_SUBSTEPS = 32, STEPS_PER_TRIM = 64 };

static bool settle_displaced(World *world, Solver *solver)
{
    size_t count = 0;
    for (size_t i = 0; i < solver->awake.count; i++) {
        const Rigid *rigid = awake_rigid(solver, i);
        if (!rigid->displaced)
            continue;
        count++;
        if (!rigid_unbury(world, solver, rigid))
            return false;
    }
    return count < THRONG || throngs_scatter(world, solver);
}

/* Waking an island changes the candidates, and may show another that is about to be touched. */
static bool find_contacts(World *world, Solver *solver)
{
    if (!settle_displaced(world, solver))
        return false;
    solver->any_stirring = solver->any_flat = false;
    for (size_t i = 0; i < solver->awake.count; i++)
        rigid_foresee(world, solver, awake_rigid(solver, i));
    for (bool woken = true; woken;) {
        if (!candidates_update(world, solver) || !sleepers_wake_touched(world, solver, &woken))
            return false;
        for (size_t i = 0; woken && i < solver->awake.count; i++) {
            if (awake_rigid(solver, i)->woken)
                rigid_foresee(world, solver, awake_rigid(solver, i));
        }
    }
    return contacts_update(world, solver) && seams_smooth(world, solver);
}

static bool finalize_bodies(World *world, Solver *solver)
{
    if (!ARRAY_RESERVE(&world->memory, &solver->slots, solver->awake.count))
        return false;
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        rigid_finalize(world, rigid);
        solver->slots.items[i] = rigid->slot;
    }
    world_slots_moved(world, solver->slots.items, solver->awake.count);
    return crossings_note(&solver->crossings, world);
}

/* One that stands on several bodies goes with the first. */
bool solver_carry_riders(World *world)
{
    Solver *solver = solver_of(world);
    if (!solver)
        return true;
    const CharacterRide *riders = solver->riders.items;
    size_t count = solver->riders.count;
    solver->riders.count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (riders[first].character != riders[i].character)
            first++;
        if (first == i && !carry_character(world, riders[i].character, riders[i].shift))
            return false;
    }
    return true;
}

static bool take_step(World *world, Solver *solver)
{
    if (!rigids_update_roster(world, solver) || !sleepers_wake(world, solver) ||
        !find_contacts(world, solver))
        return false;
    return solver->awake.count == 0 ||
           (islands_find(world, solver) && constraints_solve(world, solver) &&
            sweeps_confine(world, solver) && members_make_way(world, solver) &&
            sensors_sweep(world, solver) && finalize_bodies(world, solver) &&
            islands_sleep(world, solver));
}

/* A pile needs more room as it lands than at rest. A trim may copy, so it is rare. */
static void trim_arrays(Memory *memory, Solver *solver)
{
    ARRAY_TRIM(memory, &solver->rigids);
    ARRAY_TRIM(memory, &solver->contacts);
    ARRAY_TRIM(memory, &solver->dormant);
    ARRAY_TRIM(memory, &solver->inner);
    ARRAY_TRIM(memory, &solver->islands);
    ARRAY_TRIM(memory, &solver->scratch);
    solver->scratch.count = solver->steps_since_trim = 0;
}

bool solver_step(World *world, double dt, bool last)
{
    Solver *solver = solver_of(world);
    if (solver)
        solver->riders.count = 0;
    if (solver && ++solver->steps_since_trim == STEPS_PER_TRIM)
        trim_arrays(&world->memory, solver);
    if (world->dynamic_count == 0 && solver)
        solver->contacts.count = solver->dormant.count = 0;
    if (world->dynamic_count == 0 || dt < 1e-12)
        return true;
    solver = solver_prepare(world);
    if (!solver)
        return false;
    solver->dt = dt;
    solver->substeps = (int)clamp(ceil(dt * SUBSTEPS_PER_SECOND - 1e-6), 1, MOST_SUBSTEPS);
    bool done = take_step(world, solver);
    if (last)
        solver->wrenches.count = 0;
    return done;
}
