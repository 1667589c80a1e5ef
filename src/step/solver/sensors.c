/* What the awake bodies pass through on their solved sweeps. Of two that are awake, the one that
 * goes further looks for the other: so none looks further aside than it goes. */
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

static bool goes_further(const Body *shape, double reach, const Body *other, const Rigid *its)
{
    double other_reach = reach_beyond(swept_area(other, &its->sweep), other);
    return reach > other_reach || (reach == other_reach && shape->id < other->id);
}

/* `sets` are those of the index in which a solid shape may find one that is not. */
static bool sweep_shape(World *world, Solver *solver, const Rigid *rigid, const Body *shape,
                        unsigned sets)
{
    bool solid = slot_is_solid(world, shape->slot);
    Box area = swept_area(shape, &rigid->sweep);
    double reach = reach_beyond(area, shape);
    area = box_union(box_grow(area, reach),
                     box_shift(body_bounds(shape), (Vec){rigid->corner_x, rigid->corner_y}));
    Among which = {shape->mask, (solid ? sets : ALL_SETS) | SCOPE_BY_BOUNDS};
    if (!world_query_box(world, area, which, &solver->found))
        return false;
    for (size_t i = 0; i < solver->found.count; i++) {
        Body *other = solver->found.items[i];
        const Rigid *its = find_rigid(solver, other->slot);
        bool awake = its && !its->sleeping;
        if ((solid && slot_is_solid(world, other->slot)) || !bodies_meet(shape, other) ||
            (awake && !goes_further(shape, reach, other, its)))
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
    unsigned sets = world->sensor_count > 0 ? 1 << SET_SENSOR : 0;
    for (size_t i = 0; i < solver->awake.count; i++) {
        uint32_t slot = awake_rigid(solver, i)->slot;
        if (!slot_is_solid(world, slot) && slot_set(world, slot) == SET_DYNAMIC)
            sets |= 1 << SET_DYNAMIC;
    }
    solver->crossings.hits.count = solver->crossings.pairs.count = 0;
    for (size_t i = 0; i < solver->awake.count; i++) {
        const Rigid *rigid = awake_rigid(solver, i);
        /* Only a fast body can jump over a "cross" one that the index counts as solid. */
        unsigned own_sets = sets | (rigid->fast ? 1 << SET_SOLID : 0);
        for (const Body *shape = rigid->body; own_sets && shape; shape = shape->next_shape) {
            if (!sweep_shape(world, solver, rigid, shape, own_sets))
                return false;
        }
    }
    return true;
}
