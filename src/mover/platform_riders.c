/* Finds the loads of a push: the bodies that the platform carries or shoves, and how far. */
#include "mover/legacy.h"
#include "mover/platform.h"
#include "world/search.h"

/* A load slides along a wall only if it gains at least this much of the distance on its pusher. */
#define LEAST_GAIN 0.5

bool strikes_load(const Push *push, Body *body, Vec from, Vec motion, const Load *load, Strike *out)
{
    Mover mover = {
        .world = push->world, .body = body, .tolerance = tolerance_of(&body->shape), .stuck = true};
    Shape shape = mover_shape(&mover, from);
    Shape pusher = shape_at(&load->body->shape, load->start);
    return !vec_is_zero(motion) && mover_strikes(&mover, &shape, motion, load->body, &pusher, out);
}

static bool rests_on(const Push *push, Body *body, const Load *load, Strike *out)
{
    Vec weight = {0, MOVER_FEEL * tolerance_of(&body->shape).depth};
    return strikes_load(push, body, shape_position(&body->shape), weight, load, out) &&
           out->face.normal.y < -0.1;
}

static double distance_across(Vec point, const Body *body)
{
    return fabs(box_nearest(shape_bounds(&body->shape), point).x - point.x);
}

/* Of two things that a body stands on, only the one nearer its middle carries it along. Otherwise a
 * lift that is made of two shapes would carry it twice. */
static bool has_nearer_support(Push *push, Body *body, const Body *support)
{
    World *world = push->world;
    Vec middle = shape_center(&body->shape);
    double distance = distance_across(middle, support);
    if (distance == 0)
        return false;
    Box area = box_grow(shape_bounds(&body->shape), MOVER_FEEL * tolerance_of(&body->shape).depth);
    push->failed |= !world_gather(world, area, body->mask);
    for (size_t i = 0; i < world->found.count && !push->failed; i++) {
        Body *other = world->found.items[i];
        Load under = {.body = other, .start = shape_position(&other->shape)};
        Strike strike;
        if (other != body && !other->sensor && bodies_meet(body, other) &&
            distance_across(middle, other) < distance && rests_on(push, body, &under, &strike))
            return true;
    }
    return false;
}

/* A load that comes just up to a body strikes nothing, yet may end a hair inside it. */
static bool ends_within(const Push *push, const Load *load, Vec motion, const Body *body,
                        Impact *out)
{
    const Shape *start = &load->body->shape;
    Vec overshoot = vec_scale(load->normal, push_overshoot(push, load));
    Shape end = shape_moved(start, vec_add(motion, overshoot));
    Contact contact;
    if (load->body->one_way || body->one_way || !shape_overlaps(&body->shape, &end) ||
        shape_overlaps(&body->shape, start) || !shape_contact(&body->shape, &end, &contact))
        return false;
    *out = (Impact){1, contact.normal};
    return true;
}

/* A rider is met before all else, at a time below 0. */
static bool meets(Push *push, const Load *load, Vec motion, Body *body, Impact *out)
{
    Strike strike;
    Vec position = shape_position(&body->shape);
    if (rests_on(push, body, load, &strike) &&
        (motion.y < 0 || !has_nearer_support(push, body, load->body))) {
        *out = (Impact){-1, strike.face.normal};
        return true;
    }
    if (!strikes_load(push, body, position, vec_neg(motion), load, &strike))
        return ends_within(push, load, motion, body, out);
    *out = (Impact){strike_time(&strike), strike.face.normal};
    return true;
}

static bool is_platform(const void *push, const Body *body)
{
    return body == ((const Push *)push)->platform;
}

void load_begin(Push *push, const Load *load, Mover *mover)
{
    mover_begin(mover, push->world, load->body, vec_length(load->shift));
    mover->response = RESPONSE_SLIDE;
    mover->ignores = is_platform;
    mover->context = push;
    mover->stuck = !mover_settle(mover, &mover->position);
}

/* Slides like any body, but speeds up along a slanting wall so as to keep ahead of its pusher. */
void load_keep_ahead(const Load *load, double extra, Mover *mover)
{
    Vec goal = vec_add(vec_add(load->start, load->shift), vec_scale(load->normal, extra));
    Vec delta = vec_sub(goal, mover->position);
    Course course = {.wish = delta};
    for (int hits = 0; hits < COURSE_HIT_LIMIT && !vec_is_zero(delta); hits++) {
        Leg leg = mover_plan(mover, mover->position, delta);
        mover_follow(mover, &leg, 0);
        if (!leg.other)
            return;
        mover_record(mover, leg.other, 0, leg.normal, RESPONSE_SLIDE);
        bool crease = course_in_crease(&course, leg.normal);
        delta = course_deflect(&course, vec_scale(delta, 1 - leg.t), leg.normal, RESPONSE_SLIDE);
        double behind = vec_dot(vec_sub(goal, mover->position), load->normal);
        Vec along = tangent_toward(leg.normal, load->normal);
        double gain = vec_dot(along, load->normal);
        if (!crease && gain >= LEAST_GAIN && vec_dot(delta, load->normal) < behind)
            delta = vec_scale(along, behind / gain);
    }
}

