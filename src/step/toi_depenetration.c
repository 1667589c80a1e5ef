/* Journeys end within the tolerance of one another, and must end exactly free. A body makes room by
 * a nudge, which may pass down a row. One that cannot give way loses its mark and so holds its
 * ground; one with no place at all goes back to its start, where all were free. */
#include "step/toi.h"

enum { NUDGE_LIMIT = 16 };

static uint32_t *mark_of(const Traffic *traffic, const Journey *journey)
{
    return &traffic->world->movement.marks.items[journey->body->slot];
}

/* The journeys are in the order of id. */
static uint32_t journey_number(const Traffic *traffic, const Body *body)
{
    uint32_t low = 0;
    for (uint32_t high = traffic->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (traffic->journeys[middle].body->id < body->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < traffic->count && traffic->journeys[low].body == body ? low : NO_JOURNEY;
}

/* `pending` is a stack of pairs: a journey that is to make room, and the one that asks it to. */
static void ask_for_room(Traffic *traffic, Mover *mover, uint32_t asker)
{
    Memory *memory = &traffic->world->memory;
    Movement *movement = &traffic->world->movement;
    Shape shape = mover_shape(mover, mover->position);
    mover->set_aside = NULL;
    mover_look(mover, shape_bounds(&shape));
    movement->sorted.count = 0;
    for (size_t i = 0; i < movement->near.count; i++) {
        Sighting seen = {.body = movement->near.items[i]};
        Contact contact;
        if (mover_held_by(mover, mover->position, seen.body, &contact))
            traffic->failed |= !ARRAY_PUSH(memory, &movement->sorted, seen);
    }
    sightings_sort(&movement->sorted);
    for (size_t i = 0; i < movement->sorted.count; i++) {
        uint32_t number = journey_number(traffic, movement->sorted.items[i].body);
        if (number != NO_JOURNEY)
            traffic->failed |= !ARRAY_PUSH(memory, &movement->pending, number) ||
                               !ARRAY_PUSH(memory, &movement->pending, asker);
    }
}

static bool give_room(const Traffic *traffic, Mover *mover, const Journey *asker)
{
    uint32_t *mark = mark_of(traffic, asker), kept = *mark;
    *mark = 0;
    bool given = mover_depenetrate(mover, &mover->position);
    *mark = kept;
    return given;
}

static void recall(Mover *mover, Journey *journey)
{
    journey->recalled = true;
    mover->position = journey->start;
}

static void make_way(Traffic *traffic, Mover *mover, Journey *journey, const Journey *asker)
{
    uint32_t *mark = mark_of(traffic, journey);
    mover->set_aside = traffic->world->movement.marks.items;
    if (*mark && ++journey->nudges < NUDGE_LIMIT && give_room(traffic, mover, asker))
        return;
    *mark = 0;
    if (!mover_depenetrate(mover, &mover->position))
        recall(mover, journey);
}

/* A body that is stuck cannot be nudged, but it must leave the start of one that was recalled. */
static void put_in_place(Traffic *traffic, uint32_t number, uint32_t asker)
{
    Journey *journey = &traffic->journeys[number];
    bool may_stay = journey->stuck && !traffic->journeys[asker].recalled;
    if (journey->recalled || (may_stay && !journey->pinched))
        return;
    Mover mover;
    mover_begin(&mover, traffic->world, journey->body, 0);
    bool free = journey->stuck ? may_stay && mover_is_free(&mover)
                               : mover_depenetrate(&mover, &mover.position);
    if (!free && journey->stuck)
        recall(&mover, journey);
    else if (!free)
        make_way(traffic, &mover, journey, &traffic->journeys[asker]);
    body_place(journey->body, mover.position);
    if (!free)
        ask_for_room(traffic, &mover, number);
    traffic->failed |= mover.failed;
}

void traffic_arrive(Traffic *traffic)
{
    Movement *movement = &traffic->world->movement;
    for (uint32_t i = 0; i < traffic->count; i++) {
        Journey *journey = &traffic->journeys[i];
        journey->start = shape_position(&journey->body->shape);
        journey->body->role = ROLE_MOVER;
        body_place(journey->body, journey->position);
        if (journey->stuck)
            *mark_of(traffic, journey) = 0;
    }
    movement->pending.count = 0;
    for (uint32_t i = 0; i < traffic->count && !traffic->failed; i++) {
        if (traffic->journeys[i].in_company)
            put_in_place(traffic, i, i);
        while (movement->pending.count > 0 && !traffic->failed) {
            movement->pending.count -= 2;
            const uint32_t *pair = movement->pending.items + movement->pending.count;
            put_in_place(traffic, pair[0], pair[1]);
        }
    }
}
