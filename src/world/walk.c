/* A character's move. It goes across and then down, or up and then across: so gravity never drags
 * it along a slope that it can stand on, and running never lifts it up one that it cannot. */
#include "geom/trig.h"
#include "world/mover.h"

typedef struct {
    Mover mover;
    const WalkOptions *options;
    Vec slope; /* the cosine and sine of the steepest ground */
    Footing *footing;
} Walker;

static bool is_gentle(const Walker *walker, double upward)
{
    return upward > 0 && upward >= walker->slope.x - 0x1p-30;
}

static double feet_at(const Walker *walker, Vec position)
{
    Shape shape = shape_at(&walker->mover.body->shape, position);
    return shape_bounds(&shape).max.y;
}

/* The point of the obstacle on which a leg ends. */
static Vec point_of(const Walker *walker, const Leg *leg)
{
    Shape shape = shape_at(&walker->mover.body->shape, leg->end);
    return shape_distance(&shape, &leg->other->shape).on_b;
}

static double speck_size(const Walker *walker)
{
    return 8 * walker->mover.tolerance.depth;
}

/* Drops a speck from just above `point` to just over `drop` below it. True if it lands on gentle
 * ground, whose y goes to `level`. */
static bool find_tread(Walker *walker, Vec point, double drop, double *level)
{
    Mover *mover = &walker->mover;
    double size = speck_size(walker);
    double rise = 4 * size * (1 + walker->slope.y / walker->slope.x);
    Shape speck = shape_circle(point.x, point.y - rise, size);
    Tolerance tolerance = tolerance_of(&speck);
    Vec fall = {0, 2 * rise + drop};
    mover_look(mover, box_on_way(shape_bounds(&speck), fall));
    const Movement *movement = &mover->world->movement;
    *level = INFINITY;
    for (size_t i = 0; i < movement->near.count; i++) {
        const Body *other = movement->near.items[i];
        Strike strike;
        if (!ruling_blocks(mover_ruling(mover, other)))
            continue;
        if (!other->one_way && shape_overlaps(&speck, &other->shape))
            return false;
        if (strike_shape(&speck, fall, &other->shape, &tolerance, &strike) &&
            is_gentle(walker, -strike.face.normal.y))
            *level = min_of(*level, speck.y + size + fall.y * strike_time(&strike));
    }
    return *level < INFINITY;
}

/* Whether the point on which a leg ends is no more than a step above `feet`. A round body touches
 * a stair ahead of its lowest point, so there it is enough that steps lead down from the point. */
static bool is_within_step(Walker *walker, const Leg *leg, double feet)
{
    enum { SOUNDINGS = 16 };
    const Mover *mover = &walker->mover;
    double step = walker->options->step_height, outward = leg->normal.x > 0 ? 1 : -1;
    Box bounds = shape_bounds(&mover->body->shape);
    Vec point = point_of(walker, leg);
    point.x += outward * 4 * speck_size(walker);
    for (int i = 0; feet - point.y > step + 2 * mover->tolerance.depth; i++) {
        if (i > SOUNDINGS || !find_tread(walker, point, step, &point.y))
            return false;
        point.x += outward * (bounds.max.x - bounds.min.x) / (2 * SOUNDINGS);
    }
    return true;
}

/* A body with a round or pointed foot meets the edge of a step at a steep angle, yet stands on it.
 */
static bool is_ground(Walker *walker, const Leg *leg)
{
    if (!leg->other || leg->normal.y >= 0)
        return false;
    if (is_gentle(walker, -leg->normal.y))
        return true;
    if (walker->options->step_height == 0 || walker->mover.body->shape.kind == SHAPE_RECT)
        return false;
    Vec point = point_of(walker, leg);
    point.x -= (leg->normal.x > 0 ? 4 : -4) * speck_size(walker);
    return find_tread(walker, point, 0, &point.y) &&
           is_within_step(walker, leg, feet_at(walker, leg->end));
}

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

static bool can_step_to(Walker *walker, Vec from, const Leg *down)
{
    return !down->other ||
           (is_ground(walker, down) && is_within_step(walker, down, feet_at(walker, from)));
}

typedef struct {
    Leg up, over, down;
    double stride;
} Step;

