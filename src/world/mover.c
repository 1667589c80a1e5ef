#include "world/mover.h"

#include "world/journey.h"
#include "world/search.h"

#include <string.h>

void movement_clear(Movement *movement, Memory *memory)
{
    ARRAY_FREE(memory, &movement->hits);
    ARRAY_FREE(memory, &movement->near);
    ARRAY_FREE(memory, &movement->sorted);
    ARRAY_FREE(memory, &movement->marks);
    ARRAY_FREE(memory, &movement->loads);
    ARRAY_FREE(memory, &movement->journeys);
    ARRAY_FREE(memory, &movement->alarms);
    ARRAY_FREE(memory, &movement->pending);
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

static void keep_found(Mover *mover, bool searched, Box covered)
{
    World *world = mover->world;
    Movement *movement = &world->movement;
    movement->near.count = 0;
    mover->covered = covered;
    if (!searched || !ARRAY_RESERVE(&world->memory, &movement->near, world->found.count)) {
        mover->failed = true;
        return;
    }
    for (size_t i = 0; i < world->found.count; i++) {
        Body *other = world->found.items[i];
        if (other != mover->body && mask_has(other->mask, mover->body->layer))
            movement->near.items[movement->near.count++] = other;
    }
}

static const Box nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

void mover_look(Mover *mover, Box area)
{
    if (box_within(area, mover->covered))
        return;
    /* With a margin, the nudges that follow need no search of their own. */
    area = box_grow(area, 8 * mover->tolerance.depth);
    keep_found(mover, world_gather(mover->world, area, mover->body->mask), area);
}

void mover_look_along(Mover *mover, Box box, Vec delta)
{
    if (!box_within(box_on_way(box, delta), mover->covered))
        keep_found(mover, world_gather_along(mover->world, box, delta, mover->body->mask), nowhere);
}

/* One search serves all the legs of a short move. A long one searches along each leg. */
void mover_look_round(Mover *mover, Box bounds, double reach)
{
    double span = (bounds.max.x - bounds.min.x) + (bounds.max.y - bounds.min.y);
    if (reach <= span + 8)
        mover_look(mover, box_grow(bounds, reach));
}

void mover_begin(Mover *mover, World *world, Body *body, double reach)
{
    *mover = (Mover){.world = world,
                     .body = body,
                     .position = shape_position(&body->shape),
                     .tolerance = tolerance_of(&body->shape),
                     .response = (Response)body->response,
                     .covered = nowhere};
    mover_look_round(mover, shape_bounds(&body->shape), reach);
}

int rulings_find(const Rulings *rulings, const Body *other)
{
    size_t low = 0, high = rulings->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (rulings->items[middle].id == other->id)
            return rulings->items[middle].ruling;
        if (rulings->items[middle].id < other->id)
            low = middle + 1;
        else
            high = middle;
    }
    return RULING_UNKNOWN;
}

void mover_record(Mover *mover, Body *other, double t, Vec normal, int ruling)
{
    World *world = mover->world;
    Hit hit = {mover->body, other, t, normal, ruling};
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
        int ruling = mover_ruling(mover, seen.body);
        if ((ruling == RESPONSE_CROSS || ruling == RULING_UNKNOWN) &&
            shape_sweep(&shape, delta, &seen.body->shape, &seen.impact) &&
            !(mover->under_way && shape_overlaps(&shape, &seen.body->shape)))
            mover->failed |= !ARRAY_PUSH(&world->memory, crossed, seen);
    }
    sightings_sort(crossed);
    for (size_t i = 0; i < crossed->count; i++) {
        const Sighting *seen = &crossed->items[i];
        mover_record(mover, seen->body, since + seen->impact.t * (until - since),
                     seen->impact.normal, mover_ruling(mover, seen->body));
    }
}

double mover_follow(Mover *mover, const Leg *leg, double since)
{
    double until = min_of(since + leg->t * (1 - since), 1);
    if (leg->crosses)
        record_crossings(mover, leg->end, since, until);
    mover->position = leg->end;
    mover->under_way = true;
    return until;
}

bool movement_note_hits(World *world)
{
    for (size_t i = 0; i < world->movement.hits.count; i++) {
        const Hit *hit = &world->movement.hits.items[i];
        if (!(ruling_blocks(hit->ruling) ? world_note_hit(world, hit->body, hit->other, hit->normal)
                                         : world_note_crossing(world, hit->body, hit->other)))
            return false;
    }
    return true;
}

bool world_commit_move(World *world, Body *body, Vec end)
{
    body_place(body, end);
    return movement_note_hits(world);
}

bool mover_commit(Mover *mover)
{
    return !mover->failed && world_commit_move(mover->world, mover->body, mover->position);
}
