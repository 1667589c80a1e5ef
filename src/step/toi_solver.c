/* The solid bodies of a step: frees them, and sends them on their journeys. */
#include "step/step.h"
#include "step/swept_sensors.h"
#include "step/toi.h"

/* A body that overlaps more moving bodies than this has no way out that is worth the search. */
enum { HEAP_SIZE = 6 };

static bool is_in_heap(const Mover *mover)
{
    const Movement *movement = &mover->world->movement;
    int count = 0;
    for (size_t i = 0; i < movement->near.count && count <= HEAP_SIZE; i++) {
        const Body *other = movement->near.items[i];
        count += !vec_is_zero(other->velocity) && response_blocks(mover_response(mover, other)) &&
                 shape_overlaps(&mover->body->shape, &other->shape);
    }
    return count > HEAP_SIZE;
}

/* A one-way platform that has flown up into a body would no longer hold it, so it lifts it. */
static void rise_with_platforms(Mover *mover, double dt)
{
    const Movement *movement = &mover->world->movement;
    double rise = 0;
    for (size_t i = 0; i < movement->near.count; i++) {
        const Body *other = movement->near.items[i];
        if (!other->one_way || other->response != RESPONSE_CROSS || vec_is_zero(other->velocity) ||
            !response_blocks(mover_response(mover, other)))
            continue;
        Vec back = vec_scale(other->velocity, -dt);
        Shape shape = mover_shape(mover, mover->position);
        Shape before = shape_moved(&other->shape, back);
        CastOutput strike;
        if (!shape_overlaps(&shape, &other->shape) ||
            !mover_cast(mover, &shape, back, other, &before, &strike) ||
            strike.face.normal.y > -0.1)
            continue;
        double sunk = -vec_dot(back, strike.face.normal) * (1 - shape_cast_time(&strike));
        rise = max_of(rise, sunk / -strike.face.normal.y);
    }
    if (rise > 0) {
        SweepSegment leg = mover_plan(mover, mover->position, (Vec){0, -rise});
        mover_follow(mover, &leg, 0);
    }
}

static void begin_journey(Traffic *traffic, Journey *journey, Body *body)
{
    Mover mover;
    mover_begin(&mover, traffic->world, body, 0);
    mover.stuck = traffic->world->movement.near.count > HEAP_SIZE && is_in_heap(&mover);
    if (!mover.stuck) {
        mover_recover(&mover, (Vec){0, 0});
        rise_with_platforms(&mover, traffic->dt);
    }
    bool pinched = mover.stuck && mover.tolerance.skin > 0 && mover_is_free(&mover);
    traffic->failed |= mover.failed;
    Vec shove = vec_sub(mover.position, shape_position(&body->shape));
    if (!mover.failed)
        body_place(body, mover.position);
    *journey = (Journey){.body = body,
                         .tolerance = mover.tolerance,
                         .shove = shove,
                         .position = shape_position(&body->shape),
                         .velocity = body->velocity,
                         .course = {.wish = body->velocity},
                         .reach = vec_length(body->velocity) * fabs(traffic->dt),
                         .stuck = mover.stuck,
                         .pinched = pinched};
}

/* About the width plus the height of a typical body: a geometric mean, which giants do not sway. */
static double usual_size(const Traffic *traffic)
{
    int64_t sum = 0;
    uint32_t samples = 0;
    for (uint32_t i = 0; i < traffic->count; i += 1 + traffic->count / 256, samples++) {
        Box bounds = shape_bounds(&traffic->journeys[i].body->shape);
        int exponent;
        (void)frexp(box_span(bounds), &exponent);
        sum += exponent;
    }
    return samples > 0 ? ldexp(1, (int)(sum / samples)) : 0;
}

/* Plants those that go further than a body's size in the tree. False if memory ran out. */
static bool choose_fast(Traffic *traffic)
{
    if (traffic->count <= FEW_JOURNEYS)
        return true;
    Memory *memory = &traffic->world->memory;
    BoxTree *tree = &traffic->world->movement.tree;
    double limit = usual_size(traffic);
    tree->leaves.count = 0;
    for (uint32_t i = 0; i < traffic->count; i++) {
        Journey *journey = &traffic->journeys[i];
        journey->fast = journey->reach > limit;
        if (!journey->fast)
            traffic->usual_reach = max_of(traffic->usual_reach, journey->reach);
        else if (!ARRAY_PUSH(memory, &tree->leaves,
                             ((Leaf){shape_bounds(&journey->body->shape), i})))
            return false;
    }
    if (!box_tree_build(tree, memory))
        return false;
    traffic->fast_count = (uint32_t)tree->leaves.count;
    for (uint32_t i = 0; i < traffic->fast_count; i++)
        traffic->journeys[tree->leaves.items[i].number].leaf = i;
    return true;
}

bool world_respond(World *world, Body *const *bodies, size_t count, double dt)
{
    Movement *movement = &world->movement;
    if (!movement_reserve_marks(world) ||
        !ARRAY_RESERVE(&world->memory, &movement->journeys, count))
        return false;
    Traffic traffic = {.world = world, .journeys = movement->journeys.items, .dt = dt};
    for (size_t i = 0; i < count; i++)
        begin_journey(&traffic, &traffic.journeys[traffic.count++], bodies[i]);
    if (!choose_fast(&traffic))
        return false;
    for (uint32_t i = 0; i < traffic.count; i++)
        movement->marks.items[traffic.journeys[i].body->slot] = i + 1;
    traffic_run(&traffic);
    if (!traffic.failed)
        traffic_arrive(&traffic);
    for (uint32_t i = 0; i < traffic.count; i++)
        movement->marks.items[traffic.journeys[i].body->slot] = 0;
    return !traffic.failed && passing_list_crossings(world) && movement_note_hits(world);
}
