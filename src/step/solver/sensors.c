/* What the awake bodies pass through on their solved sweeps. Of two that are awake, the one that is
 * not solid looks for the other. */
#include "step/solver/state.h"
#include "world/search.h"

static const Sweep still = {.turn = 0};

/* A body that has bounced went by way of its corner. */
static double time_of_passing(const Rigid *rigid, const Shape *shape, const Shape *other)
{
    const Sweep *whole = &rigid->sweep;
    Vec corner = {rigid->corner_x, rigid->corner_y};
    if (vec_is_zero(corner))
        return time_of_crossing(shape, whole, other, &still);
    double time = time_of_crossing(shape, &(Sweep){whole->center, corner, 0}, other, &still);
    if (time <= 1)
        return time / 2;
    Shape there = shape_moved(shape, corner);
    Sweep back = {vec_add(whole->center, corner), vec_sub(whole->shift, corner), whole->turn};
    return (1 + time_of_crossing(&there, &back, other, &still)) / 2;
}

static bool is_passed(const World *world, const Body *shape, const Body *other, bool other_awake)
{
    bool solid = slot_is_solid(world, shape->slot), other_solid = slot_is_solid(world, other->slot);
    if (other_awake && (solid || (!other_solid && other->id < shape->id)))
        return false;
    return !(solid && other_solid) && bodies_meet(shape, other);
}

static unsigned sets_to_search(const World *world, const Rigid *rigid, const Body *shape)
{
    if (!slot_is_solid(world, shape->slot))
        return ALL_SETS;
    /* Only a fast body can jump over a "cross" one, which the index counts as solid. */
    return (world->sensor_count > 0 ? 1 << SET_SENSOR : 0) | (rigid->fast ? 1 << SET_SOLID : 0);
}

static bool sweep_shape(World *world, Solver *solver, const Rigid *rigid, const Body *shape)
{
    Among which = {shape->mask, sets_to_search(world, rigid, shape)};
    if (which.sets == 0)
        return true;
    Box area = box_union(swept_area(shape, &rigid->sweep),
                         box_shift(body_bounds(shape), (Vec){rigid->corner_x, rigid->corner_y}));
    which.sets |= SCOPE_BY_BOUNDS;
    if (!world_query_box(world,
                         box_grow(area, slot_is_solid(world, shape->slot) ? 0 : solver->top_motion),
                         which, &solver->found))
        return false;
    for (size_t i = 0; i < solver->found.count; i++) {
        Body *other = solver->found.items[i];
        const Rigid *its = find_rigid(solver, other->slot);
        bool awake = its && !its->sleeping;
        if (!is_passed(world, shape, other, awake))
            continue;
        double time =
            awake ? time_of_crossing(SHAPE_OF(shape), &rigid->sweep, SHAPE_OF(other), &its->sweep)
                  : time_of_passing(rigid, SHAPE_OF(shape), SHAPE_OF(other));
        if (!crossings_add(&solver->crossings, other, time))
            return false;
    }
    return crossings_end_shape(&solver->crossings, shape);
}

bool sensors_sweep(World *world, Solver *solver)
{
    solver->crossings.hits.count = solver->crossings.pairs.count = 0;
    for (size_t i = 0; i < solver->awake.count; i++) {
        const Rigid *rigid = awake_rigid(solver, i);
        if (world->sensor_count == 0 && !rigid->fast && slot_is_solid(world, rigid->slot))
            continue;
        for (const Body *shape = rigid->body; shape; shape = shape->next_shape) {
            if (!sweep_shape(world, solver, rigid, shape))
                return false;
        }
    }
    return true;
}
