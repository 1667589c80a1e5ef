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
        int response = mover_response_of(mover, segment.shape, segment.other);
        mover_record(mover, segment.shape, segment.other, time, segment.normal, response);
        delta = slide_deflect(&slide, vec_scale(delta, 1 - segment.t), segment.normal,
                              (Response)response);
        if (vec_is_zero(delta))
            return;
    }
}

/* `near` holds all that touches `searched`. */
static bool plan_among(MoverScratch *scratch, Body *body, Vec delta, const FilterResults *filter,
                       Box searched, Vec *end)
{
    Mover mover;
    mover_begin(&mover, scratch, body, INFINITY);
    mover.filter = filter;
    if (!body->compound)
        mover_take_near(&mover, searched);
    travel(&mover, mover_recover(&mover, delta));
    *end = mover.position;
    return !mover.failed;
}

/* Judges by `near` alone. A box that needs no skin may also touch other boxes, as it does
 * when it leaves a wall or runs along a floor. */
static inline bool meets_nothing(const World *world, const BodyList *near, const Body *body,
                                 Vec start, Vec end, double margin)
{
    if (near->count == 0 || (near->count == 1 && near->items[0] == body))
        return true;
    body_prefetch(near->items[0]);
    Shape first = body_shape_at(body, start), last = shape_at(&first, end);
    return first.kind == SHAPE_RECT && min_of(first.w, first.h) >= 2 * margin &&
           world_found_clear_rects(world, near, body,
                                   box_union(rect_bounds(&first), rect_bounds(&last)));
}

/* Most moves are short and come near nothing. They cost one search. */
bool world_plan_move(World *world, Body *body, Vec delta, const FilterResults *filter, Vec *end)
{
    MoverScratch *scratch = mover_scratch(world);
    if (!scratch)
        return false;
    scratch->hits.count = 0;
    if (body->compound)
        return plan_among(scratch, body, delta, filter, box_empty(), end);
    Shape shape = body_shape(body);
    Box bounds = shape_bounds(&shape);
    bool is_short = is_short_move(bounds, vec_magnitude(delta));
    Box way = is_short ? box_on_way(bounds, delta) : bounds;
    double margin =
        4 * (box_span(bounds) > 0 ? tolerance_within(way) : USUAL_DEPTH + tolerance_within(way));
    way = box_grow(way, margin);
    *end = vec_add(shape_position(&shape), delta);
    bool may_be_free = is_short && vec_within_limit(*end);
    if (!world_query_box(world, way, mover_among(body, body->mask), &scratch->near))
        return false;
    return (may_be_free &&
            meets_nothing(world, &scratch->near, body, shape_position(&shape), *end, margin)) ||
           plan_among(scratch, body, delta, filter, way, end);
}

double resting_distance(const Shape *shape)
{
    Tolerance tolerance = tolerance_of(shape);
    return max_of(tolerance.depth, 8 * tolerance.noise) + 2 * tolerance.skin;
}
