/* The pairs of shapes that may make a contact. They are found with room to spare, and serve until
 * some body has used that up. Inner pairs are of two awake bodies, and outer pairs the rest. */
#include "base/sort.h"
#include "broadphase/box_pairs.h"
#include "step/solver/solver.h"
#include "step/solver/state.h"
#include "world/search.h"

/* A contact's normal stays as it is for a whole part, so this is as far as a shape may turn. */
#define TURN_PER_PART 0.1
enum { MOST_PARTS = 16 };

Box rigid_shape_area(const Rigid *rigid, const Body *shape)
{
    double margin = SPECULATION * rigid->thickness + min_of(rigid->motion, rigid->thickness / 2);
    margin += min_of(fabs(rigid->sweep.turn), 2) * rigid->reach;
    margin += rigid->skinned ? rigid->thickness / 2 : 0;
    return box_on_way(box_grow(body_bounds(shape), margin), rigid->sweep.shift);
}

bool shapes_collide(const World *world, const Solver *solver, const Body *a, const Body *b)
{
    return slot_is_solid(world, a->slot) && slot_is_solid(world, b->slot) && bodies_meet(a, b) &&
           !(solver->joint_count > 0 && joints_keep_apart(solver, a, b));
}

bool shape_bars_member(const World *world, const Solver *solver, const Body *shape,
                       const Body *other)
{
    return body_type(other) == TYPE_CROWD && !shape->one_way && !other->one_way &&
           shapes_collide(world, solver, shape, other);
}

static bool sort_list(World *world, Solver *solver, KeyList *list)
{
    if (!solver_reserve_scratch(world, solver, list->count * sizeof(uint64_t)))
        return false;
    if (list->count > 1)
        sort_keys(list->items, (void *)solver->scratch.items, list->count);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept == 0 || list->items[kept - 1] != list->items[i])
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    return true;
}

static bool take_inner(void *context, const Pair *pairs, size_t count)
{
    World *world = context;
    Solver *solver = solver_of(world);
    if (!ARRAY_RESERVE(&world->memory, &solver->inner, solver->inner.count + count))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t a = solver->slots.items[pair_first(pairs[i])];
        uint32_t b = solver->slots.items[pair_second(pairs[i])];
        if (!(rigid_at(solver, a)->choosy || rigid_at(solver, b)->choosy) ||
            shapes_collide(world, solver, world->bodies.items[a], world->bodies.items[b]))
            solver->inner.items[solver->inner.count++] = pair_of(a, b);
    }
    return true;
}

static Box padded_area(const Rigid *rigid, const Body *shape)
{
    return box_grow(rigid_shape_area(rigid, shape), SLACK * rigid->thickness);
}

static bool find_inner(World *world, Solver *solver)
{
    Memory *memory = &world->memory;
    size_t most = solver->awake.count + world->attached_count, count = 0;
    if (!ARRAY_RESERVE(memory, &solver->slots, most) ||
        !solver_reserve_scratch(world, solver, most * sizeof(Box)))
        return false;
    Box *boxes = (void *)solver->scratch.items;
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        rigid->leeway = (float)(0.99 * SLACK) * rigid->thickness;
        for (const Body *shape = rigid->body; shape; shape = shape->next_shape) {
            if (!slot_is_solid(world, shape->slot) ||
                !(mask_bits(shape->mask) & world->stepped_layers))
                continue;
            solver->slots.items[count] = shape->slot;
            boxes[count++] = padded_area(rigid, shape);
        }
    }
    solver->inner.count = 0;
    return box_pairs(memory, boxes, count, take_inner, world) &&
           sort_list(world, solver, &solver->inner);
}

static bool add_outer(World *world, Solver *solver, const Body *awake, const Body *other)
{
    if (!shapes_collide(world, solver, awake, other))
        return true;
    Rigid *rigid = rigid_at(solver, awake->slot);
    rigid->walled = true;
    rigid->near_kinematic |= body_type(other) == TYPE_KINEMATIC;
    uint64_t key = OUTER_KEY | (uint64_t)awake->slot << 32 | other->slot;
    return ARRAY_PUSH(&world->memory, &solver->outer, key);
}

/* The index has each shape where it starts, and two that rush at each other may meet where neither
 * did. So the one that goes further also looks as far aside as the other can have gone. */
typedef struct {
    double dynamic, kinematic; /* the furthest that an area reaches beyond its shape */
} Reaches;

static Box search_area(Box area, const Body *shape, double reach_of_others)
{
    return reach_of_others > 0 ? box_grow(area, min_of(reach_beyond(area, shape), reach_of_others))
                               : area;
}

