#include "mover/rider_search.h"

#include "mover/legacy.h"
#include "world/search.h"

/* A rider slides along a wall only if it gains at least this much of the distance on its pusher. */
#define LEAST_GAIN 0.5

/* Of the shapes of two bodies. The caller has seen to it that lone shapes meet. */
static bool can_collide(const Body *a, const Body *b)
{
    bool lone = !body_owner(a)->compound && !body_owner(b)->compound;
    return lone || (!a->sensor && !b->sensor && bodies_meet(a, b));
}

static bool cast_shape(const Push *push, Body *shape, Vec from, Vec motion, const Body *other,
                       Vec other_position, CastOutput *out)
{
    Mover mover = {.body = shape, .shape = body_shape(shape), .up = push->up, .stuck = true};
    mover.tolerance = tolerance_of(&mover.shape);
    Shape start = mover_shape(&mover, from), obstacle = body_shape_at(other, other_position);
    return mover_cast(&mover, &start, motion, other, &obstacle, out);
}

bool cast_at_rider(const Push *push, Body *body, Vec from, Vec motion, const Rider *rider,
                   CastOutput *out)
{
    bool found = false;
    for (Body *shape = body; shape && !vec_is_zero(motion); shape = shape->next_shape) {
        for (const Body *other = rider->body; other; other = other->next_shape) {
            CastOutput cast;
            if (can_collide(shape, other) &&
                cast_shape(push, shape, position_on_body(shape, body, from), motion, other,
                           position_on_body(other, rider->body, rider->start), &cast) &&
                (!found || cast.order < out->order)) {
                *out = cast;
                found = true;
            }
        }
    }
    return found;
}

static bool rests_on(const Push *push, Body *body, const Rider *rider, CastOutput *out)
{
    Vec weight = vec_scale(vec_neg(push->up), MOVER_FEEL * tolerance_of(SHAPE_OF(body)).depth);
    return cast_at_rider(push, body, body_position(body), weight, rider, out) &&
           vec_dot(out->face.normal, push->up) > 0.1;
}

static double distance_across(const Push *push, Vec point, const Body *body)
{
    Vec right = vec_clockwise(push->up);
    double least = INFINITY;
    for (const Body *part = body; part; part = part->next_shape) {
        Shape shape = body_shape(part);
        if (part == body || !part->sensor)
            least = min_of(least, -min_of(shape_support(&shape, point, right),
                                          shape_support(&shape, point, vec_neg(right))));
    }
    return max_of(0, least);
}

/* Of two things that a body stands on, only the one nearer its middle carries it along. Otherwise a
 * lift that is made of two shapes would carry it twice. */
static bool has_nearer_support(Push *push, Body *body, const Body *support)
{
    Vec middle = shape_center(SHAPE_OF(body));
    double distance = distance_across(push, middle, support);
    if (distance == 0)
        return false;
    Box area = box_grow(compound_bounds(body, body_position(body)),
                        MOVER_FEEL * tolerance_of(SHAPE_OF(body)).depth);
    BodyList *found = &push->scratch->found;
    push->failed |= !world_query_box(push->world, area, among(body->mask), found);
    for (size_t i = 0; i < found->count && !push->failed; i++) {
        Body *other = body_owner(found->items[i]);
        Rider under = {.body = other, .start = body_position(other)};
        CastOutput cast;
        if (!found->items[i]->sensor && bodies_meet(body, found->items[i]) &&
            distance_across(push, middle, other) < distance && rests_on(push, body, &under, &cast))
            return true;
    }
    return false;
}

/* A rider that comes just up to a body hits nothing, yet may end a hair inside it. */
static bool ends_within(const Push *push, const Rider *rider, Vec motion, const Body *body,
                        Impact *out)
{
    Vec way = vec_add(motion, vec_scale(rider->normal, push_overshoot(push, rider)));
    for (const Body *mine = rider->body; mine; mine = mine->next_shape) {
        Shape start = body_shape(mine), end = shape_moved(&start, way);
        for (const Body *theirs = body; theirs; theirs = theirs->next_shape) {
            Shape other = body_shape(theirs);
            Contact contact;
            if (can_collide(mine, theirs) && !mine->one_way && !theirs->one_way &&
                shape_overlaps(&other, &end) && !shape_overlaps(&other, &start) &&
                shape_contact(&other, &end, &contact)) {
                *out = (Impact){1, contact.normal};
                return true;
            }
        }
    }
    return false;
}