/* The part of `delta` that takes the body to the side of a one-way body, or else 1. */
static double time_to_plank(const Mover *mover, Vec from, Vec delta, const Body *other)
{
    if (!other->one_way || mover->drops || !ruling_blocks(mover_ruling(mover, other)))
        return 1;
    Shape shape = mover_shape(mover, from);
    Contact contact;
    Strike strike;
    bool inside =
        shape_contact(&shape, &other->shape, &contact) && contact.depth > mover->tolerance.depth;
    return !inside && strike_shape(&shape, delta, &other->shape, &mover->tolerance, &strike)
               ? strike_time(&strike)
               : 1;
}

/* The same for where its middle would go under the top of that body. A solid step stops it there,
 * and from further in it would rise into the step after. */
static double time_to_overhang(const Walker *walker, Vec from, Vec delta, const Body *other)
{
    if (!other->one_way)
        return 1;
    Shape shape = shape_at(&walker->mover.body->shape, from);
    double lift = shape_center(&shape).y - shape_bounds(&other->shape).min.y;
    if (lift <= 0 || lift > walker->options->step_height)
        return 1;
    return time_to_plank(&walker->mover, (Vec){from.x, from.y - lift}, delta, other);
}

/* Sets the world's `near` for both of those. */
static void look_for_planks(Walker *walker, Vec from, Vec delta)
{
    Shape shape = mover_shape(&walker->mover, from);
    Vec rise = {0, -walker->options->step_height};
    mover_look_along(&walker->mover, box_on_way(shape_bounds(&shape), rise), delta);
}

/* The part of a stride that comes before the next one-way body. */
static double stride_before_plank(Walker *walker, Vec from, double stride)
{
    Mover *mover = &walker->mover;
    const Movement *movement = &mover->world->movement;
    Vec delta = {stride, 0};
    look_for_planks(walker, from, delta);
    double first = 1;
    for (size_t i = 0; i < movement->near.count; i++) {
        const Body *other = movement->near.items[i];
        double time = min_of(time_to_plank(mover, from, delta, other),
                             time_to_overhang(walker, from, delta, other));
        if (fabs(stride) * time > MOVER_FEEL * mover->tolerance.depth)
            first = min_of(first, time);
    }
    return stride * first;
}

/* Where a slope rises from the edge of a step of the full height, `over` gets nowhere. The way on
 * is along the slope, for just so far that the body stays up. */
static bool plan_on_to_slope(Walker *walker, Vec from, Leg up, Leg over, double stride, Step *out)
{
    Mover *mover = &walker->mover;
    if (!is_gentle(walker, -over.normal.y) || !is_within_step(walker, &over, feet_at(walker, from)))
        return false;
    double most = 4 * MOVER_FEEL * mover->tolerance.depth;
    stride = clamp(stride, -most, most);
    Leg along = mover_plan(mover, up.end, (Vec){stride, stride * -over.normal.x / over.normal.y});
    *out = (Step){up, along, mover_plan(mover, along.end, (Vec){0, most}), stride};
    return !along.other && out->down.other;
}

/* Goes across from the end of `up` and then down, if that gets further and ends on ground. */
static bool plan_stride(Walker *walker, Vec from, Leg up, double stride, Step *out)
{
    Mover *mover = &walker->mover;
    Leg over = mover_plan(mover, up.end, (Vec){stride, 0});
    if (over.other && fabs(over.end.x - from.x) <= MOVER_FEEL * mover->tolerance.depth)
        return plan_on_to_slope(walker, from, up, over, stride, out);
    Leg down = mover_plan(mover, over.end, (Vec){0, from.y - over.end.y});
    /* A round body may have come to rest on the next step of a stair. */
    for (int tries = 0; !can_step_to(walker, from, &down); tries++) {
        if (tries == 3)
            return false;
        stride *= over.t / 2;
        over = mover_plan(mover, up.end, (Vec){stride, 0});
        down = mover_plan(mover, over.end, (Vec){0, from.y - over.end.y});
        if (!down.other || down.end.y >= from.y - MOVER_FEEL * mover->tolerance.depth)
            return false;
    }
    *out = (Step){up, over, down, stride * over.t};
    return true;
}

/* A long move takes a stair one step at a time: each stride is no longer than the body is wide, and
 * ends at the next one-way step as it would at a solid one. Once inside that, it could not go up.
 */
static bool plan_step(Walker *walker, Vec from, double across, Step *out)
{
    Mover *mover = &walker->mover;
    Box bounds = shape_bounds(&mover->body->shape);
    double most = max_of(bounds.max.x - bounds.min.x, walker->options->step_height);
    double stride = clamp(across, -most, most);
    Leg up = mover_plan(mover, from, (Vec){0, -walker->options->step_height});
    double shorter = stride_before_plank(walker, up.end, stride);
    return plan_stride(walker, from, up, shorter, out) ||
           (shorter != stride && plan_stride(walker, from, up, stride, out));
}