static bool find_around(World *world, Solver *solver, const Body *shape, Reaches *reaches)
{
    Among which = {shape->mask, 1 << SET_SOLID | 1 << SET_CROWD | SCOPE_BY_BOUNDS};
    which.sets |= solver->sleeper_count > 0 ? 1 << SET_DYNAMIC : 0;
    /* It may have used some of its slack since the inner pairs were found, but never more. */
    Box area = padded_area(rigid_at(solver, shape->slot), shape);
    if (reaches->kinematic > 0)
        reaches->dynamic = max_of(reaches->dynamic, reach_beyond(area, shape));
    if (!world_query_box(world, search_area(area, shape, reaches->kinematic), which,
                         &solver->found))
        return false;
    for (size_t i = 0; i < solver->found.count; i++) {
        const Body *other = solver->found.items[i];
        const Rigid *its = find_rigid(solver, other->slot);
        if ((!its || its->sleeping) && !add_outer(world, solver, shape, other))
            return false;
    }
    return true;
}

typedef bool (*SweepVisitor)(World *world, const Body *shape, const Sweep *sweep, void *context);

/* Visits the shapes of the kinematic bodies that are under way. */
static bool visit_kinematic(World *world, double dt, SweepVisitor visit, void *context)
{
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->traits, TRAIT_KINEMATIC);
         world->kinematic_count > 0 && slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            const Body *shape = world->bodies.items[scan.slots[i]];
            Sweep sweep = outer_sweep(shape, dt);
            for (; shape && sweep_is_under_way(&sweep); shape = shape->next_shape) {
                if (!visit(world, shape, &sweep, context))
                    return false;
            }
        }
    }
    return true;
}

static bool find_dynamic(World *world, const Body *shape, Box area)
{
    Among which = {shape->mask, 1 << SET_DYNAMIC | SCOPE_BY_BOUNDS};
    return world_query_box(world, area, which, &solver_of(world)->found);
}

static bool note_reach(World *world, const Body *shape, const Sweep *sweep, void *context)
{
    (void)world;
    Reaches *reaches = context;
    reaches->kinematic = max_of(reaches->kinematic, reach_beyond(swept_area(shape, sweep), shape));
    return true;
}

static bool add_struck(World *world, const Body *shape, const Sweep *sweep, void *context)
{
    Solver *solver = solver_of(world);
    const Reaches *reaches = context;
    Box area = swept_area(shape, sweep);
    if (!find_dynamic(world, shape, search_area(area, shape, reaches->dynamic)))
        return false;
    for (size_t i = 0; i < solver->found.count; i++) {
        const Body *other = solver->found.items[i];
        Rigid *rigid = rigid_at(solver, other->slot);
        if (!rigid->sleeping && !add_outer(world, solver, other, shape))
            return false;
        if (rigid->sleeping && box_touches(area, body_bounds(other)) &&
            shapes_collide(world, solver, other, shape))
            solver_rouse(solver, rigid);
    }
    return true;
}

static bool note_turn(World *world, const Body *shape, const Sweep *sweep, void *context)
{
    const Solver *solver = solver_of(world);
    double *most = context;
    if (fabs(sweep->turn) <= *most || (shape->kind == SHAPE_CIRCLE && !shape->attached))
        return true;
    if (!find_dynamic(world, shape, swept_area(shape, sweep)))
        return false;
    for (size_t i = 0; i < solver->found.count; i++) {
        if (shapes_collide(world, solver, solver->found.items[i], shape))
            *most = fabs(sweep->turn);
    }
    return true;
}

bool solver_count_parts(World *world, double dt, int *parts)
{
    double turn = TURN_PER_PART;
    bool both = world->dynamic_count > 0 && world->kinematic_count > 0;
    if (both && (!solver_prepare(world) || !visit_kinematic(world, dt, note_turn, &turn)))
        return false;
    *parts = (int)min_of(ceil(turn / TURN_PER_PART), MOST_PARTS);
    return true;
}

static bool find_outer(World *world, Solver *solver)
{
    Reaches reaches = {0, 0};
    visit_kinematic(world, solver->dt, note_reach, &reaches);
    solver->outer.count = 0;
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        rigid->walled = rigid->near_kinematic = false;
        for (const Body *shape = rigid->body; shape; shape = shape->next_shape) {
            if (slot_is_solid(world, shape->slot) && !find_around(world, solver, shape, &reaches))
                return false;
        }
    }
    return visit_kinematic(world, solver->dt, add_struck, &reaches) &&
           sort_list(world, solver, &solver->outer);
}

/* The solver is not told of what a step moves. */
static bool others_move(const World *world)
{
    return world->kinematic_count > 0 || world->crowd_count > 0 ||
           (world->moving_layers && slots_count(&world->states, SLOT_MOVING) > 0);
}

bool candidates_update(World *world, Solver *solver)
{
    if (solver->inner_stale && !find_inner(world, solver))
        return false;
    bool restless = others_move(world);
    if ((solver->inner_stale || solver->outer_stale || restless) && !find_outer(world, solver))
        return false;
    solver->inner_stale = false;
    solver->outer_stale = restless;
    return true;
}