static bool is_loose(const Push *push, const Body *body)
{
    return !body->fixed && (push->loose ? mask_has(push->loose, body->layer) : body_is_loose(body));
}

static bool gives_way(const void *push, const Body *body)
{
    return is_platform(push, body) || is_loose(push, body);
}

/* The move that a load would make among the walls alone. */
static Vec foresee_move(Push *push, const Load *load)
{
    size_t hit_count = push->movement->hits.count;
    Mover mover;
    load_begin(push, load, &mover);
    mover.ignores = gives_way;
    load_keep_ahead(load, 0, &mover);
    push->failed |= mover.failed;
    push->movement->hits.count = hit_count;
    bool unhindered = vec_equal(mover.position, vec_add(load->start, load->shift));
    return unhindered ? load->shift : vec_sub(mover.position, load->start);
}

static bool may_move(Push *push, const Body *body)
{
    if (push->loose)
        return is_loose(push, body);
    bool level;
    push->failed |= !world_is_level(push->world, body, push->platform, &level);
    return !level;
}

/* Sets the world's `sorted` to the bodies near a load's way that are neither fixed nor sensors. */
static void sight_candidates(Push *push, const Load *load)
{
    World *world = push->world;
    const Body *body = load->body;
    double margin = 2 * MOVER_FEEL * max_of(tolerance_of(&body->shape).depth, USUAL_DEPTH);
    margin += vec_magnitude(vec_sub(load->passed_on, load->shift));
    Box bounds = box_grow(shape_bounds(&body->shape), margin);
    push->movement->sorted.count = 0;
    push->failed |= !world_gather_along(world, bounds, load->shift, body->mask);
    for (size_t i = 0; i < world->found.count && !push->failed; i++) {
        Body *other = world->found.items[i];
        if (other != body && other != push->platform && !other->sensor && !other->fixed &&
            bodies_meet(other, body))
            push->failed |=
                !ARRAY_PUSH(&world->memory, &push->movement->sorted, (Sighting){.body = other});
    }
}

/* A body that may prove to be a wall is met by the move that it would cut short. */
static Vec motion_against(const Push *push, const Load *load, const Body *body)
{
    return is_loose(push, body) ? load->passed_on : load->shift;
}

static double part_of(Vec motion, Vec whole)
{
    return vec_equal(motion, whole) ? 1
                                    : clamp(vec_dot(motion, whole) / vec_dot(whole, whole), 0, 1);
}

/* Appends a load for each body that this one carries or shoves, nearest first. */
static void append_met(Push *push, size_t number)
{
    Load load = push->movement->loads.items[number];
    Sightings *met = &push->movement->sorted;
    sight_candidates(push, &load);
    size_t kept = 0;
    for (size_t i = 0; i < met->count; i++) {
        Sighting *seen = &met->items[i];
        if (meets(push, &load, motion_against(push, &load, seen->body), seen->body,
                  &seen->impact) &&
            may_move(push, seen->body))
            met->items[kept++] = *seen;
    }
    met->count = kept;
    sightings_sort(met);
    for (size_t i = 0; i < met->count; i++) {
        const Sighting *seen = &met->items[i];
        Vec motion = motion_against(push, &load, seen->body);
        double rest = 1 - max_of(seen->impact.t, 0);
        Load next = {.body = seen->body,
                     .pusher = number,
                     .start = shape_position(&seen->body->shape),
                     .normal = seen->impact.normal,
                     .shift = vec_scale(motion, rest),
                     .share = load.share * part_of(motion, load.shift) * rest};
        push->failed |= !ARRAY_PUSH(&push->world->memory, &push->movement->loads, next);
    }
}

/* A body that is not known to be loose is a wall to the loads that run into it, unless the platform
 * itself comes to it as soon. */
static bool may_choose(const Push *push, const Load *load)
{
    if (load->pusher > 0 && !is_loose(push, load->body))
        return false;
    return push->movement->marks.items[load->body->slot] != PINNED || load->share == 1;
}

static void choose(Push *push, size_t number)
{
    Movement *movement = push->movement;
    Load load = movement->loads.items[number];
    movement->marks.items[load.body->slot] = (uint32_t)number + 1;
    movement->loads.items[number].passed_on = number ? foresee_move(push, &load) : load.shift;
    size_t first = movement->loads.count;
    if (!load.body->sensor)
        append_met(push, number);
    for (size_t i = first; i < movement->loads.count; i++) {
        const Load *met = &movement->loads.items[i];
        if (number > 0 && !is_loose(push, met->body) && !movement->marks.items[met->body->slot])
            movement->marks.items[met->body->slot] = PINNED;
        Alarm turn = {.time = -met->share, .number = (uint32_t)i};
        push->failed |= !alarms_add(&movement->alarms, &push->world->memory, turn);
    }
}

/* The load that goes furthest is chosen first. None passes on more than its share, so that one
 * cannot be bettered. */
void choose_loads(Push *push)
{
    Movement *movement = push->movement;
    movement->alarms.count = 0;
    if (movement->loads.count > 0)
        choose(push, 0);
    while (movement->alarms.count > 0) {
        size_t number = alarms_take(&movement->alarms).number;
        const Load *load = &movement->loads.items[number];
        if (!load_of(movement, load->body) && may_choose(push, load))
            choose(push, number);
    }
}
