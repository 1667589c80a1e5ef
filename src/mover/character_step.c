/* Takes a character up a step: up, across and down again. */
#include "mover/character.h"

static bool can_step_to(Character *character, Vec from, const SweepSegment *down)
{
    return !down->other || (is_ground(character, down) &&
                            is_within_step(character, down, feet_at(character, from)));
}

typedef struct {
    SweepSegment up, over, down;
    double stride;
} Step;

/* The part of `delta` that takes the body to the side of a one-way body, or else 1. */
static double time_to_plank(const Mover *mover, Vec from, Vec delta, const Body *other)
{
    if (!other->one_way || mover->drops || !response_blocks(mover_response(mover, other)))
        return 1;
    Shape shape = mover_shape(mover, from);
    Contact contact;
    CastOutput cast;
    bool inside =
        shape_contact(&shape, &other->shape, &contact) && contact.depth > mover->tolerance.depth;
    return !inside && shape_cast(&shape, delta, &other->shape, &mover->tolerance, &cast)
               ? shape_cast_time(&cast)
               : 1;
}

/* The top of the end that a character comes to first. Of a slanted plank that is not the highest.
 */
static Vec near_edge(const Body *plank, double across)
{
    Box bounds = shape_bounds(&plank->shape);
    double far = 64 * box_span(bounds);
    Shape afar =
        shape_circle(across > 0 ? bounds.min.x - far : bounds.max.x + far, bounds.min.y, 0);
    return shape_distance(&afar, &plank->shape).on_b;
}

/* The same for where its middle would go under the top of that body. A solid step stops it there,
 * and from further in it would rise into the step after. */
static double time_to_overhang(const Character *character, Vec from, Vec delta, const Body *other)
{
    if (!other->one_way)
        return 1;
    Shape shape = shape_at(&character->mover.body->shape, from);
    double lift = shape_center(&shape).y - near_edge(other, delta.x).y;
    if (lift <= 0 || lift > character->options->step_height)
        return 1;
    return time_to_plank(&character->mover, (Vec){from.x, from.y - lift}, delta, other);
}

/* Sets the world's `near` for both of those. */
static void look_for_planks(Character *character, Vec from, Vec delta)
{
    Shape shape = mover_shape(&character->mover, from);
    Vec rise = {0, -character->options->step_height};
    mover_look_along(&character->mover, box_on_way(shape_bounds(&shape), rise), delta);
}

/* The part of a stride that comes before the next one-way body. */
static double stride_before_plank(Character *character, Vec from, double stride)
{
    Mover *mover = &character->mover;
    const Movement *movement = &mover->world->movement;
    Vec delta = {stride, 0};
    look_for_planks(character, from, delta);
    double first = 1;
    for (size_t i = 0; i < movement->near.count; i++) {
        const Body *other = movement->near.items[i];
        double time = min_of(time_to_plank(mover, from, delta, other),
                             time_to_overhang(character, from, delta, other));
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
    Mover *mover = &character->mover;
    if (!is_gentle(character, -over.normal.y) ||
        !is_within_step(character, &over, feet_at(character, from)))
        return false;
    double most = 4 * MOVER_FEEL * mover->tolerance.depth;
    stride = clamp(stride, -most, most);
    SweepSegment along =
        mover_plan(mover, up.end, (Vec){stride, stride * -over.normal.x / over.normal.y});
    *out = (Step){up, along, mover_plan(mover, along.end, (Vec){0, most}), stride};
    return !along.other && out->down.other;
}

/* Goes across from the end of `up` and then down, if that gets further and ends on ground. */
static bool plan_stride(Character *character, Vec from, SweepSegment up, double stride, Step *out)
{
    Mover *mover = &character->mover;
    SweepSegment over = mover_plan(mover, up.end, (Vec){stride, 0});
    if (over.other && fabs(over.end.x - from.x) <= MOVER_FEEL * mover->tolerance.depth)
        return plan_on_to_slope(character, from, up, over, stride, out);
    SweepSegment down = mover_plan(mover, over.end, (Vec){0, from.y - over.end.y});
    /* A round body may have come to rest on the next step of a stair. */
    for (int tries = 0; !can_step_to(character, from, &down); tries++) {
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
static bool plan_step(Character *character, Vec from, double across, Step *out)
{
    Mover *mover = &character->mover;
    double most = max_of(character_width(character), character->options->step_height);
    double stride = clamp(across, -most, most);
    SweepSegment up = mover_plan(mover, from, (Vec){0, -character->options->step_height});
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

bool climb_step(Character *character, double *across)
{
    Step step;
    if (!plan_step(character, character->mover.position, *across, &step))
        return false;
    take_step(character, &step, across);
    return true;
}

/* Sets the world's `sorted` to the one-way bodies whose sides the character would enter. */
static void list_planks(Character *character, Vec delta)
{
    Mover *mover = &character->mover;
    Movement *movement = &mover->world->movement;
    look_for_planks(character, mover->position, delta);
    movement->sorted.count = 0;
    for (size_t i = 0; i < movement->near.count; i++) {
        Body *other = movement->near.items[i];
        double times[] = {time_to_overhang(character, mover->position, delta, other),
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
static bool gets_on_top(const Character *character, Vec from, const Step *step)
{
    double depth = character->mover.tolerance.depth;
    return step->down.other && step->down.end.y < from.y - depth &&
           (!step->up.other ||
            feet_at(character, step->up.end) <= point_of(character, &step->down).y + depth);
}

bool climb_plank(Character *character, const SweepSegment *segment, double *across)
{
    Mover *mover = &character->mover;
    const Sightings *planks = &mover->world->movement.sorted;
    Vec delta = vec_sub(segment->end, mover->position);
    if (delta.x == 0)
        return false;
    list_planks(character, delta);
    for (size_t i = 0; i < planks->count; i++) {
        SweepSegment near =
            mover_plan(mover, mover->position, vec_scale(delta, planks->items[i].impact.t));
        double rest = *across - (near.end.x - mover->position.x);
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
