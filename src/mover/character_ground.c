/* Tells what a walker can stand on. */
#include "mover/character.h"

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

/* A round body touches a stair ahead of its lowest point, so there it is enough that steps lead
 * down from the point. */
bool is_within_step(Walker *walker, const Leg *leg, double feet)
{
    enum { SOUNDINGS = 16 };
    const Mover *mover = &walker->mover;
    double step = walker->options->step_height, outward = leg->normal.x > 0 ? 1 : -1;
    double width = walker_width(walker);
    Vec point = point_of(walker, leg);
    point.x += outward * 4 * speck_size(walker);
    for (int i = 0; feet - point.y > step + 2 * mover->tolerance.depth; i++) {
        if (i > SOUNDINGS || !find_tread(walker, point, step, &point.y))
            return false;
        point.x += outward * width / (2 * SOUNDINGS);
    }
    return true;
}

/* A body with a round or pointed foot meets the edge of a step at a steep angle, yet stands on it.
 */
bool is_ground(Walker *walker, const Leg *leg)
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
