/* Bodies that are put on one spot would have the square of their number of candidates. So they are
 * first laid out as the seeds of a sunflower, as far as the level allows. */
#include "base/sort.h"
#include "step/solver/state.h"
#include "step/sunflower.h"

typedef struct {
    double x, y, side;
    uint32_t layer;
    uint32_t rigid, slot;
} Placed;

static bool may_throng(const World *world, const Solver *solver, const Rigid *rigid)
{
    return rigid->displaced && world->traits.items[rigid->slot] & TRAIT_SELF_COLLIDING &&
           slot_is_solid(world, rigid->slot) && !body_has_joints(solver, rigid->body);
}

static Placed placed(const World *world, const Solver *solver, uint32_t index)
{
    const Rigid *rigid = &solver->rigids.items[index];
    int exponent;
    (void)frexpf(rigid->thickness, &exponent);
    double side = ldexp(1, exponent);
    Vec position = world->positions[rigid->slot];
    return (Placed){floor(position.x / side),
                    floor(position.y / side),
                    side,
                    world->layers[rigid->slot],
                    index,
                    rigid->slot};
}

static bool share_cell(const Placed *a, const Placed *b)
{
    return a->x == b->x && a->y == b->y && a->side == b->side && a->layer == b->layer;
}

static bool is_before(const void *first, const void *second, void *context)
{
    (void)context;
    const Placed *a = first, *b = second;
    if (a->x != b->x || a->y != b->y)
        return a->x != b->x ? a->x < b->x : a->y < b->y;
    if (a->side != b->side)
        return a->side < b->side;
    return a->layer != b->layer ? a->layer < b->layer : a->slot < b->slot;
}

static bool scatter(World *world, Solver *solver, const Placed *throng, size_t count)
{
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        Rigid *rigid = &solver->rigids.items[throng[i].rigid];
        double radius = max_of(rigid->reach, rigid->thickness / 2);
        rigid->sweep = (Sweep){rigid_center(rigid), seed_place((uint32_t)i, area), 0};
        rigid->near_kinematic = false;
        area += radius * radius;
        if (!rigid_confine(world, solver, rigid))
            return false;
        rigid_finalize(world, rigid);
        world_slots_moved(world, &rigid->slot, 1);
        solver->inner_stale = true;
    }
    return true;
}

bool throngs_scatter(World *world, Solver *solver)
{
    size_t count = 0;
    for (size_t i = 0; i < solver->awake.count; i++)
        count += may_throng(world, solver, awake_rigid(solver, i));
    if (!solver_reserve_scratch(world, solver, (count + 1) * sizeof(Placed)))
        return false;
    Placed *all = (void *)solver->scratch.items, *next = all;
    for (size_t i = 0; i < solver->awake.count; i++) {
        if (may_throng(world, solver, awake_rigid(solver, i)))
            *next++ = placed(world, solver, solver->awake.items[i]);
    }
    sort_items(all, count, sizeof *all, is_before, NULL);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && share_cell(&all[first], &all[end]))
            end++;
        if (end - first >= THRONG && !scatter(world, solver, all + first, end - first))
            return false;
    }
    return true;
}
