/* A platform's move. First it finds its loads: the bodies that it carries or shoves. Then each
 * goes as far as it can, and is crushed if that is not far enough to stay clear of its pusher. */
#include "world/mover.h"
#include "world/search.h"

/* The mark of a body that stands in the way of a load, and so is a wall. Other marks are the number
 * of a load plus 1. */
#define PINNED UINT32_MAX

/* A load slides along a wall only if it gains at least this much of the distance on its pusher. */
#define LEAST_GAIN 0.5

typedef struct {
    World *world;
    Movement *movement;
    Vec delta;
    const Mask *loose;
    bool failed;
} Push;

static Vec shift_of(const Push *push, const Load *load)
{
    return vec_scale(push->delta, load->share);
}

/* Whether `body`, moving by `motion` from `from`, strikes the load where that started. */
static bool strikes_load(const Push *push, Body *body, Vec from, Vec motion, const Load *load,
                         Strike *out)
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

/* A rider is met before all else, at a time below 0. */
static bool meets(Push *push, const Load *load, Body *body, Impact *out)
{
    Strike strike;
    Vec position = shape_position(&body->shape);
    if (rests_on(push, body, load, &strike) &&
        (push->delta.y < 0 || !has_nearer_support(push, body, load->body))) {
        *out = (Impact){-1, strike.face.normal};
        return true;
    }
    if (!strikes_load(push, body, position, vec_neg(shift_of(push, load)), load, &strike))
        return false;
    *out = (Impact){strike_time(&strike), strike.face.normal};
    return true;
}

/* Appends a load for each body that this one carries or shoves, nearest first. */
static void append_met(Push *push, size_t number)
{
    World *world = push->world;
    Load load = push->movement->loads.items[number];
    Sightings *met = &push->movement->sorted;
    double margin = 2 * MOVER_FEEL * max_of(tolerance_of(&load.body->shape).depth, USUAL_DEPTH);
    Box bounds = box_grow(shape_bounds(&load.body->shape), margin);
    met->count = 0;
    if (!world_gather_along(world, bounds, shift_of(push, &load), load.body->mask)) {
        push->failed = true;
        return;
    }
    for (size_t i = 0; i < world->found.count; i++) {
        Sighting seen = {.body = world->found.items[i]};
        bool may_move = seen.body != load.body && !seen.body->sensor && !seen.body->fixed;
        if (may_move && bodies_meet(seen.body, load.body))
            push->failed |= !ARRAY_PUSH(&world->memory, met, seen);
    }
    size_t kept = 0;
    for (size_t i = 0; i < met->count; i++) {
        if (meets(push, &load, met->items[i].body, &met->items[i].impact))
            met->items[kept++] = met->items[i];
    }
    met->count = kept;
    sightings_sort(met);
    for (size_t i = 0; i < met->count; i++) {
        const Sighting *seen = &met->items[i];
        Load next = {seen->body,
                     number,
                     shape_position(&seen->body->shape),
                     seen->impact.normal,
                     load.share * (1 - max_of(seen->impact.t, 0)),
                     false};
        push->failed |= !ARRAY_PUSH(&world->memory, &push->movement->loads, next);
    }
}

/* Of the loads for one body, the one that goes furthest counts. Without `loose`, what a load runs
 * into is a wall, unless the platform itself comes to it as soon. */
static void choose_loads(Push *push)
{
    Movement *movement = push->movement;
    size_t direct = SIZE_MAX;
    for (size_t number = 0; number < movement->loads.count; number++) {
        Load load = movement->loads.items[number];
        uint32_t *mark = &movement->marks.items[load.body->slot];
        if (number >= direct || (number > 0 && !mask_has(push->loose, load.body->layer)) ||
            (*mark == PINNED && load.share < 1) ||
            (*mark && *mark != PINNED && movement->loads.items[*mark - 1].share >= load.share))
            continue;
        *mark = (uint32_t)number + 1;
        size_t first = movement->loads.count;
        if (!load.body->sensor)
            append_met(push, number);
        if (push->loose)
            continue;
        direct = number == 0 ? movement->loads.count : direct;
        for (size_t i = first; number > 0 && i < movement->loads.count; i++) {
            uint32_t *other = &movement->marks.items[movement->loads.items[i].body->slot];
            *other = *other ? *other : PINNED;
        }
    }
}

static bool is_chosen(const Push *push, size_t number)
{
    const Movement *movement = push->movement;
    return movement->marks.items[movement->loads.items[number].body->slot] == number + 1;
}