/* A rider is met before all else, at a time below 0. */
static bool meets(Push *push, const Rider *rider, Vec motion, Body *body, Impact *out)
{
    CastOutput cast;
    Vec position = body_position(body);
    bool carries = !push->by_character || rider->body != push->platform;
    if (carries && rests_on(push, body, rider, &cast) &&
        (vec_dot(motion, push->up) > 0 || !has_nearer_support(push, body, rider->body))) {
        *out = (Impact){-1, cast.face.normal};
        return true;
    }
    if (!body->compound && !rider->body->compound &&
        only_grazes(SHAPE_OF(rider->body), motion, SHAPE_OF(body), rider->sinking_depth))
        return false;
    if (!cast_at_rider(push, body, position, vec_neg(motion), rider, &cast))
        return ends_within(push, rider, motion, body, out);
    *out = (Impact){shape_cast_time(&cast), cast.face.normal};
    return true;
}

static bool is_platform(const void *push, const Body *body)
{
    return body_owner(body) == ((const Push *)push)->platform;
}

void rider_begin(Push *push, const Rider *rider, Mover *mover)
{
    mover_begin(mover, push->mover_scratch, rider->body, vec_length(rider->shift));
    mover->response = RESPONSE_SLIDE;
    mover->up = push->up;
    mover->ignores = push->by_character ? NULL : is_platform;
    mover->context = push;
    mover->stuck = !mover_depenetrate(mover, &mover->position);
}

/* Slides like any body, but speeds up along a slanting wall so as to keep ahead of its pusher. */
void rider_keep_ahead(const Rider *rider, double extra, Mover *mover)
{
    Vec goal = vec_add(vec_add(rider->start, rider->shift), vec_scale(rider->normal, extra));
    Vec delta = vec_sub(goal, mover->position);
    SlideState slide = {.wish = delta};
    for (int hits = 0; hits < SLIDE_HIT_LIMIT && !vec_is_zero(delta); hits++) {
        SweepSegment segment = mover_plan(mover, mover->position, delta);
        mover_follow(mover, &segment, 0);
        if (!segment.other)
            return;
        mover_record(mover, segment.shape, segment.other, 0, segment.normal, RESPONSE_SLIDE);
        bool crease = slide_in_crease(&slide, segment.normal);
        delta =
            slide_deflect(&slide, vec_scale(delta, 1 - segment.t), segment.normal, RESPONSE_SLIDE);
        double behind = vec_dot(vec_sub(goal, mover->position), rider->normal);
        Vec along = tangent_toward(segment.normal, rider->normal);
        double gain = vec_dot(along, rider->normal);
        if (!crease && gain >= LEAST_GAIN && vec_dot(delta, rider->normal) < behind)
            delta = vec_scale(along, behind / gain);
    }
}

/* Its joints have not made up for the last shove, so they hold it. */
static bool is_held_back(const Push *push, const Body *body)
{
    return push->strain && !vec_is_zero(push->stride) &&
           push->strain(body_owner(body), vec_unit(push->stride)) >
               vec_length(push->stride) / 2 + sinking_depth(body);
}

static bool is_loose(const Push *push, const Body *body)
{
    if (body_type(body) == TYPE_DYNAMIC && (push->leaves_dynamic || is_held_back(push, body)))
        return false;
    return push->loose ? is_loose_on(body, push->loose)
                       : !body_is_fixed(body) && legacy_is_loose(body);
}

static bool gives_way(const void *push, const Body *body)
{
    return is_platform(push, body) || is_loose(push, body);
}

/* The move that a rider would make among the walls alone. */
static Vec foresee_move(Push *push, Rider *rider)
{
    size_t hit_count = push->hits->count;
    Mover mover;
    rider_begin(push, rider, &mover);
    rider->sinking_depth = mover_sinking_depth(&mover);
    mover.ignores = gives_way;
    rider_keep_ahead(rider, 0, &mover);
    push->failed |= mover.failed;
    push->hits->count = hit_count;
    bool unhindered = vec_equal(mover.position, vec_add(rider->start, rider->shift));
    return unhindered ? rider->shift : vec_sub(mover.position, rider->start);
}

static bool may_move(Push *push, const Rider *pusher, const Body *body)
{
    if (push->filter && pusher->body == push->platform &&
        !response_blocks(filter_results_find(push->filter, body)))
        return false;
    return push->loose || body->type != TYPE_NONE ? is_loose(push, body)
                                                  : !legacy_is_level(push, body);
}

