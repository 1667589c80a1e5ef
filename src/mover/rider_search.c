#include "mover/rider_search.h"

#include "mover/legacy.h"
#include "world/search.h"

/* A rider slides along a wall only if it gains at least this much of the distance on its pusher. */
#define LEAST_GAIN 0.5

bool cast_at_rider(const Push *push, Body *body, Vec from, Vec motion, const Rider *rider,
                   CastOutput *out)
{
    Mover mover = {.world = push->world,
                   .body = body,
                   .tolerance = tolerance_of(&body->shape),
                   .up = push->up,
                   .stuck = true};
    Shape shape = mover_shape(&mover, from);
    Shape pusher = shape_at(&rider->body->shape, rider->start);
    return !vec_is_zero(motion) && mover_cast(&mover, &shape, motion, rider->body, &pusher, out);
}

static bool rests_on(const Push *push, Body *body, const Rider *rider, CastOutput *out)
{
    Vec weight = vec_scale(vec_neg(push->up), MOVER_FEEL * tolerance_of(&body->shape).depth);
    return cast_at_rider(push, body, shape_position(&body->shape), weight, rider, out) &&
           vec_dot(out->face.normal, push->up) > 0.1;
}

static double distance_across(const Push *push, Vec point, const Body *body)
{
    Vec right = vec_clockwise(push->up);
    return max_of(0, -min_of(shape_support(&body->shape, point, right),
                             shape_support(&body->shape, point, vec_neg(right))));
}

/* Of two things that a body stands on, only the one nearer its middle carries it along. Otherwise a
 * lift that is made of two shapes would carry it twice. */
static bool has_nearer_support(Push *push, Body *body, const Body *support)
{
    World *world = push->world;
    Vec middle = shape_center(&body->shape);
    double distance = distance_across(push, middle, support);
    if (distance == 0)
        return false;
    Box area = box_grow(shape_bounds(&body->shape), MOVER_FEEL * tolerance_of(&body->shape).depth);
    push->failed |= !world_gather(world, area, body->mask);
    for (size_t i = 0; i < world->found.count && !push->failed; i++) {
        Body *other = world->found.items[i];
        Rider under = {.body = other, .start = shape_position(&other->shape)};
        CastOutput cast;
        if (other != body && !other->sensor && bodies_meet(body, other) &&
            distance_across(push, middle, other) < distance && rests_on(push, body, &under, &cast))
            return true;
    }
    return false;
}

/* A rider that comes just up to a body hits nothing, yet may end a hair inside it. */
static bool ends_within(const Push *push, const Rider *rider, Vec motion, const Body *body,
                        Impact *out)
{
    const Shape *start = &rider->body->shape;
    Vec overshoot = vec_scale(rider->normal, push_overshoot(push, rider));
    Shape end = shape_moved(start, vec_add(motion, overshoot));
    Contact contact;
    if (rider->body->one_way || body->one_way || !shape_overlaps(&body->shape, &end) ||
        shape_overlaps(&body->shape, start) || !shape_contact(&body->shape, &end, &contact))
        return false;
    *out = (Impact){1, contact.normal};
    return true;
}

/* A rider is met before all else, at a time below 0. */
static bool meets(Push *push, const Rider *rider, Vec motion, Body *body, Impact *out)
{
    CastOutput cast;
    Vec position = shape_position(&body->shape);
    bool carries = !push->by_character || rider->body != push->platform;
    if (carries && rests_on(push, body, rider, &cast) &&
        (vec_dot(motion, push->up) > 0 || !has_nearer_support(push, body, rider->body))) {
        *out = (Impact){-1, cast.face.normal};
        return true;
    }
    if (!cast_at_rider(push, body, position, vec_neg(motion), rider, &cast))
        return ends_within(push, rider, motion, body, out);
    *out = (Impact){shape_cast_time(&cast), cast.face.normal};
    return true;
}

static bool is_platform(const void *push, const Body *body)
{
    return body == ((const Push *)push)->platform;
}

