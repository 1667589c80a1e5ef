/* A character's move. It goes across and then down, or up and then across: so gravity never drags
 * it along a slope that it can stand on, and running never lifts it up one that it cannot. */
#include "mover/character.h"

#include "geom/trig.h"

static void take(Walker *walker, const Leg *leg)
{
    mover_follow(&walker->mover, leg, 0);
    if (leg->other)
        mover_record(&walker->mover, leg->other, 0, leg->normal, RESPONSE_SLIDE);
}

static void stand_on(Walker *walker, const Leg *leg)
{
    walker->footing->ground = leg->other;
    walker->footing->ground_normal = leg->normal;
}

/* Follows gentle floors and ceilings at full speed across. */
static void go_across(Walker *walker, double across, bool grounded)
{
    Mover *mover = &walker->mover;
    /* Past the end of a slope it goes on level, from where the slope has ended. */
    double most = max_of(walker_width(walker), fabs(across) / 16);
    bool climbs = walker->options->step_height > 0;
    Vec surface = {0, 0}; /* the normal of what it follows */
    for (int hits = 0; hits < COURSE_HIT_LIMIT && across != 0; hits++) {
        Vec last = surface;
        surface = (Vec){0, 0};
        double rise = last.y == 0 ? 0 : -last.x / last.y;
        double stride = rise == 0 ? across : clamp(across, -most, most);
        Leg leg = mover_plan(mover, mover->position, (Vec){stride, stride * rise});
        if (grounded && climbs && climb_plank(walker, &leg, &across))
            continue;
        take(walker, &leg);
        across -= stride * leg.t;
        if (!leg.other) {
            if (leg.t < 1)
                return;
        } else if (is_gentle(walker, fabs(leg.normal.y)) && last.y * leg.normal.y >= 0) {
            surface = leg.normal;
            grounded |= leg.normal.y < 0;
            if (leg.normal.y > 0)
                walker->footing->ceiling = leg.other;
        } else if (!(grounded && climbs && climb_step(walker, &across))) {
            walker->footing->wall = leg.other;
            return;
        }
    }
}

/* Stops at a floor or a ceiling, and slides along what is steeper. */
static void go_upright(Walker *walker, double fall)
{
    Mover *mover = &walker->mover;
    Vec delta = {0, fall};
    Course course = {.wish = delta};
    for (int hits = 0; hits < COURSE_HIT_LIMIT && !vec_is_zero(delta); hits++) {
        Leg leg = mover_plan(mover, mover->position, delta);
        take(walker, &leg);
        if (!leg.other)
            return;
        bool flat = fall > 0 ? is_ground(walker, &leg) : is_gentle(walker, leg.normal.y);
        Vec rest = vec_scale(delta, 1 - leg.t);
        delta = course_deflect(&course, rest, leg.normal, flat ? RESPONSE_STOP : RESPONSE_SLIDE);
        /* Two steep walls that hold it between them serve as a floor, or as a ceiling. */
        if (!vec_is_zero(delta))
            walker->footing->wall = leg.other;
        else if (fall > 0)
            stand_on(walker, &leg);
        else
            walker->footing->ceiling = leg.other;
    }
}

/* Reaches well beyond `distance`: a surface that is nearly upright is slow to use up the tolerance.
 */
static bool feel_down(Walker *walker, double distance, Leg *leg)
{
    Mover *mover = &walker->mover;
    double depth = mover->tolerance.depth, reach = distance + 0x1p16 * depth;
    *leg = mover_plan(mover, mover->position, (Vec){0, reach});
    return leg->t * reach <= distance + MOVER_FEEL * depth && is_ground(walker, leg);
}

static double snap_distance(const Walker *walker, Vec start)
{
    if (walker->options->snap >= 0)
        return walker->options->snap;
    Vec gone = vec_sub(walker->mover.position, start);
    double steepness = walker->slope.y / walker->slope.x;
    return max_of(fabs(gone.x) * steepness + walker->options->step_height - gone.y, 0);
}

static void walk_by(Walker *walker, Vec delta)
{
    Mover *mover = &walker->mover;
    Vec start = mover->position;
    Leg leg;
    mover_follow(mover, &(Leg){.end = start, .crosses = true}, 0);
    if (delta.y < 0) {
        go_upright(walker, delta.y);
        go_across(walker, delta.x, false);
        return;
    }
    bool grounded = feel_down(walker, 0, &leg);
    go_across(walker, delta.x, grounded);
    go_upright(walker, delta.y);
    if (!walker->footing->ground &&
        feel_down(walker, grounded ? snap_distance(walker, start) : 0, &leg)) {
        mover_follow(mover, &leg, 0);
        stand_on(walker, &leg);
    }
}

bool world_walk(World *world, Body *body, Vec delta, const WalkOptions *options, Footing *out)
{
    Walker walker = {
        .options = options, .slope = unit_at_angle(options->max_slope), .footing = out};
    walker.slope.x = max_of(walker.slope.x, 0x1p-10);
    *out = (Footing){.ground = NULL};
    world->movement.hits.count = 0;
    mover_begin(&walker.mover, world, body,
                1 + 2 * fabs(delta.x) + fabs(delta.y) + options->step_height);
    walker.mover.response = RESPONSE_SLIDE;
    walker.mover.ground_upward = walker.slope.x;
    walker.mover.drops = options->drop;
    walk_by(&walker, mover_recover(&walker.mover, delta));
    return mover_commit(&walker.mover);
}
