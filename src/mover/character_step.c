#include "mover/character_step.h"

#include "mover/character_ground.h"
#include "mover/one_way.h"

typedef struct {
    SweepSegment up, over, down;
    double stride;
} Step;

static bool can_step_to(Character *character, Vec from, const SweepSegment *down)
{
    return !down->other || (is_ground(character, down) &&
                            is_within_step(character, down, feet_at(character, from)));
}

static bool is_plank(const Mover *mover, const Body *other)
{
    return other->one_way && !mover->drops && response_blocks(mover_response(mover, other));
}

/* The part of `delta` that takes the body to an obstacle that it is not yet in, or else 1. */
static double time_to(const Mover *mover, Vec from, Vec delta, const Shape *obstacle)
{
    Shape shape = mover_shape(mover, from);
    Contact contact;
    CastOutput cast;
    if (!shape_cast(&shape, delta, obstacle, &mover->tolerance, &cast) ||
        (shape_contact(&shape, obstacle, &contact) && contact.depth > mover->tolerance.depth))
        return 1;
    return shape_cast_time(&cast);
}

/* The same for the riser that a solid step would have under the plank's edge. From further in, the
 * body would rise into the plank and not on to it. */
static double time_to_riser(const Character *character, Vec from, Vec delta, const Body *plank)
{
    SegmentStorage storage;
    Vec edge = plank_end(character, plank, across_of(character, delta));
    Shape riser = shape_segment(
        &storage, edge, vec_add(edge, in_world(character, 0, character->options->step_height)));
    return time_to(&character->mover, from, delta, &riser);
}

/* Sets `near` for both of those. */
static void look_for_planks(Character *character, Vec from, Vec delta)
{
    Shape shape = mover_shape(&character->mover, from);
    Vec rise = in_world(character, 0, -character->options->step_height);
    mover_look_along(&character->mover, box_on_way(shape_bounds(&shape), rise), delta);
}

/* The part of a stride that comes before the next one-way body. */
static double stride_before_plank(Character *character, Vec from, double stride)
{
    Mover *mover = &character->mover;
    const BodyList *near = &mover->scratch->near;
    Vec delta = in_world(character, stride, 0);
    look_for_planks(character, from, delta);
    double first = 1;
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        if (!is_plank(mover, other))
            continue;
        double time = min_of(time_to(mover, from, delta, SHAPE_OF(other)),
                             time_to_riser(character, from, delta, other));
        if (fabs(stride) * time > MOVER_FEEL * mover->tolerance.depth)
            first = min_of(first, time);
    }
    return stride * first;
}

/* Where a slope rises from the edge of a step of the full height, `over` gets nowhere. The way on
 * is along the slope, for just so far that the body stays up. */
static bool plan_on_to_slope(Character *character, Vec from, SweepSegment up, SweepSegment over,
                             double stride, Step *out)
{
    Vec normal = {across_of(character, over.normal), down_of(character, over.normal)};
    if (!is_gentle(character, -normal.y) ||
        !is_within_step(character, &over, feet_at(character, from)))
        return false;
    double most = 4 * MOVER_FEEL * character->mover.tolerance.depth;
    stride = clamp(stride, -most, most);
    SweepSegment along = plan_from(character, up.end, stride, stride * -normal.x / normal.y);
    *out = (Step){up, along, plan_from(character, along.end, 0, most), stride};
    return !along.other && out->down.other;
}

/* Back to the level of `from`. */
static SweepSegment plan_down(Character *character, Vec from, const SweepSegment *over)
{
    return plan_from(character, over->end, 0, down_of(character, vec_sub(from, over->end)));
}

/* Goes across from the end of `up` and then down, if that gets further and ends on ground. */
static bool plan_stride(Character *character, Vec from, SweepSegment up, double stride, Step *out)
{
    double feel = MOVER_FEEL * character->mover.tolerance.depth;
    SweepSegment over = plan_from(character, up.end, stride, 0);
    if (over.other && fabs(across_of(character, vec_sub(over.end, from))) <= feel)
        return plan_on_to_slope(character, from, up, over, stride, out);
    SweepSegment down = plan_down(character, from, &over);
    /* A round body may have come to rest on the next step of a stair. */
    for (int tries = 0; !can_step_to(character, from, &down); tries++) {
        if (tries == 3)
            return false;
        stride *= over.t / 2;
        over = plan_from(character, up.end, stride, 0);
        down = plan_down(character, from, &over);
        if (!down.other || down_of(character, down.end) >= down_of(character, from) - feel)
            return false;
    }
    *out = (Step){up, over, down, stride * over.t};
    return true;
}

/* A long move takes a stair one step at a time: each stride is no longer than the body is wide, and
 * ends at the next one-way step as it would at a solid one. Once inside that, it could not go up.
 */
