/* A platform's move. Each of its loads goes as far as it can, and is crushed if that is not far
 * enough to stay clear of its pusher. */
#include "mover/platform.h"

#include "mover/legacy.h"

enum { STAGES = 32 };

static bool is_chosen(const Push *push, size_t number)
{
    const Movement *movement = push->movement;
    return movement->marks.items[movement->loads.items[number].body->slot] == number + 1;
}

static void take_back_slack(const Push *push, const Load *load, Mover *mover)
{
    double over =
        vec_dot(vec_sub(mover->position, vec_add(load->start, load->shift)), load->normal);
    if (over > 0 && over <= 2 * push_overshoot(push, load))
        mover->position = mover_plan(mover, mover->position, vec_scale(load->normal, -over)).end;
}

/* Puts a load just against its pusher, from a hair inside it or short of it. */
static void seat(Push *push, Load *load)
{
    Mover mover;
    load_begin(push, load, &mover);
    if (!load->crushed) {
        mover.ignores = NULL;
        load->crushed = !mover_settle(&mover, &mover.position) && !push->platform->one_way;
        push->failed |= mover.failed;
        if (load->crushed)
            load_begin(push, load, &mover); /* the platform is in it, and must not hold it */
    }
    take_back_slack(push, load, &mover);
    if (!load->crushed) {
        Vec back = vec_scale(load->normal, -4 * mover.tolerance.depth);
        Leg leg = mover_plan(&mover, mover.position, back);
        if (leg.other == push->movement->loads.items[load->pusher].body)
            mover.position = leg.end;
    }
    body_place(load->body, mover.position);
    push->failed |= mover.failed;
}

/* True if the load, seen from `pusher`, has gone into it. */
static bool is_overtaken(const Push *push, const Mover *mover, const Load *load, const Load *pusher)
{
    Vec gained = vec_sub(vec_sub(mover->position, load->start), pusher->passed_on);
    Strike strike;
    return !pusher->body->one_way && vec_length(gained) > mover->tolerance.depth &&
           strikes_load(push, load->body, load->start, gained, pusher, &strike);
}

/* The first load to be hit from `first_hit` on that has yet to move, or NULL. */
static Load *unmoved_blocker(const Movement *movement, size_t first_hit)
{
    for (size_t i = first_hit; i < movement->hits.count; i++) {
        const Hit *hit = &movement->hits.items[i];
        Load *load = load_of(movement, hit->other);
        if (load && !load->begun && ruling_blocks(hit->ruling))
            return load;
    }
    return NULL;
}

/* Moves a load, and before it the loads that are in its way. */
static void move_load(Push *push, Load *load)
{
    Movement *movement = push->movement;
    for (load->waiter = NULL; load;) {
        size_t hit_count = movement->hits.count;
        Mover mover;
        load->begun = true;
        load_begin(push, load, &mover);
        load_keep_ahead(load, push_overshoot(push, load), &mover);
        push->failed |= mover.failed;
        Load *blocker = unmoved_blocker(movement, hit_count);
        if (blocker) {
            movement->hits.count = hit_count;
            blocker->waiter = load;
            load = blocker;
            continue;
        }
        load->pressed = is_overtaken(push, &mover, load, &movement->loads.items[0]);
        load->crushed = load->pressed ||
                        (load->pusher > 0 &&
                         is_overtaken(push, &mover, load, &movement->loads.items[load->pusher]));
        body_place(load->body, mover.position);
        load = load->waiter;
    }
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
        Impact place = {.t = -vec_dot(shape_center(&body->shape), movement->loads.items[0].shift)};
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
 * Pushers are seated before their loads. */
static void move_loads(Push *push)
{
    Movement *movement = push->movement;
    for (int turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < movement->pending.count; i++) {
            Load *load = &movement->loads.items[movement->pending.items[i]];
            if (!load->begun || (turn > 0 && load->crushed && movement->pending.count > 1))
                move_load(push, load);
        }
    }
    for (size_t number = 1; number < movement->loads.count; number++) {
        if (is_chosen(push, number))
            seat(push, &movement->loads.items[number]);
    }
}

