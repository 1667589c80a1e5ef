#include "mover/character_ground.h"

#include "geom/shape_core.h"

static double speck_size(const Character *character)
{
    return 8 * character->mover.tolerance.depth;
}

/* Drops a speck from just above `point` to just over `drop` below it. True if it lands on gentle
 * ground. The point, which is in the character's frame, is then lowered to that. */
static bool find_tread(Character *character, Vec *point, double drop)
{
    Mover *mover = &character->mover;
    double size = speck_size(character);
    double rise = 4 * size * (1 + character->slope.y / character->slope.x);
    double top = point->y - rise, distance = 2 * rise + drop;
    Vec center = in_world(character, point->x, top), fall = in_world(character, 0, distance);
    Shape speck = shape_circle(center.x, center.y, size);
    Tolerance tolerance = {mover->tolerance.depth, 0, 2 * size, mover->tolerance.noise};
    mover_look(mover, box_on_way(shape_bounds(&speck), fall));
    const BodyList *near = &mover->scratch->near;
    point->y = INFINITY;
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        CastOutput cast;
        if (!response_blocks(mover_response(mover, other)))
            continue;
        if (!other->one_way && shape_overlaps(&speck, SHAPE_OF(other)))
            return false;
        if (shape_cast(&speck, fall, SHAPE_OF(other), &tolerance, &cast) &&
            is_gentle(character, -down_of(character, cast.face.normal)))
            point->y = min_of(point->y, top + size + distance * shape_cast_time(&cast));
    }
    return point->y < INFINITY;
}

/* The point of contact in the character's frame, moved a little out of the obstacle, or into it. */
static Vec beside_contact(const Character *character, const SweepSegment *segment, double outward)
{
    Vec point = point_of(character, segment);
    return (Vec){across_of(character, point) + outward * 4 * speck_size(character),
                 down_of(character, point)};
}

Vec plank_end(const Character *character, const Body *plank, double across)
{
    Shape shape = body_shape(plank);
    double back = across > 0 ? -1 : 1;
    double end = shape_support(&shape, (Vec){0, 0}, in_world(character, back, 0));
    double top = -shape_support(&shape, (Vec){0, 0}, character->mover.up);
    Vec afar = in_world(character, back * (end + 64 * box_span(shape_bounds(&shape))), top);
    Shape point = shape_circle(afar.x, afar.y, 0);
    return shape_distance(&point, &shape).on_b;
}

bool meets_hanging_end(Character *character, const SweepSegment *segment, double across)
{
    if (!segment->other->one_way)
        return false;
    Mover *mover = &character->mover;
    Vec end = plank_end(character, segment->other, across);
    Shape part = shape_of_character(character, segment->shape, segment->end);
    Shape speck = shape_circle(end.x, end.y, speck_size(character));
    if (down_of(character, end) + speck.radius >= feet_at(character, segment->end) ||
        across_of(character, vec_sub(end, shape_center(&part))) * across <= 0)
        return false;
    mover_look(mover, shape_bounds(&speck));
    const BodyList *near = &mover->scratch->near;
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        if (other != segment->other && response_blocks(mover_response(mover, other)) &&
            shape_touches(&speck, SHAPE_OF(other)))
            return false;
    }
    return true;
}

/* A plank's end may be round, or lean back. If a segment ends on such a one, and it is no taller
 * than a step, returns how far down it turns into gentle ground. Otherwise infinity. */
static double top_of_plank_end(const Character *character, const SweepSegment *segment)
{
    if (!segment->other->one_way || is_gentle(character, -down_of(character, segment->normal)))
        return INFINITY;
    double back = across_of(character, segment->normal) > 0 ? 1 : -1;
    Shape shape = body_shape(segment->other);
    Vec steepest = in_world(character, back * character->slope.y, -character->slope.x);
    Vec afar =
        vec_add(shape_center(&shape), vec_scale(steepest, 0x1p12 * box_span(shape_bounds(&shape))));
    Shape point = shape_circle(afar.x, afar.y, 0);
    double top = down_of(character, shape_distance(&point, &shape).on_b);
    double height = down_of(character, plank_end(character, segment->other, -back)) - top;
    Core core;
    core_of(&shape, &core);
    bool is_sharp = core.radius <= speck_size(character) &&
                    down_of(character, point_of(character, segment)) - top <= speck_size(character);
    return !is_sharp && height <= character->options->step_height ? top : INFINITY;
}

enum { SOUNDINGS = 16 };

static double sounding_gap(const Character *character)
{
    return character->width / (2 * SOUNDINGS);
}

/* A tread may also rise from one sounding to the next, as far as gentle ground can. */
static bool sound(Character *character, Vec *point, bool may_rise)
{
    double rise = sounding_gap(character) * character->slope.y / character->slope.x;
    Vec raised = {point->x, point->y - rise};
    if (find_tread(character, point, character->options->step_height))
        return true;
    *point = raised;
    return may_rise && find_tread(character, point, rise);
}

/* Whether steps lead `outward` from the point, down to within a step of the feet. */
static bool steps_lead_down(Character *character, Vec point, double outward, double feet)
{
    double step = character->options->step_height;
    for (int i = 0; feet - point.y > step + 2 * character->mover.tolerance.depth; i++) {
        if (i > SOUNDINGS || !sound(character, &point, i > 0))
            return false;
        point.x += outward * sounding_gap(character);
    }
    return true;
}

/* A round body touches a stair ahead of its lowest point, so there it is enough that steps lead
 * down from the point. */
bool is_within_step(Character *character, const SweepSegment *segment, double feet)
{
    double outward = across_of(character, segment->normal) > 0 ? 1 : -1;
    Vec point = beside_contact(character, segment, outward);
    point.y = min_of(point.y, top_of_plank_end(character, segment));
    if (steps_lead_down(character, point, outward, feet))
        return true;
    if (!segment->other->one_way)
        return false;
    /* The first sounding may have landed on a round end, and the next well down a slope below. */
    double end = across_of(character, plank_end(character, segment->other, -outward));
    double way = (end - point.x) * outward;
    point.x = end + outward * 4 * speck_size(character);
    return way > 0 && way < sounding_gap(character) &&
           steps_lead_down(character, point, outward, feet);
}

/* A body with a round or pointed foot meets the edge of a step at a steep angle, yet stands on it.
 */
bool is_ground(Character *character, const SweepSegment *segment)
{
    if (!segment->other || down_of(character, segment->normal) >= 0)
        return false;
    if (is_gentle(character, -down_of(character, segment->normal)))
        return true;
    const Mover *mover = &character->mover;
    if (character->options->step_height == 0)
        return false;
    if (top_of_plank_end(character, segment) < INFINITY)
        return is_within_step(character, segment, feet_at(character, segment->end));
    if (segment->shape->kind == SHAPE_RECT && is_axis(mover->up) && !segment->other->one_way)
        return false;
    Vec point =
        beside_contact(character, segment, across_of(character, segment->normal) > 0 ? -1 : 1);
    return find_tread(character, &point, 0) &&
           is_within_step(character, segment, feet_at(character, segment->end));
}
