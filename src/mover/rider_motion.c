#include "mover/rider_motion.h"

#include "mover/rider_search.h"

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

void seat_rider(Push *push, Rider *rider)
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

void move_rider(Push *push, Rider *rider)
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

bool order_riders(Push *push)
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
 */
void move_riders(Push *push)
{
    Movement *movement = push->movement;
    for (int turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < movement->pending.count; i++) {
            Rider *rider = &movement->riders.items[movement->pending.items[i]];
            if (!rider->begun || (turn > 0 && rider->crushed && movement->pending.count > 1))
                move_rider(push, rider);
        }
    }
}

/* Pushers are seated before their riders. */
void seat_riders(Push *push)
{
    Movement *movement = push->movement;
    for (size_t number = 1; number < movement->riders.count; number++) {
        if (is_chosen(push, number))
            seat_rider(push, &movement->riders.items[number]);
    }
}

void clear_marks(Movement *movement)
{
    for (size_t i = 0; i < movement->riders.count; i++)
        movement->marks.items[movement->riders.items[i].body->slot] = 0;
}

/* Meanwhile `marks` and `pending` link each body's hits. */
bool drop_repeated_hits(World *world)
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
