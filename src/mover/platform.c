/* A platform's move. Each of its riders goes as far as it can, and is crushed if that is not far
 * enough to stay clear of its pusher. */
#include "mover/platform.h"

#include "mover/legacy.h"

enum { STAGES = 32 };

static bool is_chosen(const Push *push, size_t number)
{
    const Movement *movement = push->movement;
    return movement->marks.items[movement->riders.items[number].body->slot] == number + 1;
}

static void take_back_slack(const Push *push, const Rider *rider, Mover *mover)
{
    double over =
        vec_dot(vec_sub(mover->position, vec_add(rider->start, rider->shift)), rider->normal);
    if (over > 0 && over <= 2 * push_overshoot(push, rider))
        mover->position = mover_plan(mover, mover->position, vec_scale(rider->normal, -over)).end;
}

/* Puts a rider just against its pusher, from a hair inside it or short of it. */
static void seat(Push *push, Rider *rider)
{
    Mover mover;
    rider_begin(push, rider, &mover);
    if (!rider->crushed) {
        mover.ignores = NULL;
        rider->crushed = !mover_depenetrate(&mover, &mover.position) && !push->platform->one_way;
        push->failed |= mover.failed;
        if (rider->crushed)
            rider_begin(push, rider, &mover); /* the platform is in it, and must not hold it */
    }
    take_back_slack(push, rider, &mover);
    if (!rider->crushed) {
        Vec back = vec_scale(rider->normal, -4 * mover.tolerance.depth);
        SweepSegment segment = mover_plan(&mover, mover.position, back);
        if (segment.other == push->movement->riders.items[rider->pusher].body)
            mover.position = segment.end;
    }
    body_place(rider->body, mover.position);
    push->failed |= mover.failed;
}

/* True if the rider, seen from `pusher`, has gone into it. */
static bool is_overtaken(const Push *push, const Mover *mover, const Rider *rider,
                         const Rider *pusher)
{
    Vec gained = vec_sub(vec_sub(mover->position, rider->start), pusher->passed_on);
    CastOutput cast;
    return !pusher->body->one_way && vec_length(gained) > mover->tolerance.depth &&
           cast_at_rider(push, rider->body, rider->start, gained, pusher, &cast);
}

/* The first rider to be hit from `first_hit` on that has yet to move, or NULL. */
static Rider *unmoved_blocker(const Movement *movement, size_t first_hit)
{
    for (size_t i = first_hit; i < movement->hits.count; i++) {
        const Hit *hit = &movement->hits.items[i];
        Rider *rider = rider_of(movement, hit->other);
        if (rider && !rider->begun && response_blocks(hit->response))
            return rider;
    }
    return NULL;
}

/* Moves a rider, and before it the riders that are in its way. */
static void move_rider(Push *push, Rider *rider)
{
    Movement *movement = push->movement;
    for (rider->waiter = NULL; rider;) {
        size_t hit_count = movement->hits.count;
        Mover mover;
        rider->begun = true;
        rider_begin(push, rider, &mover);
        rider_keep_ahead(rider, push_overshoot(push, rider), &mover);
        push->failed |= mover.failed;
        Rider *blocker = unmoved_blocker(movement, hit_count);
        if (blocker) {
            movement->hits.count = hit_count;
            blocker->waiter = rider;
            rider = blocker;
            continue;
        }
        rider->pressed = is_overtaken(push, &mover, rider, &movement->riders.items[0]);
        rider->crushed = rider->pressed || (rider->pusher > 0 &&
                                            is_overtaken(push, &mover, rider,
                                                         &movement->riders.items[rider->pusher]));
        body_place(rider->body, mover.position);
        rider = rider->waiter;
    }
}

/* Those in front go first, to make room. `pending` gets their numbers in that order. */
static bool order_riders(Push *push)
{
    Movement *movement = push->movement;
    Memory *memory = &push->world->memory;
    if (!ARRAY_RESERVE(memory, &movement->sorted, movement->riders.count) ||
        !ARRAY_RESERVE(memory, &movement->pending, movement->riders.count))
        return false;
    movement->sorted.count = 0;
    for (size_t number = 1; number < movement->riders.count; number++) {
        Body *body = movement->riders.items[number].body;
        Impact place = {.t = -vec_dot(shape_center(&body->shape), movement->riders.items[0].shift)};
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

/* Loads that hook round one another can each be waiting, so one that fell short has a second turn.
 * Pushers are seated before their riders. */
static void move_riders(Push *push)
{
    Movement *movement = push->movement;
    for (int turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < movement->pending.count; i++) {
            Rider *rider = &movement->riders.items[movement->pending.items[i]];
            if (!rider->begun || (turn > 0 && rider->crushed && movement->pending.count > 1))
                move_rider(push, rider);
        }
    }
    for (size_t number = 1; number < movement->riders.count; number++) {
        if (is_chosen(push, number))
            seat(push, &movement->riders.items[number]);
    }
}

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
        seat(push, rider);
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

static void clear_marks(Movement *movement)
{
    for (size_t i = 0; i < movement->riders.count; i++)
        movement->marks.items[movement->riders.items[i].body->slot] = 0;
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

/* Keeps the first hit of each pair. Meanwhile `marks` and `pending` link each body's hits. */
static bool drop_repeated_hits(World *world)
{
    Movement *movement = &world->movement;
    if (!ARRAY_RESERVE(&world->memory, &movement->pending, movement->hits.count))
        return false;
    Hit *hits = movement->hits.items;
    uint32_t kept = 0;
    for (size_t i = 0; i < movement->hits.count; i++) {
        uint32_t *latest = &movement->marks.items[hits[i].body->slot], link = *latest;
        while (link && hits[link - 1].other != hits[i].other)
            link = movement->pending.items[link - 1];
        if (!link) {
            movement->pending.items[kept] = *latest;
            hits[kept] = hits[i];
            *latest = ++kept;
        }
    }
    movement->hits.count = kept;
    for (size_t i = 0; i < kept; i++)
        movement->marks.items[hits[i].body->slot] = 0;
    return true;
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
    Push push = {
        .world = world, .movement = &world->movement, .platform = platform, .loose = loose};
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