static bool plan_step(Character *character, Vec from, double across, Step *out)
{
    double most = max_of(character->width, character->options->step_height);
    double stride = clamp(across, -most, most);
    SweepSegment up = plan_from(character, from, 0, -character->options->step_height);
    double shorter = stride_before_plank(character, up.end, stride);
    return plan_stride(character, from, up, shorter, out) ||
           (shorter != stride && plan_stride(character, from, up, stride, out));
}

static void take_step(Character *character, const Step *step, double *across)
{
    mover_follow(&character->mover, &step->up, 0);
    mover_follow(&character->mover, &step->over, 0);
    mover_follow(&character->mover, &step->down, 0);
    *across -= step->stride;
}

/* Under a low roof a round body would get only part of the way up, and be wedged there. */
static bool gets_on_top(const Character *character, Vec from, const Step *step)
{
    double depth = character->mover.tolerance.depth;
    return step->down.other &&
           down_of(character, step->down.end) < down_of(character, from) - depth &&
           (!step->up.other || feet_at(character, step->up.end) <=
                                   down_of(character, point_of(character, &step->down)) + depth);
}

/* A round or pointed body may have come in under the lip of a step, where a box would have stopped.
 * It backs out to go up, and must end on top and no further back. */
static bool climb_overhang(Character *character, double *across)
{
    Mover *mover = &character->mover;
    Vec from = mover->position;
    SweepSegment up = plan_from(character, from, 0, -character->options->step_height);
    if (!up.other || across_of(character, up.normal) * *across >= 0)
        return false;
    SweepSegment back = plan_from(character, from, copysign(character->width, -*across), 0);
    double backed = across_of(character, vec_sub(back.end, from));
    up = plan_from(character, back.end, 0, -character->options->step_height);
    Step step;
    double stride = clamp(*across, -character->width, character->width) - backed;
    if (up.other || !plan_stride(character, back.end, up, stride, &step) ||
        !gets_on_top(character, from, &step) || fabs(step.stride) <= fabs(backed))
        return false;
    mover_follow(mover, &back, 0);
    *across -= backed;
    take_step(character, &step, across);
    return true;
}

bool climb_step(Character *character, double *across)
{
    Step step;
    if (!plan_step(character, character->mover.position, *across, &step))
        return climb_overhang(character, across);
    take_step(character, &step, across);
    return true;
}

/* A character that is part of the way through a platform finds no step at a seam of it. */
static bool is_seam(const Character *character, Vec delta, const Body *plank)
{
    const Mover *mover = &character->mover;
    double time = time_to(mover, mover->position, delta, SHAPE_OF(plank));
    Shape there = mover_shape(mover, vec_add(mover->position, vec_scale(delta, time)));
    return one_way_is_entered_at(mover, &there, plank,
                                 plank_end(character, plank, across_of(character, delta)));
}

/* Sets `planks` to the one-way bodies whose sides the character would enter. */
static void list_planks(Character *character, Vec delta)
{
    Mover *mover = &character->mover;
    const BodyList *near = &mover->scratch->near;
    CastHits *planks = &mover->scratch->planks;
    look_for_planks(character, mover->position, delta);
    planks->count = 0;
    for (size_t i = 0; i < near->count; i++) {
        Body *other = near->items[i];
        if (!is_plank(mover, other))
            continue;
        double times[] = {time_to_riser(character, mover->position, delta, other),
                          time_to(mover, mover->position, delta, SHAPE_OF(other))};
        if (min_of(times[0], times[1]) == 1 || is_seam(character, delta, other))
            continue;
        for (int k = 0; k < 2; k++) {
            CastHit seen = {other, {.t = times[k]}};
            if (times[k] < 1)
                mover->failed |= !ARRAY_PUSH(&mover->world->memory, planks, seen);
        }
    }
    cast_hits_sort(planks);
}

bool climb_plank(Character *character, const SweepSegment *segment, double *across)
{
    Mover *mover = &character->mover;
    const CastHits *planks = &mover->scratch->planks;
    Vec delta = vec_sub(segment->end, mover->position);
    if (across_of(character, delta) == 0)
        return false;
    list_planks(character, delta);
    for (size_t i = 0; i < planks->count; i++) {
        SweepSegment near =
            mover_plan(mover, mover->position, vec_scale(delta, planks->items[i].impact.t));
        double rest = *across - across_of(character, vec_sub(near.end, mover->position));
        Step step;
        if (!plan_step(character, near.end, rest, &step) ||
            !gets_on_top(character, near.end, &step))
            continue;
        mover_follow(mover, &near, 0);
        *across = rest;
        take_step(character, &step, across);
        return true;
    }
    return false;
}
