#include "mover/mover.h"

#include "step/swept_sensors.h"
#include "step/toi.h"
#include "world/search.h"

#include <string.h>

void movement_clear(Movement *movement, Memory *memory)
{
    ARRAY_FREE(memory, &movement->hits);
    ARRAY_FREE(memory, &movement->near);
    ARRAY_FREE(memory, &movement->sorted);
    ARRAY_FREE(memory, &movement->marks);
    ARRAY_FREE(memory, &movement->riders);
    ARRAY_FREE(memory, &movement->journeys);
    ARRAY_FREE(memory, &movement->alarms);
    ARRAY_FREE(memory, &movement->pending);
    ARRAY_FREE(memory, &movement->flights);
    ARRAY_FREE(memory, &movement->stretches);
    box_tree_clear(&movement->tree, memory);
}

bool movement_reserve_marks(World *world)
{
    Movement *movement = &world->movement;
    size_t had = movement->marks.count, needed = world->bodies.count;
    if (needed <= had)
        return true;
    if (!ARRAY_RESERVE(&world->memory, &movement->marks, needed))
        return false;
    memset(movement->marks.items + had, 0, (needed - had) * sizeof movement->marks.items[0]);
    movement->marks.count = needed;
    return true;
}

void mover_take_found(Mover *mover, Box covered)
{
    World *world = mover->world;
    Movement *movement = &world->movement;
    movement->near.count = 0;
    mover->covered = covered;
    mover->failed |= !ARRAY_RESERVE(&world->memory, &movement->near, world->found.count);
    for (size_t i = 0; i < world->found.count && !mover->failed; i++) {
        Body *other = world->found.items[i];
        if (other != mover->body && mask_has(other->mask, mover->body->layer))
            movement->near.items[movement->near.count++] = other;
    }
    for (size_t i = 0; mover->lists_unknown && i < movement->near.count; i++) {
        if (mover_response(mover, movement->near.items[i]) == FILTER_UNKNOWN)
            mover_record(mover, movement->near.items[i], 0, (Vec){0, 0}, FILTER_UNKNOWN);
    }
}

void mover_search(Mover *mover, Box area)
{
    /* With a margin, the nudges that follow need no search of their own. */
    area = box_grow(area, 8 * mover->tolerance.depth);
    mover->failed |= !world_gather(mover->world, area, mover->body->mask);
    mover_take_found(mover, area);
}

void mover_look_along(Mover *mover, Box box, Vec delta)
{
    if (box_within(box_on_way(box, delta), mover->covered))
        return;
    mover->failed |= !world_gather_along(mover->world, box, delta, mover->body->mask);
    mover_take_found(mover, box_empty());
}

void mover_begin(Mover *mover, World *world, Body *body, double reach)
{
    mover->world = world;
    mover->body = body;
    mover->position = shape_position(&body->shape);
    mover->tolerance = tolerance_of(&body->shape);
    mover->response = (Response)body->response;
    mover->filter = NULL;
    mover->set_aside = NULL;
    mover->ignores = NULL;
    mover->covered = box_empty();
    mover->up = USUAL_UP;
    mover->ground_upward = 0;
    mover->lists_unknown = mover->drops = mover->stuck = mover->under_way = mover->failed = false;
    if (reach < INFINITY)
        mover_look_round(mover, shape_bounds(&body->shape), reach);
}

int filter_results_find(const FilterResults *filter, const Body *other)
{
    size_t low = 0, high = filter->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (filter->items[middle].id == other->id)
            return filter->items[middle].response;
        if (filter->items[middle].id < other->id)
            low = middle + 1;
        else
            high = middle;
    }
    return FILTER_UNKNOWN;
}

void mover_record(Mover *mover, Body *other, double t, Vec normal, int response)
{
    World *world = mover->world;
    Hit hit = {mover->body, other, t, normal, response, mover->position};
    if (!ARRAY_PUSH(&world->memory, &world->movement.hits, hit))
        mover->failed = true;
}

static void record_crossings(Mover *mover, Vec end, double since, double until)
{
    World *world = mover->world;
    Sightings *crossed = &world->movement.sorted;
    Shape shape = mover_shape(mover, mover->position);
    Vec delta = vec_sub(end, mover->position);
    mover_look_along(mover, shape_bounds(&shape), delta);
    crossed->count = 0;
    for (size_t i = 0; i < world->movement.near.count; i++) {
        Sighting seen = {.body = world->movement.near.items[i]};
        int response = mover_response(mover, seen.body);
        if ((response == RESPONSE_CROSS || response == FILTER_UNKNOWN) &&
            shape_sweep(&shape, delta, &seen.body->shape, &seen.impact) &&
            !(mover->under_way && shape_overlaps(&shape, &seen.body->shape)))
            mover->failed |= !ARRAY_PUSH(&world->memory, crossed, seen);
    }
    sightings_sort(crossed);
    for (size_t i = 0; i < crossed->count; i++) {
        const Sighting *seen = &crossed->items[i];
        mover_record(mover, seen->body, since + seen->impact.t * (until - since),
                     seen->impact.normal, mover_response(mover, seen->body));
        if (!mover->failed)
            world->movement.hits.items[world->movement.hits.count - 1].position =
                vec_add(mover->position, vec_scale(delta, seen->impact.t));
    }
}

double mover_follow(Mover *mover, const SweepSegment *segment, double since)
{
    double until = min_of(since + segment->t * (1 - since), 1);
    if (segment->crosses)
        record_crossings(mover, segment->end, since, until);
    mover->position = segment->end;
    mover->under_way = true;
    return until;
}

bool movement_note_hits(World *world)
{
    for (size_t i = 0; i < world->movement.hits.count; i++) {
        const Hit *hit = &world->movement.hits.items[i];
        if (!(response_blocks(hit->response)
                  ? world_note_hit(world, hit->body, hit->other, hit->normal)
                  : world_note_crossing(world, hit->body, hit->other)))
            return false;
    }
    return true;
}

bool world_commit_move(World *world, Body *body, Vec end)
{
    body->role = ROLE_MOVER;
    body_place(body, end);
    return world->movement.hits.count == 0 || movement_note_hits(world);
}

bool mover_commit(Mover *mover)
{
    return !mover->failed && world_commit_move(mover->world, mover->body, mover->position);
}
