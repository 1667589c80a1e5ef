/* A platform's move. Each of its riders goes as far as it can, and is crushed if that is not far
 * enough to stay clear of its pusher. */
#include "mover/legacy.h"
#include "mover/rider_motion.h"
#include "mover/rider_search.h"

enum { STAGES = 32 };

static bool has_crushed(const Push *push, const Body *wall)
{
    const PushScratch *scratch = push->scratch;
    for (size_t i = push->first_hit; i < push->hits->count; i++) {
        const Hit *hit = &push->hits->items[i];
        if (body_owner(hit->other) != wall || !response_blocks(hit->response))
            continue;
        if (rider_of(scratch, hit->body)->crushed)
            return true;
    }
    return false;
}

/* A body that was taken for a wall, and crushed nothing, is shoved after all. */
static void move_pinned(Push *push)
{
    PushScratch *scratch = push->scratch;
    for (size_t number = 1; number < scratch->riders.count; number++) {
        Rider *rider = &scratch->riders.items[number];
        uint32_t *chosen = &scratch->chosen.items[rider->body->slot];
        if (rider->pusher != 0 || *chosen != PINNED || has_crushed(push, rider->body))
            continue;
        *chosen = (uint32_t)number + 1;
        scratch->order.items[scratch->order.count++] = (uint32_t)number;
        move_rider(push, rider);
        seat_rider(push, rider);
    }
}

static void move_platform(Push *push, Vec end)
{
    Mover mover;
    mover_begin(&mover, push->mover_scratch, push->platform, INFINITY);
    mover.response = RESPONSE_SLIDE;
    mover_follow(&mover, &(SweepSegment){.end = end, .crosses = true}, 0);
    body_place(push->platform, mover.position);
    push->failed |= mover.failed;
}

static bool is_pressed(const Push *push, const Rider *rider)
{
    return rider->pressed || rider->pusher == 0 ||
           shape_overlaps(SHAPE_OF(rider->body), SHAPE_OF(push->platform));
}

/* A rider that fell short of another's plan is crushed only if a crushed one presses on it. The
 * hits of those at the back come last. */
static void spare_unpressed(Push *push)
{
    PushScratch *scratch = push->scratch;
    for (size_t i = push->hits->count; i-- > push->first_hit;) {
        const Hit *hit = &push->hits->items[i];
        Rider *rider = rider_of(scratch, hit->body), *other = rider_of(scratch, hit->other);
        if (!other || !response_blocks(hit->response) || !rider->crushed ||
            !is_pressed(push, rider))
            continue;
        double gap = shape_distance(SHAPE_OF(hit->shape), SHAPE_OF(hit->other)).distance;
        other->pressed |= gap <= MOVER_FEEL * tolerance_of(SHAPE_OF(hit->other)).depth;
    }
    for (size_t number = 1; number < scratch->riders.count; number++) {
        Rider *rider = &scratch->riders.items[number];
        rider->crushed = rider->crushed && is_pressed(push, rider);
    }
}

static void list_crushed(Push *push)
{
    PushScratch *scratch = push->scratch;
    BodyList *crushed = &scratch->crushed;
    crushed->count = 0;
    for (size_t i = 0; i < scratch->order.count; i++) {
        const Rider *rider = &scratch->riders.items[scratch->order.items[i]];
        if (rider->crushed)
            push->failed |= !ARRAY_PUSH(&push->world->memory, crushed, rider->body);
    }
    bodies_sort(crushed);
}

/* Pushes by `delta`, which rounds to `end`. True if that crushes nothing and memory lasts. The
 * stage must then be undone or kept. */
static bool try_stage(Push *push, Vec delta, Vec end)
{
    PushScratch *scratch = push->scratch;
    Rider first = {
        .body = push->platform, .start = body_position(push->platform), .shift = delta, .share = 1};
    push->first_hit = push->hits->count;
    scratch->riders.count = scratch->order.count = 0;
    push->failed |= !ARRAY_PUSH(&push->world->memory, &scratch->riders, first);
    choose_riders(push);
    push->failed = push->failed || !order_riders(push);
    if (!push->failed) {
        move_platform(push, end);
        move_riders(push);
        seat_riders(push);
        move_pinned(push);
        spare_unpressed(push);
        list_crushed(push);
    }
    return !push->failed && scratch->crushed.count == 0;
}

static bool try_stage_to(Push *push, Vec end)
{
    return try_stage(push, vec_sub(end, body_position(push->platform)), end);
}

static void undo_stage(Push *push)
{
    PushScratch *scratch = push->scratch;
    for (size_t i = 0; i < scratch->riders.count; i++)
        body_place(scratch->riders.items[i].body, scratch->riders.items[i].start);
    push->hits->count = push->first_hit;
    push_end(push);
}

static void keep_stage(Push *push)
{
    legacy_assign_roles(push);
    push_end(push);
}

/* A rider keeps the normal of its first contact for a whole stage, so in a long one it cannot slip
 * round a corner. Hence a crush counts only if it happens in short stages too. */
static void push_slowly(Push *push, Vec delta)
{
    Vec start = body_position(push->platform);
    for (int i = 1; i < STAGES; i++) {
        if (!try_stage_to(push, vec_add(start, vec_scale(delta, (double)i / STAGES)))) {
            undo_stage(push);
            break;
        }
        keep_stage(push);
    }
    try_stage_to(push, vec_add(start, delta));
}

bool world_push(World *world, Body *platform, Vec delta, const PushOptions *options)
{
    Push push = {.platform = platform,
                 .up = USUAL_UP,
                 .loose = options->loose,
                 .leaves_dynamic = options->leaves_dynamic};
    if (!push_begin(&push, world))
        return false;
    push.hits->count = 0;
    body_take_role(platform, ROLE_FIRM);
    Vec end = vec_add(body_position(platform), delta);
    bool done = try_stage(&push, delta, end);
    if (!done && push.scratch->order.count > 0) {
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
    return drop_repeated_hits(&push) && mover_note_hits(push.mover_scratch);
}
