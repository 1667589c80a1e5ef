#include "step/toi_solver.h"

void toi_scratch_clear(ToiScratch *scratch, Memory *memory)
{
    ARRAY_FREE(memory, &scratch->bodies);
    ARRAY_FREE(memory, &scratch->numbers);
    ARRAY_FREE(memory, &scratch->queue);
    ARRAY_FREE(memory, &scratch->found);
    ARRAY_FREE(memory, &scratch->requests);
    bvh_clear(&scratch->tree, memory);
}

/* A body that overlaps more moving bodies than this has no way out that is worth the search. */
enum { MOST_OVERLAPS = 6 };

static bool is_stepped(const Body *shape)
{
    return shape->world->states.items[body_owner(shape)->slot] & SLOT_MOVING;
}

static bool overlaps_many(const Mover *mover)
{
    const BodyList *near = &mover->scratch->near;
    int count = 0;
    for (size_t i = 0; i < near->count && count <= MOST_OVERLAPS; i++) {
        const Body *other = near->items[i];
        count += is_stepped(other) && response_blocks(mover_response(mover, other)) &&
                 shape_overlaps(&mover->shape, SHAPE_OF(other));
    }
    return count > MOST_OVERLAPS;
}

/* A one-way platform that has moved up into a body would no longer hold it, so it lifts it. */
static void rise_with_platforms(Mover *mover, double dt)
{
    const BodyList *near = &mover->scratch->near;
    if (mover->compound)
        mover_look(mover, mover_bounds(mover, mover->position));
    double rise = 0;
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        if (!other->one_way || body_owner(other)->response != RESPONSE_CROSS ||
            !is_stepped(other) || !response_blocks(mover_response(mover, other)))
            continue;
        Vec back = vec_scale(body_velocity(body_owner(other)), -dt);
        Shape shape = mover_shape(mover, mover->position);
        Shape before = shape_moved(SHAPE_OF(other), back);
        CastOutput cast;
        if (!shape_overlaps(&shape, SHAPE_OF(other)) ||
            !mover_cast(mover, &shape, back, other, &before, &cast) || cast.face.normal.y > -0.1)
            continue;
        double sunk = -vec_dot(back, cast.face.normal) * (1 - shape_cast_time(&cast));
        rise = max_of(rise, sunk / -cast.face.normal.y);
    }
    if (rise > 0) {
        SweepSegment segment = mover_plan(mover, mover->position, (Vec){0, -rise});
        mover_follow(mover, &segment, 0);
    }
}

static void begin_body(ToiSolver *solver, ToiBody *toi, Body *body)
{
    Mover mover;
    mover_begin(&mover, solver->mover_scratch, body, 0);
    mover.stuck = mover.scratch->near.count > MOST_OVERLAPS && overlaps_many(&mover);
    if (!mover.stuck) {
        mover_recover(&mover, (Vec){0, 0});
        rise_with_platforms(&mover, solver->dt);
    }
    bool pinched = mover.stuck && mover.tolerance.skin > 0 && mover_is_free(&mover);
    solver->failed |= mover.failed;
    Vec shove = vec_sub(mover.position, body_position(body));
    if (!mover.failed)
        body_place(body, mover.position);
    *toi = (ToiBody){.body = body,
                     .tolerance = mover.tolerance,
                     .shove = shove,
                     .position = body_position(body),
                     .velocity = body_velocity(body),
                     .slide = {.wish = body_velocity(body)},
                     .reach = vec_length(body_velocity(body)) * fabs(solver->dt),
                     .stuck = mover.stuck,
                     .pinched = pinched};
}

/* About the width plus the height of a typical body: a geometric mean, which giants do not sway. */
static double usual_size(const ToiSolver *solver)
{
    int64_t sum = 0;
    uint32_t samples = 0;
    for (uint32_t i = 0; i < solver->count; i += 1 + solver->count / 256, samples++) {
        Box bounds = body_bounds(solver->bodies[i].body);
        int exponent;
        (void)frexp(box_span(bounds), &exponent);
        sum += exponent;
    }
    return samples > 0 ? ldexp(1, (int)(sum / samples)) : 0;
}

/* Plants those that go further than a body's size in the tree. False if memory ran out. */
static bool choose_fast(ToiSolver *solver)
{
    if (solver->count <= FEW_BODIES)
        return true;
    Memory *memory = &solver->world->memory;
    Bvh *tree = &solver->scratch->tree;
    double limit = usual_size(solver);
    tree->leaves.count = 0;
    for (uint32_t i = 0; i < solver->count; i++) {
        ToiBody *toi = &solver->bodies[i];
        toi->fast = toi->reach > limit;
        if (!toi->fast)
            solver->usual_reach = max_of(solver->usual_reach, toi->reach);
        else if (!ARRAY_PUSH(memory, &tree->leaves,
                             ((BvhLeaf){compound_bounds(toi->body, toi->position), i})))
            return false;
    }
    if (!bvh_build(tree, memory))
        return false;
    solver->fast_count = (uint32_t)tree->leaves.count;
    for (uint32_t i = 0; i < solver->fast_count; i++)
        solver->bodies[tree->leaves.items[i].number].leaf = i;
    return true;
}

bool toi_move_bodies(World *world, ToiScratch *scratch, SweptSensors *swept, const BodyList *bodies,
                     double dt)
{
    MoverScratch *shared = mover_scratch(world);
    if (!shared || !world_extend_by_slot(world, &scratch->numbers) ||
        !ARRAY_RESERVE(&world->memory, &scratch->bodies, bodies->count))
        return false;
    shared->hits.count = 0;
    ToiSolver solver = {.world = world,
                        .scratch = scratch,
                        .mover_scratch = shared,
                        .swept = swept,
                        .bodies = scratch->bodies.items,
                        .dt = dt};
    for (size_t i = 0; i < bodies->count; i++)
        begin_body(&solver, &solver.bodies[solver.count++], bodies->items[i]);
    if (!choose_fast(&solver))
        return false;
    for (uint32_t i = 0; i < solver.count; i++)
        scratch->numbers.items[bodies->items[i]->slot] = i + 1;
    toi_run(&solver);
    if (!solver.failed)
        toi_depenetrate(&solver);
    for (uint32_t i = 0; i < solver.count; i++)
        scratch->numbers.items[bodies->items[i]->slot] = 0;
    return !solver.failed && sweep_kept_paths(swept, world, &shared->hits) &&
           mover_note_hits(shared);
}