static bool has_crushed(const Push *push, const Body *wall)
{
    const Movement *movement = push->movement;
    for (size_t i = push->first_hit; i < movement->hits.count; i++) {
        const Hit *hit = &movement->hits.items[i];
        if (hit->other != wall || !ruling_blocks(hit->ruling))
            continue;
        if (load_of(movement, hit->body)->crushed)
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
        if (load->pusher != 0 || *mark != PINNED || has_crushed(push, load->body))
            continue;
        *mark = (uint32_t)number + 1;
        movement->pending.items[movement->pending.count++] = (uint32_t)number;
        move_load(push, load);
        seat(push, load);
    }
}

static void move_platform(Push *push, Vec end)
{
    Mover mover;
    mover_begin(&mover, push->world, push->platform, INFINITY);
    mover.response = RESPONSE_SLIDE;
    mover_follow(&mover, &(Leg){.end = end, .crosses = true}, 0);
    body_place(push->platform, mover.position);
    push->failed |= mover.failed;
}

static bool is_pressed(const Push *push, const Load *load)
{
    return load->pressed || load->pusher == 0 ||
           shape_overlaps(&load->body->shape, &push->platform->shape);
}

/* A load that fell short of another's plan is crushed only if a crushed one presses on it. The hits
 * of those at the back come last. */
static void spare_unpressed(Push *push)
{
    Movement *movement = push->movement;
    for (size_t i = movement->hits.count; i-- > push->first_hit;) {
        const Hit *hit = &movement->hits.items[i];
        Load *load = load_of(movement, hit->body), *other = load_of(movement, hit->other);
        if (!other || !ruling_blocks(hit->ruling) || !load->crushed || !is_pressed(push, load))
            continue;
        double gap = shape_distance(&hit->body->shape, &hit->other->shape).distance;
        other->pressed |= gap <= MOVER_FEEL * tolerance_of(&hit->other->shape).depth;
    }
    for (size_t number = 1; number < movement->loads.count; number++) {
        Load *load = &movement->loads.items[number];
        load->crushed = load->crushed && is_pressed(push, load);
    }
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

/* Pushes by `delta`, which rounds to `end`. True if that crushes nothing and memory lasts. The
 * stage must then be undone or kept. */
static bool try_stage(Push *push, Vec delta, Vec end)
{
    Movement *movement = push->movement;
    Load first = {.body = push->platform,
                  .start = shape_position(&push->platform->shape),
                  .shift = delta,
                  .share = 1};
    push->first_hit = movement->hits.count;
    movement->loads.count = movement->pending.count = 0;
    push->failed |= !ARRAY_PUSH(&push->world->memory, &movement->loads, first);
    choose_loads(push);
    push->failed = push->failed || !order_loads(push);
    if (!push->failed) {
        move_platform(push, end);
        move_loads(push);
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
    for (size_t i = 0; i < movement->loads.count; i++)
        movement->marks.items[movement->loads.items[i].body->slot] = 0;
}

static void undo_stage(Push *push)
{
    Movement *movement = push->movement;
    for (size_t i = 0; i < movement->loads.count; i++)
        body_place(movement->loads.items[i].body, movement->loads.items[i].start);
    movement->hits.count = push->first_hit;
    clear_marks(movement);
}

/* What has served as a wall in a crush must still be one when the platform gets to it. */
static void assign_roles(Push *push)
{
    Movement *movement = push->movement;
    for (size_t i = 0; i < movement->pending.count; i++) {
        const Load *load = &movement->loads.items[movement->pending.items[i]];
        if (!vec_equal(load->start, shape_position(&load->body->shape)))
            body_take_role(load->body, ROLE_CARGO);
    }
    for (size_t i = push->first_hit; i < movement->hits.count && !push->loose; i++) {
        const Hit *hit = &movement->hits.items[i];
        if (ruling_blocks(hit->ruling) && load_of(movement, hit->body)->crushed &&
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

/* A load keeps the normal of its first contact for a whole stage, so in a long one it cannot slip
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