static void add_candidates(Push *push, const Rider *rider, const Body *shape)
{
    double margin = 2 * MOVER_FEEL * max_of(tolerance_of(SHAPE_OF(shape)).depth, USUAL_DEPTH);
    margin += vec_magnitude(vec_sub(rider->passed_on, rider->shift));
    BodyList *found = &push->scratch->found;
    push->failed |= !world_query_swept(push->world, box_grow(body_bounds(shape), margin),
                                       rider->shift, (Among){shape->mask, SOLID_SETS}, found);
    for (size_t i = 0; i < found->count && !push->failed; i++) {
        CastHit candidate = {.body = body_owner(found->items[i])};
        if (candidate.body != push->platform && !body_is_fixed(candidate.body) &&
            bodies_meet(found->items[i], shape))
            push->failed |= !ARRAY_PUSH(&push->world->memory, &push->scratch->met, candidate);
    }
}

/* Sets `met` to the bodies near a rider's way that are neither fixed nor sensors, each once. */
static void list_candidates(Push *push, const Rider *rider)
{
    CastHits *met = &push->scratch->met;
    met->count = 0;
    for (const Body *shape = rider->body; shape; shape = shape->next_shape) {
        if (!shape->sensor)
            add_candidates(push, rider, shape);
    }
    if (push->world->attached_count == 0)
        return;
    cast_hits_sort(met);
    size_t kept = 0;
    for (size_t i = 0; i < met->count; i++) {
        if (kept == 0 || met->items[kept - 1].body != met->items[i].body)
            met->items[kept++] = met->items[i];
    }
    met->count = kept;
}

/* A body that may prove to be a wall is met by the move that it would cut short. */
static Vec motion_against(const Push *push, const Rider *rider, const Body *body)
{
    return is_loose(push, body) ? rider->passed_on : rider->shift;
}

static double part_of(Vec motion, Vec whole)
{
    return vec_equal(motion, whole) ? 1
                                    : clamp(vec_dot(motion, whole) / vec_dot(whole, whole), 0, 1);
}

/* Appends a rider for each body that this one carries or shoves, nearest first. */
static void append_met(Push *push, size_t number)
{
    Rider rider = push->scratch->riders.items[number];
    CastHits *met = &push->scratch->met;
    list_candidates(push, &rider);
    size_t kept = 0;
    for (size_t i = 0; i < met->count; i++) {
        CastHit *seen = &met->items[i];
        if (meets(push, &rider, motion_against(push, &rider, seen->body), seen->body,
                  &seen->impact) &&
            may_move(push, &rider, seen->body))
            met->items[kept++] = *seen;
    }
    met->count = kept;
    cast_hits_sort(met);
    for (size_t i = 0; i < met->count; i++) {
        const CastHit *seen = &met->items[i];
        Vec motion = motion_against(push, &rider, seen->body);
        double rest = 1 - max_of(seen->impact.t, 0);
        Rider next = {.body = seen->body,
                      .pusher = number,
                      .start = body_position(seen->body),
                      .normal = seen->impact.normal,
                      .shift = vec_scale(motion, rest),
                      .share = rider.share * part_of(motion, rider.shift) * rest};
        push->failed |= !ARRAY_PUSH(&push->world->memory, &push->scratch->riders, next);
    }
}

/* A body that is not known to be loose is a wall to the riders that run into it, unless the
 * platform itself comes to it as soon. */
static bool may_choose(const Push *push, const Rider *rider)
{
    if (rider->pusher > 0 && !is_loose(push, rider->body))
        return false;
    return push->scratch->chosen.items[rider->body->slot] != PINNED || rider->share == 1;
}

static void choose(Push *push, size_t number)
{
    PushScratch *scratch = push->scratch;
    Rider rider = scratch->riders.items[number];
    scratch->chosen.items[rider.body->slot] = (uint32_t)number + 1;
    scratch->riders.items[number].passed_on =
        number ? foresee_move(push, &scratch->riders.items[number]) : rider.shift;
    size_t first = scratch->riders.count;
    append_met(push, number);
    for (size_t i = first; i < scratch->riders.count; i++) {
        const Rider *met = &scratch->riders.items[i];
        if (number > 0 && !is_loose(push, met->body) && !scratch->chosen.items[met->body->slot])
            scratch->chosen.items[met->body->slot] = PINNED;
        QueueItem turn = {.key = -met->share, .id = (uint32_t)i};
        push->failed |= !queue_push(&scratch->queue, &push->world->memory, turn);
    }
}

/* The rider that goes furthest is chosen first. None passes on more than its share, so that one
 * cannot be bettered. */
void choose_riders(Push *push)
{
    PushScratch *scratch = push->scratch;
    scratch->queue.count = 0;
    if (scratch->riders.count > 0)
        choose(push, 0);
    while (scratch->queue.count > 0) {
        size_t number = queue_pop(&scratch->queue).id;
        const Rider *rider = &scratch->riders.items[number];
        if (!rider_of(scratch, rider->body) && may_choose(push, rider))
            choose(push, number);
    }
}
