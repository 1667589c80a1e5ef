/* A platform's move. Each of its riders goes as far as it can, and is crushed if that is not far
 * enough to stay clear of its pusher. */
#include "mover/legacy.h"
#include "mover/rider_motion.h"
#include "mover/rider_search.h"

enum { STAGES = 32 };

static bool has_crushed(const Push *push, const Body *wall)
{
    const Movement *movement = push->movement;
    for (size_t i = push->first_hit; i < movement->hits.count; i++) {
        const Hit *hit = &movement->hits.items[i];
        if (hit->other != wall || !response_blocks(hit->response))
            continue;
        if (rider_of(movement, hit->body)->crushed)
            return true;
    }
    return false;
}

/* A body that was taken for a wall, and crushed nothing, is shoved after all. */
static void move_pinned(Push *push)
{
    Movement *movement = push->movement;
    for (size_t number = 1; number < movement->riders.count; number++) {
        Rider *rider = &movement->riders.items[number];
        uint32_t *mark = &movement->marks.items[rider->body->slot];
        if (rider->pusher != 0 || *mark != PINNED || has_crushed(push, rider->body))
            continue;
        *mark = (uint32_t)number + 1;
        movement->pending.items[movement->pending.count++] = (uint32_t)number;
        move_rider(push, rider);
        seat_rider(push, rider);
    }
}

static void move_platform(Push *push, Vec end)
{
    Mover mover;
    mover_begin(&mover, push->world, push->platform, INFINITY);
    mover.response = RESPONSE_SLIDE;
    mover_follow(&mover, &(SweepSegment){.end = end, .crosses = true}, 0);
    body_place(push->platform, mover.position);
    push->failed |= mover.failed;
}

static bool is_pressed(const Push *push, const Rider *rider)
{
    return rider->pressed || rider->pusher == 0 ||
           shape_overlaps(&rider->body->shape, &push->platform->shape);
}

/* A rider that fell short of another's plan is crushed only if a crushed one presses on it. The
 * hits of those at the back come last. */
static void spare_unpressed(Push *push)
{
    Movement *movement = push->movement;
    for (size_t i = movement->hits.count; i-- > push->first_hit;) {
        const Hit *hit = &movement->hits.items[i];
        Rider *rider = rider_of(movement, hit->body), *other = rider_of(movement, hit->other);
        if (!other || !response_blocks(hit->response) || !rider->crushed ||
            !is_pressed(push, rider))
            continue;
        double gap = shape_distance(&hit->body->shape, &hit->other->shape).distance;
        other->pressed |= gap <= MOVER_FEEL * tolerance_of(&hit->other->shape).depth;
    }
    for (size_t number = 1; number < movement->riders.count; number++) {
        Rider *rider = &movement->riders.items[number];
        rider->crushed = rider->crushed && is_pressed(push, rider);
    }
}

static void list_crushed(Movement *movement)
{
    movement->sorted.count = 0;
    for (size_t i = 0; i < movement->pending.count; i++) {
        const Rider *rider = &movement->riders.items[movement->pending.items[i]];
        if (rider->crushed)
            movement->sorted.items[movement->sorted.count++] = (Sighting){.body = rider->body};
    }
    sightings_sort(&movement->sorted);
}

/* Pushes by `delta`, which rounds to `end`. True if that crushes nothing and memory lasts. The
 * stage must then be undone or kept. */
static bool try_stage(Push *push, Vec delta, Vec end)
{
    Movement *movement = push->movement;
    Rider first = {.body = push->platform,
                   .start = shape_position(&push->platform->shape),
                   .shift = delta,
                   .share = 1};
    push->first_hit = movement->hits.count;
    movement->riders.count = movement->pending.count = 0;
    push->failed |= !ARRAY_PUSH(&push->world->memory, &movement->riders, first);
    choose_riders(push);
    push->failed = push->failed || !order_riders(push);
    if (!push->failed) {
        move_platform(push, end);
        move_riders(push);
        seat_riders(push);
        move_pinned(push);
        spare_unpressed(push);
        list_crushed(movement);
    }
    return !push->failed && movement->sorted.count == 0;
}

static bool try_stage_to(Push *push, Vec end)
{
    return try_stage(push, vec_sub(end, shape_position(&push->platform->shape)), end);
}

static void undo_stage(Push *push)
{
    Movement *movement = push->movement;
    for (size_t i = 0; i < movement->riders.count; i++)
        body_place(movement->riders.items[i].body, movement->riders.items[i].start);
    movement->hits.count = push->first_hit;
    clear_marks(movement);
}

/* What has served as a wall in a crush must still be one when the platform gets to it. */
static void assign_roles(Push *push)
{
    Movement *movement = push->movement;
    for (size_t i = 0; i < movement->pending.count; i++) {
        const Rider *rider = &movement->riders.items[movement->pending.items[i]];
        if (!vec_equal(rider->start, shape_position(&rider->body->shape)))
            body_take_role(rider->body, ROLE_CARGO);
    }
    for (size_t i = push->first_hit; i < movement->hits.count && !push->loose; i++) {
        const Hit *hit = &movement->hits.items[i];
        if (response_blocks(hit->response) && rider_of(movement, hit->body)->crushed &&
            !body_is_loose(hit->other))
            hit->other->role = ROLE_FIRM;
    }
}

static void keep_stage(Push *push)
{
    assign_roles(push);
    clear_marks(push->movement);
}

/* A rider keeps the normal of its first contact for a whole stage, so in a long one it cannot slip
 * round a corner. Hence a crush counts only if it happens in short stages too. */
static void push_slowly(Push *push, Vec delta)
{
    Vec start = shape_position(&push->platform->shape);
    for (int i = 1; i < STAGES; i++) {
        if (!try_stage_to(push, vec_add(start, vec_scale(delta, (double)i / STAGES)))) {
            undo_stage(push);
            break;
        }
        keep_stage(push);
    }
    try_stage_to(push, vec_add(start, delta));
}

bool world_push(World *world, Body *platform, Vec delta, const Mask *loose)
{
    Push push = {.world = world,
                 .movement = &world->movement,
                 .platform = platform,
                 .up = USUAL_UP,
                 .loose = loose};
    world->movement.hits.count = 0;
    if (!movement_reserve_marks(world))
        return false;
    body_take_role(platform, ROLE_FIRM);
    Vec end = vec_add(shape_position(&platform->shape), delta);
    bool done = try_stage(&push, delta, end);
    if (!done && world->movement.pending.count > 0) {
        undo_stage(&push);
        push.slack = true;
        done = try_stage(&push, delta, end);
    }
    if (!done) {
        undo_stage(&push);
        push_slowly(&push, delta);
    }
    if (push.failed) {
        undo_stage(&push);
        return false;
    }
    keep_stage(&push);
    return drop_repeated_hits(world) && movement_note_hits(world);
}