/* Slides like any body, but speeds up along a slanting wall so as to keep ahead of its pusher. */
static void keep_ahead(Mover *mover, const Load *load, Vec goal)
{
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

/* Rounding leaves a load a hair inside its pusher, or short of it. */
static bool seat(Mover *mover, const Load *load, const Body *pusher)
{
    mover->ignored = NULL;
    if (!mover_settle(mover, &mover->position))
        return false;
    Leg leg =
        mover_plan(mover, mover->position, vec_scale(load->normal, -4 * mover->tolerance.depth));
    if (leg.other == pusher)
        mover->position = leg.end;
    return true;
}

/* True if the load, seen from `pusher`, has gone into it. */
static bool is_overtaken(const Push *push, const Mover *mover, const Load *load, const Load *pusher)
{
    Vec gained = vec_sub(vec_sub(mover->position, load->start), shift_of(push, pusher));
    Strike strike;
    return !pusher->body->one_way && vec_length(gained) > mover->tolerance.depth &&
           strikes_load(push, load->body, load->start, gained, pusher, &strike);
}

static void move_load(Push *push, Load *load)
{
    const Load *platform = push->movement->loads.items, *pusher = platform + load->pusher;
    Vec shift = shift_of(push, load);
    Mover mover;
    mover_begin(&mover, push->world, load->body, vec_length(shift));
    mover.response = RESPONSE_SLIDE;
    mover.ignored = platform->body;
    mover.stuck = !mover_settle(&mover, &mover.position);
    keep_ahead(&mover, load, vec_add(load->start, shift));
    load->crushed = is_overtaken(push, &mover, load, pusher) ||
                    (!seat(&mover, load, pusher->body) && !platform->body->one_way);
    body_place(load->body, mover.position);
    push->failed |= mover.failed;
}

/* Those in front go first, to make room. `pending` gets their numbers in that order. */
static bool order_loads(Push *push)
{
    Movement *movement = push->movement;
    Memory *memory = &push->world->memory;
    if (!ARRAY_RESERVE(memory, &movement->sorted, movement->loads.count) ||
        !ARRAY_RESERVE(memory, &movement->pending, movement->loads.count))
        return false;
    movement->sorted.count = 0;
    for (size_t number = 1; number < movement->loads.count; number++) {
        Body *body = movement->loads.items[number].body;
        Impact place = {.t = -vec_dot(shape_center(&body->shape), push->delta)};
        if (is_chosen(push, number))
            movement->sorted.items[movement->sorted.count++] = (Sighting){body, place};
    }
    sightings_sort(&movement->sorted);
    movement->pending.count = movement->sorted.count;
    for (size_t i = 0; i < movement->sorted.count; i++)
        movement->pending.items[i] =
            movement->marks.items[movement->sorted.items[i].body->slot] - 1;
    return true;
}

/* A load that fell short may only have been waiting for another, so it has a second turn. */
static void move_loads(Push *push)
{
    Movement *movement = push->movement;
    for (int turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < movement->pending.count; i++) {
            Load *load = &movement->loads.items[movement->pending.items[i]];
            if (turn == 0 || (load->crushed && movement->pending.count > 1))
                move_load(push, load);
        }
    }
}

static bool has_crushed(const Movement *movement, const Body *wall)
{
    for (size_t i = 0; i < movement->hits.count; i++) {
        const Hit *hit = &movement->hits.items[i];
        if (hit->other != wall || !ruling_blocks(hit->ruling))
            continue;
        if (movement->loads.items[movement->marks.items[hit->body->slot] - 1].crushed)
            return true;
    }
    return false;
}

/* A body that was taken for a wall, and crushed nothing, is shoved after all. */
static void move_pinned(Push *push)
{
    Movement *movement = push->movement;
    for (size_t number = 1; number < movement->loads.count; number++) {
        Load *load = &movement->loads.items[number];
        uint32_t *mark = &movement->marks.items[load->body->slot];
        if (load->pusher != 0 || *mark != PINNED || has_crushed(movement, load->body))
            continue;
        *mark = (uint32_t)number + 1;
        movement->pending.items[movement->pending.count++] = (uint32_t)number;
        move_load(push, load);
    }
}

static void move_platform(Push *push, Body *platform)
{
    Mover mover;
    mover_begin(&mover, push->world, platform, INFINITY);
    mover.response = RESPONSE_SLIDE;
    mover_follow(&mover, &(Leg){.end = vec_add(mover.position, push->delta), .crosses = true}, 0);
    body_place(platform, mover.position);
    push->failed |= mover.failed;
}

static void list_crushed(Movement *movement)
{
    movement->sorted.count = 0;
    for (size_t i = 0; i < movement->pending.count; i++) {
        const Load *load = &movement->loads.items[movement->pending.items[i]];
        if (load->crushed)
            movement->sorted.items[movement->sorted.count++] = (Sighting){.body = load->body};
    }
    sightings_sort(&movement->sorted);
}

bool world_push(World *world, Body *platform, Vec delta, const Mask *loose)
{
    Movement *movement = &world->movement;
    Push push = {world, movement, delta, loose, false};
    Load first = {.body = platform, .start = shape_position(&platform->shape), .share = 1};
    movement->hits.count = movement->loads.count = 0;
    if (!movement_reserve_marks(world) || !ARRAY_PUSH(&world->memory, &movement->loads, first))
        return false;
    choose_loads(&push);
    bool ready = !push.failed && order_loads(&push);
    if (ready) {
        move_platform(&push, platform);
        move_loads(&push);
        move_pinned(&push);
        list_crushed(movement);
    }
    for (size_t i = 0; i < movement->loads.count; i++)
        movement->marks.items[movement->loads.items[i].body->slot] = 0;
    return ready && !push.failed && movement_note_hits(world);
}
