#include "mover/rider_motion.h"

#include "mover/rider_search.h"

static bool is_chosen(const Push *push, size_t number)
{
    const PushScratch *scratch = push->scratch;
    return scratch->chosen.items[scratch->riders.items[number].body->slot] == number + 1;
}

static void take_back_slack(const Push *push, const Rider *rider, Mover *mover)
{
    double over =
        vec_dot(vec_sub(mover->position, vec_add(rider->start, rider->shift)), rider->normal);
    if (over > 0 && over <= 2 * push_overshoot(push, rider))
        mover->position = mover_plan(mover, mover->position, vec_scale(rider->normal, -over)).end;
}

/* A dynamic body may lie as deep in its neighbours as the solver has left it. */
static bool has_only_sunk(Mover *mover)
{
    if (!is_dynamic(mover->body))
        return false;
    Contact contact;
    mover->stuck = false;
    Body *other = mover_deepest(mover, mover->position, &contact);
    mover->stuck = true;
    return !other || contact.depth <= sinking_depth(mover->body) + sinking_depth(other);
}

void seat_rider(Push *push, Rider *rider)
{
    Mover mover;
    rider_begin(push, rider, &mover);
    if (!rider->crushed) {
        mover.ignores = NULL;
        rider->crushed = !mover_depenetrate(&mover, &mover.position) && !push->platform->one_way &&
                         !has_only_sunk(&mover);
        push->failed |= mover.failed;
        if (rider->crushed)
            rider_begin(push, rider, &mover); /* the platform is in it, and must not hold it */
    }
    take_back_slack(push, rider, &mover);
    if (!rider->crushed) {
        Vec back = vec_scale(rider->normal, -4 * mover.tolerance.depth);
        SweepSegment segment = mover_plan(&mover, mover.position, back);
        if (segment.other &&
            body_owner(segment.other) == push->scratch->riders.items[rider->pusher].body)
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
    return !pusher->body->one_way &&
           vec_length(gained) > max_of(mover->tolerance.depth, sinking_depth(rider->body)) &&
           cast_at_rider(push, rider->body, rider->start, gained, pusher, &cast);
}

/* The first rider to be hit from `first_hit` on that has yet to move, or NULL. */
static Rider *unmoved_blocker(const Push *push, size_t first_hit)
{
    for (size_t i = first_hit; i < push->hits->count; i++) {
        const Hit *hit = &push->hits->items[i];
        Rider *rider = rider_of(push->scratch, hit->other);
        if (rider && !rider->begun && response_blocks(hit->response))
            return rider;
    }
    return NULL;
}

void move_rider(Push *push, Rider *rider)
{
    PushScratch *scratch = push->scratch;
    for (rider->waiter = NULL; rider;) {
        size_t hit_count = push->hits->count;
        Mover mover;
        rider->begun = true;
        rider_begin(push, rider, &mover);
        rider_keep_ahead(rider, push_overshoot(push, rider), &mover);
        push->failed |= mover.failed;
        Rider *blocker = unmoved_blocker(push, hit_count);
        if (blocker) {
            push->hits->count = hit_count;
            blocker->waiter = rider;
            rider = blocker;
            continue;
        }
        rider->pressed = is_overtaken(push, &mover, rider, &scratch->riders.items[0]);
        rider->crushed = rider->pressed ||
                         (rider->pusher > 0 &&
                          is_overtaken(push, &mover, rider, &scratch->riders.items[rider->pusher]));
        body_place(rider->body, mover.position);
        rider = rider->waiter;
    }
}

bool order_riders(Push *push)
{
    PushScratch *scratch = push->scratch;
    Memory *memory = &push->world->memory;
    if (!ARRAY_RESERVE(memory, &scratch->met, scratch->riders.count) ||
        !ARRAY_RESERVE(memory, &scratch->order, scratch->riders.count))
        return false;
    scratch->met.count = 0;
    for (size_t number = 1; number < scratch->riders.count; number++) {
        Body *body = scratch->riders.items[number].body;
        Impact place = {.t =
                            -vec_dot(shape_center(SHAPE_OF(body)), scratch->riders.items[0].shift)};
        if (is_chosen(push, number))
            scratch->met.items[scratch->met.count++] = (CastHit){body, place};
    }
    cast_hits_sort(&scratch->met);
    scratch->order.count = scratch->met.count;
    for (size_t i = 0; i < scratch->met.count; i++)
        scratch->order.items[i] = scratch->chosen.items[scratch->met.items[i].body->slot] - 1;
    return true;
}

/* Riders that hook round one another can each be waiting, so one that fell short goes again. */
void move_riders(Push *push)
{
    PushScratch *scratch = push->scratch;
    for (int turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < scratch->order.count; i++) {
            Rider *rider = &scratch->riders.items[scratch->order.items[i]];
            if (!rider->begun || (turn > 0 && rider->crushed && scratch->order.count > 1))
                move_rider(push, rider);
        }
    }
}

/* Pushers are seated before their riders. */
void seat_riders(Push *push)
{
    PushScratch *scratch = push->scratch;
    for (size_t number = 1; number < scratch->riders.count; number++) {
        if (is_chosen(push, number))
            seat_rider(push, &scratch->riders.items[number]);
    }
}