void rider_begin(Push *push, const Rider *rider, Mover *mover)
{
    mover_begin(mover, push->world, rider->body, vec_length(rider->shift));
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
        mover_record(mover, segment.other, 0, segment.normal, RESPONSE_SLIDE);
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

static bool is_loose(const Push *push, const Body *body)
{
    return push->loose ? is_loose_on(body, push->loose) : !body->fixed && body_is_loose(body);
}

static bool gives_way(const void *push, const Body *body)
{
    return is_platform(push, body) || is_loose(push, body);
}

/* The move that a rider would make among the walls alone. */
static Vec foresee_move(Push *push, const Rider *rider)
{
    size_t hit_count = push->movement->hits.count;
    Mover mover;
    rider_begin(push, rider, &mover);
    mover.ignores = gives_way;
    rider_keep_ahead(rider, 0, &mover);
    push->failed |= mover.failed;
    push->movement->hits.count = hit_count;
    bool unhindered = vec_equal(mover.position, vec_add(rider->start, rider->shift));
    return unhindered ? rider->shift : vec_sub(mover.position, rider->start);
}

static bool may_move(Push *push, const Rider *pusher, const Body *body)
{
    if (push->filter && pusher->body == push->platform &&
        !response_blocks(filter_results_find(push->filter, body)))
        return false;
    if (push->loose)
        return is_loose(push, body);
    bool level;
    push->failed |= !world_is_level(push->world, body, push->platform, &level);
    return !level;
}

/* Sets the world's `sorted` to the bodies near a rider's way that are neither fixed nor sensors. */
static void list_candidates(Push *push, const Rider *rider)
{
    World *world = push->world;
    const Body *body = rider->body;
    double margin = 2 * MOVER_FEEL * max_of(tolerance_of(&body->shape).depth, USUAL_DEPTH);
    margin += vec_magnitude(vec_sub(rider->passed_on, rider->shift));
    Box bounds = box_grow(shape_bounds(&body->shape), margin);
    push->movement->sorted.count = 0;
    push->failed |= !world_gather_along(world, bounds, rider->shift, body->mask);
    for (size_t i = 0; i < world->found.count && !push->failed; i++) {
        Body *other = world->found.items[i];
        if (other != body && other != push->platform && !other->sensor && !other->fixed &&
            bodies_meet(other, body))
            push->failed |=
                !ARRAY_PUSH(&world->memory, &push->movement->sorted, (Sighting){.body = other});
    }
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
    Rider rider = push->movement->riders.items[number];
    Sightings *met = &push->movement->sorted;
    list_candidates(push, &rider);
    size_t kept = 0;
    for (size_t i = 0; i < met->count; i++) {
        Sighting *seen = &met->items[i];
        if (meets(push, &rider, motion_against(push, &rider, seen->body), seen->body,
                  &seen->impact) &&
            may_move(push, &rider, seen->body))
            met->items[kept++] = *seen;
    }
    met->count = kept;
    sightings_sort(met);
    for (size_t i = 0; i < met->count; i++) {
        const Sighting *seen = &met->items[i];
        Vec motion = motion_against(push, &rider, seen->body);
        double rest = 1 - max_of(seen->impact.t, 0);
        Rider next = {.body = seen->body,
                      .pusher = number,
                      .start = shape_position(&seen->body->shape),
                      .normal = seen->impact.normal,
                      .shift = vec_scale(motion, rest),
                      .share = rider.share * part_of(motion, rider.shift) * rest};
        push->failed |= !ARRAY_PUSH(&push->world->memory, &push->movement->riders, next);
    }
}

/* A body that is not known to be loose is a wall to the riders that run into it, unless the
 * platform itself comes to it as soon. */
static bool may_choose(const Push *push, const Rider *rider)
{
    if (rider->pusher > 0 && !is_loose(push, rider->body))
        return false;
    return push->movement->marks.items[rider->body->slot] != PINNED || rider->share == 1;
}

static void choose(Push *push, size_t number)
{
    Movement *movement = push->movement;
    Rider rider = movement->riders.items[number];
    movement->marks.items[rider.body->slot] = (uint32_t)number + 1;
    movement->riders.items[number].passed_on = number ? foresee_move(push, &rider) : rider.shift;
    size_t first = movement->riders.count;
    if (!rider.body->sensor)
        append_met(push, number);
    for (size_t i = first; i < movement->riders.count; i++) {
        const Rider *met = &movement->riders.items[i];
        if (number > 0 && !is_loose(push, met->body) && !movement->marks.items[met->body->slot])
            movement->marks.items[met->body->slot] = PINNED;
        Alarm turn = {.time = -met->share, .number = (uint32_t)i};
        push->failed |= !alarms_add(&movement->alarms, &push->world->memory, turn);
    }
}

/* The rider that goes furthest is chosen first. None passes on more than its share, so that one
 * cannot be bettered. */
void choose_riders(Push *push)
{
    Movement *movement = push->movement;
    movement->alarms.count = 0;
    if (movement->riders.count > 0)
        choose(push, 0);
    while (movement->alarms.count > 0) {
        size_t number = alarms_take(&movement->alarms).number;
        const Rider *rider = &movement->riders.items[number];
        if (!rider_of(movement, rider->body) && may_choose(push, rider))
            choose(push, number);
    }
}
