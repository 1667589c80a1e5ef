#include "world/mover.h"

static void travel(Mover *mover, Vec delta)
{
    Course course = {.wish = delta};
    double time = 0;
    for (int hits = 0; hits < COURSE_HIT_LIMIT; hits++) {
        Leg leg = mover_plan(mover, mover->position, delta);
        time = mover_follow(mover, &leg, time);
        if (!leg.other)
            return;
        int ruling = mover_ruling(mover, leg.other);
        mover_record(mover, leg.other, time, leg.normal, ruling);
        delta = course_deflect(&course, vec_scale(delta, 1 - leg.t), leg.normal, (Response)ruling);
        if (vec_is_zero(delta))
            return;
    }
}

bool world_plan_move(World *world, Body *body, Vec delta, const Rulings *rulings, Vec *end)
{
    Mover mover;
    world->movement.hits.count = 0;
    mover_begin(&mover, world, body, max_of(fabs(delta.x), fabs(delta.y)));
    mover.rulings = rulings;
    travel(&mover, mover_recover(&mover, delta));
    *end = mover.position;
    return !mover.failed;
}
