/* The solid bodies of a step: frees them, and sends them on their journeys. */
#include "world/flight.h"
#include "world/journey.h"
#include "world/step.h"

/* A body that overlaps more moving bodies than this has no way out that is worth the search. */
enum { HEAP_SIZE = 6 };

static bool is_in_heap(const Mover *mover)
{
    const Movement *movement = &mover->world->movement;
    int count = 0;
    for (size_t i = 0; i < movement->near.count && count <= HEAP_SIZE; i++) {
        const Body *other = movement->near.items[i];
        count += !vec_is_zero(other->velocity) && ruling_blocks(mover_ruling(mover, other)) &&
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
            !ruling_blocks(mover_ruling(mover, other)))
            continue;
        Vec back = vec_scale(other->velocity, -dt);
        Shape shape = mover_shape(mover, mover->position);
        Shape before = shape_moved(&other->shape, back);
        Strike strike;
        if (!shape_overlaps(&shape, &other->shape) ||
            !mover_strikes(mover, &shape, back, other, &before, &strike) ||
            strike.face.normal.y > -0.1)
            continue;
        double sunk = -vec_dot(back, strike.face.normal) * (1 - strike_time(&strike));
        rise = max_of(rise, sunk / -strike.face.normal.y);
    }
    if (rise > 0) {
        Leg leg = mover_plan(mover, mover->position, (Vec){0, -rise});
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
    if (!mover.failed)
        body_place(body, mover.position);
    *journey = (Journey){.body = body,
                         .tolerance = mover.tolerance,
                         .position = shape_position(&body->shape),
                         .velocity = body->velocity,
                         .course = {.wish = body->velocity},
                         .reach = vec_length(body->velocity) * fabs(traffic->dt),
                         .stuck = mover.stuck,
                         .pinched = pinched};
}

/* Nothing blocks a sensor, so it needs no journey. */
static void fly_sensor(Traffic *traffic, Body *body)
{
    Mover mover;
    mover_begin(&mover, traffic->world, body, INFINITY);
    mover_follow(&mover, &(Leg){.end = flight_end(body, traffic->dt), .crosses = true}, 0);
    body_place(body, mover.position);
    traffic->failed |= mover.failed;
}

/* Keeps `fast` in falling order of reach. */
static void rank_by_reach(Traffic *traffic, uint32_t number)
{
    const Journey *journeys = traffic->journeys;
    uint32_t place = traffic->fast_count;
    if (place == FAST_JOURNEY_COUNT) {
        double least = journeys[traffic->fast[--place]].reach;
        traffic->usual_reach = max_of(traffic->usual_reach, min_of(least, journeys[number].reach));
        if (journeys[number].reach <= least)
            return;
    }
    traffic->fast_count = place + 1;
    for (; place > 0 && journeys[traffic->fast[place - 1]].reach < journeys[number].reach; place--)
        traffic->fast[place] = traffic->fast[place - 1];
    traffic->fast[place] = number;
}

static void choose_fast(Traffic *traffic)
{
    for (uint32_t i = 0; i < traffic->count; i++)
        rank_by_reach(traffic, i);
    /* In a crowd, those that are hardly faster than the rest are cheaper to find with the rest. */
    while (traffic->count > FAST_JOURNEY_COUNT && traffic->fast_count > 0) {
        double reach = traffic->journeys[traffic->fast[traffic->fast_count - 1]].reach;
        if (reach > 1.25 * traffic->usual_reach)
            break;
        traffic->usual_reach = max_of(traffic->usual_reach, reach);
        traffic->fast_count--;
    }
    for (uint32_t i = 0; i < traffic->fast_count; i++)
        traffic->journeys[traffic->fast[i]].fast = true;
}

bool world_respond(World *world, Body *const *bodies, size_t count, double dt)
{
    Movement *movement = &world->movement;
    if (!movement_reserve_marks(world) ||
        !ARRAY_RESERVE(&world->memory, &movement->journeys, count))
        return false;
    Traffic traffic = {.world = world, .journeys = movement->journeys.items, .dt = dt};
    movement->hits.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (bodies[i]->sensor)
            fly_sensor(&traffic, bodies[i]);
        else
            begin_journey(&traffic, &traffic.journeys[traffic.count++], bodies[i]);
    }
    choose_fast(&traffic);
    for (uint32_t i = 0; i < traffic.count; i++)
        movement->marks.items[traffic.journeys[i].body->slot] = i + 1;
    traffic_run(&traffic);
    if (!traffic.failed)
        traffic_arrive(&traffic);
    for (uint32_t i = 0; i < traffic.count; i++)
        movement->marks.items[traffic.journeys[i].body->slot] = 0;
    return !traffic.failed && movement_note_hits(world);
}
