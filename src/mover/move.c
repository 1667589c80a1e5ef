#include "mover/mover.h"
#include "world/search.h"

static void travel(Mover *mover, Vec delta)
{
    SlideState slide = {.wish = delta};
    double time = 0;
    for (int hits = 0; hits < SLIDE_HIT_LIMIT; hits++) {
        SweepSegment segment = mover_plan(mover, mover->position, delta);
        time = mover_follow(mover, &segment, time);
        if (!segment.other)
            return;
        int response = mover_response(mover, segment.other);
        mover_record(mover, segment.other, time, segment.normal, response);
        delta = slide_deflect(&slide, vec_scale(delta, 1 - segment.t), segment.normal,
                              (Response)response);
        if (vec_is_zero(delta))
            return;
    }
}

/* world->found holds all that touches `searched`. */
static bool plan_among(World *world, Body *body, Vec delta, const FilterResults *filter,
                       Box searched, Vec *end)
{
    Mover mover;
    mover_begin(&mover, world, body, INFINITY);
    mover.filter = filter;
    mover_take_found(&mover, searched);
    travel(&mover, mover_recover(&mover, delta));
    *end = mover.position;
    return !mover.failed;
}

/* Judges by world->found alone. A box that needs no skin may also touch other boxes, as it does
 * when it leaves a wall or runs along a floor. */
static inline bool meets_nothing(const World *world, const Body *body, Vec end, double margin)
{
    const Shape *shape = &body->shape;
    for (size_t i = 0; i < world->found.count; i++) {
        const Body *other = world->found.items[i];
        if (other == body)
            continue;
        if (shape->kind != SHAPE_RECT || other->shape.kind != SHAPE_RECT ||
            min_of(shape->w, shape->h) < 2 * margin)
            return false;
        Shape last = shape_at(shape, end);
        if (box_overlaps(box_union(rect_bounds(shape), rect_bounds(&last)),
                         rect_bounds(&other->shape)))
            return false;
    }
    return true;
}

/* Most moves are short and come near nothing. They cost one search. */
bool world_plan_move(World *world, Body *body, Vec delta, const FilterResults *filter, Vec *end)
{
    Box bounds = shape_bounds(&body->shape);
    world->movement.hits.count = 0;
    bool is_short = is_short_move(bounds, vec_magnitude(delta));
    Box way = is_short ? box_on_way(bounds, delta) : bounds;
    double margin =
        4 * (box_span(bounds) > 0 ? tolerance_within(way) : USUAL_DEPTH + tolerance_within(way));
    way = box_grow(way, margin);
    if (!world_gather_in(world, way, body->mask, scope_of(body->mask)))
        return false;
    *end = vec_add(shape_position(&body->shape), delta);
    return (is_short && position_allowed(*end) && meets_nothing(world, body, *end, margin)) ||
           plan_among(world, body, delta, filter, way, end);
}