static void take_step(Walker *walker, const Step *step, double *across)
{
    mover_follow(&walker->mover, &step->up, 0);
    mover_follow(&walker->mover, &step->over, 0);
    mover_follow(&walker->mover, &step->down, 0);
    *across -= step->stride;
}

static bool try_step(Walker *walker, double *across)
{
    Step step;
    if (!plan_step(walker, walker->mover.position, *across, &step))
        return false;
    take_step(walker, &step, across);
    return true;
}

/* Sets the world's `sorted` to the one-way bodies whose sides the walker would enter. */
static void sight_planks(Walker *walker, Vec delta)
{
    Mover *mover = &walker->mover;
    Movement *movement = &mover->world->movement;
    look_for_planks(walker, mover->position, delta);
    movement->sorted.count = 0;
    for (size_t i = 0; i < movement->near.count; i++) {
        Body *other = movement->near.items[i];
        double times[] = {time_to_overhang(walker, mover->position, delta, other),
                          time_to_plank(mover, mover->position, delta, other)};
        for (int k = 0; k < 2; k++) {
            Sighting seen = {other, {.t = times[k]}};
            if (times[k] < 1)
                mover->failed |= !ARRAY_PUSH(&mover->world->memory, &movement->sorted, seen);
        }
    }
    sightings_sort(&movement->sorted);
}

/* Under a low roof a round body would get only part of the way up, and be wedged there. */
static bool gets_on_top(const Walker *walker, Vec from, const Step *step)
{
    double depth = walker->mover.tolerance.depth;
    return step->down.other && step->down.end.y < from.y - depth &&
           (!step->up.other ||
            feet_at(walker, step->up.end) <= point_of(walker, &step->down).y + depth);
}

/* The side of a one-way body stops no leg. Steps on to the first in the leg that is low enough. */
static bool try_plank(Walker *walker, const Leg *leg, double *across)
{
    Mover *mover = &walker->mover;
    const Sightings *planks = &mover->world->movement.sorted;
    Vec delta = vec_sub(leg->end, mover->position);
    if (delta.x == 0)
        return false;
    sight_planks(walker, delta);
    for (size_t i = 0; i < planks->count; i++) {
        Leg near = mover_plan(mover, mover->position, vec_scale(delta, planks->items[i].impact.t));
        double rest = *across - (near.end.x - mover->position.x);
        Step step;
        if (!plan_step(walker, near.end, rest, &step) || !gets_on_top(walker, near.end, &step))
            continue;
        mover_follow(mover, &near, 0);
        *across = rest;
        take_step(walker, &step, across);
        return true;
    }
    return false;
}

/* Follows gentle floors and ceilings at full speed across. */
static void go_across(Walker *walker, double across, bool grounded)
{
    Mover *mover = &walker->mover;
    Course course = {.wish = {across, 0}};
    double rise = 0;
    for (int hits = 0; hits < COURSE_HIT_LIMIT && across != 0; hits++) {
        /* Past the end of a slope it goes on level, from where the slope has ended. */
        Box bounds = shape_bounds(&mover->body->shape);
        double most = max_of(bounds.max.x - bounds.min.x, fabs(course.wish.x) / 16);
        double stride = rise == 0 ? across : clamp(across, -most, most);
        Leg leg = mover_plan(mover, mover->position, (Vec){stride, stride * rise});
        if (grounded && walker->options->step_height > 0 && try_plank(walker, &leg, &across)) {
            course.surface = (Vec){0, 0};
            rise = 0;
            continue;
        }
        take(walker, &leg);
        across -= stride * leg.t;
        if (!leg.other) {
            if (leg.t < 1)
                return;
            course.surface = (Vec){0, 0};
            rise = 0;
        } else if (is_gentle(walker, fabs(leg.normal.y)) && course.surface.y * leg.normal.y >= 0) {
            course.surface = leg.normal;
            rise = -leg.normal.x / leg.normal.y;
            grounded |= leg.normal.y < 0;
            if (leg.normal.y > 0)
                walker->footing->ceiling = leg.other;
        } else if (grounded && walker->options->step_height > 0 && try_step(walker, &across)) {
            course.surface = (Vec){0, 0};
            rise = 0;
        } else {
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
