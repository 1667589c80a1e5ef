/* Tells what a character can stand on. */
#include "mover/character.h"

static double speck_size(const Character *character)
{
    return 8 * character->mover.tolerance.depth;
}

/* Drops a speck from just above `point` to just over `drop` below it. True if it lands on gentle
 * ground, whose y goes to `level`. */
static bool find_tread(Character *character, Vec point, double drop, double *level)
{
    Mover *mover = &character->mover;
    double size = speck_size(character);
    double rise = 4 * size * (1 + character->slope.y / character->slope.x);
    Shape speck = shape_circle(point.x, point.y - rise, size);
    Tolerance tolerance = tolerance_of(&speck);
    Vec fall = {0, 2 * rise + drop};
    mover_look(mover, box_on_way(shape_bounds(&speck), fall));
    const Movement *movement = &mover->world->movement;
    *level = INFINITY;
    for (size_t i = 0; i < movement->near.count; i++) {
        const Body *other = movement->near.items[i];
        CastOutput cast;
        if (!response_blocks(mover_response(mover, other)))
            continue;
        if (!other->one_way && shape_overlaps(&speck, &other->shape))
            return false;
        if (shape_cast(&speck, fall, &other->shape, &tolerance, &cast) &&
            is_gentle(character, -cast.face.normal.y))
            *level = min_of(*level, speck.y + size + fall.y * shape_cast_time(&cast));
    }
    return *level < INFINITY;
}

/* A round body touches a stair ahead of its lowest point, so there it is enough that steps lead
 * down from the point. */
bool is_within_step(Character *character, const SweepSegment *segment, double feet)
{
    enum { SOUNDINGS = 16 };
    const Mover *mover = &character->mover;
    double step = character->options->step_height, outward = segment->normal.x > 0 ? 1 : -1;
    double width = character_width(character);
    Vec point = point_of(character, segment);
    point.x += outward * 4 * speck_size(character);
    for (int i = 0; feet - point.y > step + 2 * mover->tolerance.depth; i++) {
        if (i > SOUNDINGS || !find_tread(character, point, step, &point.y))
            return false;
        point.x += outward * width / (2 * SOUNDINGS);
    }
    return true;
}

/* A body with a round or pointed foot meets the edge of a step at a steep angle, yet stands on it.
 */
bool is_ground(Character *character, const SweepSegment *segment)
{
    if (!segment->other || segment->normal.y >= 0)
        return false;
    if (is_gentle(character, -segment->normal.y))
        return true;
    if (character->options->step_height == 0 || character->mover.body->shape.kind == SHAPE_RECT)
        return false;
    Vec point = point_of(character, segment);
    point.x -= (segment->normal.x > 0 ? 4 : -4) * speck_size(character);
    return find_tread(character, point, 0, &point.y) &&
           is_within_step(character, segment, feet_at(character, segment->end));
}
