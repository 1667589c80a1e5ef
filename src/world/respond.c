/* The solid bodies of a step: frees them, sends them on their journeys, and puts them at the ends
 * so that none overlaps another. */
#include "world/journey.h"
#include "world/step.h"

static void begin_journey(Traffic *traffic, Journey *journey, Body *body)
{
    Mover mover;
    mover_begin(&mover, traffic->world, body, INFINITY);
    mover_recover(&mover, (Vec){0, 0});
    traffic->failed |= mover.failed;
    if (!mover.failed)
        body_place(body, mover.position);
    *journey = (Journey){.body = body,
                         .tolerance = mover.tolerance,
                         .position = shape_position(&body->shape),
                         .velocity = body->velocity,
                         .course = {.wish = body->velocity},
                         .reach = vec_length(body->velocity) * fabs(traffic->dt),
                         .stuck = mover.stuck};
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

/* The journeys are in the order of id. */
static Journey *journey_of(const Traffic *traffic, const Body *body)
{
    uint32_t low = 0;
    for (uint32_t high = traffic->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (traffic->journeys[middle].body->id < body->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < traffic->count && traffic->journeys[low].body == body ? &traffic->journeys[low]
                                                                       : NULL;
}

/* Puts on the `pending` stack, in the order of id, the journeys that this one overlaps. */
static void note_overlapped(Traffic *traffic, Mover *mover)
{
    World *world = traffic->world;
    Movement *movement = &world->movement;
    Shape shape = mover_shape(mover, mover->position);
    mover->set_aside = NULL;
    mover->stuck = false;
    mover_look(mover, shape_bounds(&shape));
    movement->sorted.count = 0;
    for (size_t i = 0; i < movement->near.count; i++) {
        Sighting seen = {.body = movement->near.items[i]};
        Contact contact;
        if (mover_held_by(mover, &shape, seen.body, &contact) && journey_of(traffic, seen.body))
            traffic->failed |= !ARRAY_PUSH(&world->memory, &movement->sorted, seen);
    }
    sightings_sort(&movement->sorted);
    for (size_t i = 0; i < movement->sorted.count; i++) {
        const Journey *other = journey_of(traffic, movement->sorted.items[i].body);
        uint32_t number = (uint32_t)(other - traffic->journeys);
        traffic->failed |= !ARRAY_PUSH(&world->memory, &movement->pending, number);
    }
    traffic->failed |= mover->failed;
}

/* Nudges a body clear of those that are in place already. Failing that it goes back to its start,
 * where all were free. Whatever it then overlaps is next, so that a row makes room from one end. */
static void put_in_place(Traffic *traffic, Journey *journey)
{
    uint32_t *mark = &traffic->world->movement.marks.items[journey->body->slot];
    if (journey->recalled || (journey->stuck && !*mark))
        return;
    Mover mover;
    journey_mover(traffic, journey, 0, &mover);
    bool first_time = *mark;
    *mark = 0;
    Contact contact;
    bool free = first_time ? mover_settle(&mover, &mover.position)
                           : !mover_deepest(&mover, mover.position, &contact);
    if (free && !first_time)
        return;
    if (!free && !journey->stuck) {
        journey->recalled = true;
        mover.position = journey->start;
    }
    journey->position = mover.position;
    body_place(journey->body, mover.position);
    note_overlapped(traffic, &mover);
}

static void end_journeys(Traffic *traffic)
{
    Movement *movement = &traffic->world->movement;
    for (uint32_t i = 0; i < traffic->count; i++) {
        Journey *journey = &traffic->journeys[i];
        journey->start = shape_position(&journey->body->shape);
        body_place(journey->body, journey->position);
        if (!journey->in_company)
            movement->marks.items[journey->body->slot] = 0;
    }
    movement->pending.count = 0;
    for (uint32_t i = 0; i < traffic->count; i++) {
        if (movement->marks.items[traffic->journeys[i].body->slot])
            put_in_place(traffic, &traffic->journeys[i]);
        while (movement->pending.count > 0)
            put_in_place(traffic, &traffic->journeys[movement->pending.items[--movement->pending.count]]);
    }
}

bool world_respond(World *world, Body *const *bodies, size_t count, double dt)
{
    Movement *movement = &world->movement;
    if (!movement_reserve_marks(world) || !ARRAY_RESERVE(&world->memory, &movement->journeys, count))
        return false;
    Traffic traffic = {
        .world = world, .journeys = movement->journeys.items, .count = (uint32_t)count, .dt = dt};
    movement->hits.count = 0;
    for (uint32_t i = 0; i < traffic.count; i++)
        begin_journey(&traffic, &traffic.journeys[i], bodies[i]);
    choose_fast(&traffic);
    for (uint32_t i = 0; i < traffic.count; i++)
        movement->marks.items[bodies[i]->slot] = i + 1;
    traffic_run(&traffic);
    if (!traffic.failed)
        end_journeys(&traffic);
    for (uint32_t i = 0; i < traffic.count; i++)
        movement->marks.items[bodies[i]->slot] = 0;
    return !traffic.failed && movement_note_hits(world);
}
