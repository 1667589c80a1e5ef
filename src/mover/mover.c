#include "mover/mover.h"

#include "base/sort.h"
#include "mover/crossing.h"
#include "world/events.h"
#include "world/search.h"

static void clear_scratch(World *world, void *state)
{
    MoverScratch *scratch = state;
    ARRAY_FREE(&world->memory, &scratch->hits);
    ARRAY_FREE(&world->memory, &scratch->near);
    ARRAY_FREE(&world->memory, &scratch->crossed);
    ARRAY_FREE(&world->memory, &scratch->planks);
}

const PartType mover_part = {
    .id = PART_MOVER, .size = sizeof(MoverScratch), .clear = clear_scratch};

const HitList *world_hits(const World *world)
{
    const MoverScratch *scratch = world->parts[PART_MOVER].state;
    return &scratch->hits;
}

void mover_take_near(Mover *mover, Box covered)
{
    BodyList *near = &mover->scratch->near;
    const Body *body = body_owner(mover->body);
    uint32_t layer = mover->body->layer;
    bool unfiltered = mover->unfiltered;
    size_t count = mover->failed ? 0 : near->count, kept = 0;
    mover->covered = covered;
    for (size_t i = 0; i < count; i++) {
        Body *other = near->items[i];
        if (body_owner(other) != body && (unfiltered || mask_has(other->mask, layer)))
            near->items[kept++] = other;
    }
    near->count = kept;
    for (size_t i = 0; mover->lists_unknown && i < near->count; i++) {
        if (mover_response(mover, near->items[i]) == FILTER_UNKNOWN)
            mover_record(mover, mover->body, near->items[i], 0, (Vec){0, 0}, FILTER_UNKNOWN);
    }
}

void mover_search(Mover *mover, Box area)
{
    /* With a margin, the nudges that follow need no search of their own. */
    area = box_grow(area, 8 * mover->tolerance.depth);
    mover->failed |= !world_query_box(
        mover->world, area, mover_among(mover->body, mover_mask(mover)), &mover->scratch->near);
    mover_take_near(mover, area);
}

void mover_look_along(Mover *mover, Box box, Vec delta)
{
    if (box_within(box_on_way(box, delta), mover->covered))
        return;
    mover->failed |=
        !world_query_swept(mover->world, box, delta, mover_among(mover->body, mover_mask(mover)),
                           &mover->scratch->near);
    mover_take_near(mover, box_empty());
}

void mover_begin(Mover *mover, MoverScratch *scratch, Body *body, double reach)
{
    mover->world = scratch->world;
    mover->scratch = scratch;
    mover->body = body;
    mover->position = body_position(body);
    mover->shape = body_shape(body);
    mover->tolerance = tolerance_of(&mover->shape);
    mover->response = (Response)body->response;
    mover->filter = NULL;
    mover->set_aside = NULL;
    mover->ignores = NULL;
    mover->covered = box_empty();
    mover->up = USUAL_UP;
    mover->ground_upward = 0;
    mover->compound = mover->unfiltered = body->compound;
    mover->lists_unknown = mover->drops = mover->stuck = mover->under_way = mover->failed = false;
    if (reach < INFINITY)
        mover_look_round(mover, shape_bounds(&mover->shape), reach);
}

Mover mover_of_shape(const Mover *mover, Body *shape)
{
    Mover single = *mover;
    single.compound = false;
    if (shape == mover->body)
        return single;
    single.body = shape;
    single.shape = body_shape_at(shape, attachment_position(shape, shape_position(&mover->shape)));
    single.position = attachment_position(shape, mover->position);
    single.tolerance = tolerance_of(&single.shape);
    return single;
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

void mover_record(Mover *mover, Body *shape, Body *other, double t, Vec normal, int response)
{
    Vec closing = vec_sub(body_velocity(body_owner(other)), body_velocity(mover->body));
    Hit hit = {.body = mover->body,
               .other = other,
               .shape = shape,
               .t = t,
               .normal = normal,
               .response = response,
               .position = mover->position,
               .other_position = body_position(other),
               .speed = max_of(vec_dot(closing, normal), 0)};
    mover->failed |= !ARRAY_PUSH(&mover->world->memory, &mover->scratch->hits, hit);
}

/* Sets `crossed` to what a single shape passes through. */
static void find_crossings(Mover *mover, Vec delta)
{
    CastHits *crossed = &mover->scratch->crossed;
    const BodyList *near = &mover->scratch->near;
    Shape shape = mover_shape(mover, mover->position);
    mover_look_along(mover, shape_bounds(&shape), delta);
    crossed->count = 0;
    for (size_t i = 0; i < near->count; i++) {
        CastHit hit = {.body = near->items[i]};
        int response = mover_response(mover, hit.body);
        if ((response == RESPONSE_CROSS || response == FILTER_UNKNOWN) &&
            shape_crosses(&shape, delta, SHAPE_OF(hit.body), mover->under_way, &hit.impact))
            mover->failed |= !ARRAY_PUSH(&mover->world->memory, crossed, hit);
    }
    cast_hits_sort(crossed);
}

static bool is_earlier(const void *a, const void *b, void *context)
{
    (void)context;
    const Hit *one = a, *other = b;
    if (one->t != other->t)
        return one->t < other->t;
    return pair_of(one->shape->slot, one->other->slot) <
           pair_of(other->shape->slot, other->other->slot);
}

static void record_crossings(Mover *mover, Vec end, double since, double until)
{
    HitList *hits = &mover->scratch->hits;
    size_t first = hits->count;
    Vec from = mover->position, delta = vec_sub(end, from);
    for (Body *shape = mover->body; shape; shape = mover_next_shape(mover, shape)) {
        Mover single = mover_of_shape(mover, shape);
        find_crossings(&single, delta);
        mover_rejoin(mover, &single);
        for (size_t i = 0; i < mover->scratch->crossed.count; i++) {
            const CastHit *hit = &mover->scratch->crossed.items[i];
            mover->position = vec_add(from, vec_scale(delta, hit->impact.t));
            mover_record(mover, shape, hit->body, since + hit->impact.t * (until - since),
                         hit->impact.normal, mover_response(&single, hit->body));
        }
        mover->position = from;
    }
    if (mover->compound && hits->count > first)
        sort_items(hits->items + first, hits->count - first, sizeof(Hit), is_earlier, NULL);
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

static Vec point_of_hit(const Hit *hit)
{
    Shape a = body_shape_at(hit->shape, position_on_body(hit->shape, hit->body, hit->position));
    Shape b = body_shape_at(hit->other, hit->other_position);
    return cast_hit_point(&a, &b, hit->normal);
}

bool mover_note_hits(MoverScratch *scratch)
{
    for (size_t i = 0; i < scratch->hits.count; i++) {
        const Hit *hit = &scratch->hits.items[i];
        if (!(response_blocks(hit->response)
                  ? world_note_hit(scratch->world, hit->shape, hit->other, hit->normal,
                                   point_of_hit(hit), hit->speed)
                  : world_note_crossing(scratch->world, hit->shape, hit->other)))
            return false;
    }
    return true;
}

bool world_commit_move(World *world, Body *body, Vec end)
{
    MoverScratch *scratch = world->parts[PART_MOVER].state;
    body->role = ROLE_MOVER;
    body_place(body, end);
    return scratch->hits.count == 0 || mover_note_hits(scratch);
}

bool mover_commit(Mover *mover)
{
    return !mover->failed && world_commit_move(mover->world, mover->body, mover->position);
}
