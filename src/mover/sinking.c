#include "mover/sinking.h"

#include "geom/collide.h"
#include "geom/mass.h"
#include "world/world.h"

#define DEPTH_PER_THICKNESS 0.01

/* A dynamic plank may also have swung up into the rider's feet during a step. */
#define SWING_PER_THICKNESS 0.25

static double thickness_of(const Body *shape)
{
    return shape_mass(SHAPE_OF(shape)).thickness;
}

double sinking_depth(const Body *shape)
{
    return is_dynamic(shape) ? DEPTH_PER_THICKNESS * thickness_of(shape) : 0;
}

double one_way_depth(const Body *rider, const Body *plank)
{
    if (!is_dynamic(plank) || body_type(rider) != TYPE_CHARACTER)
        return sinking_depth(rider) + sinking_depth(plank);
    return SWING_PER_THICKNESS * min_of(thickness_of(rider), thickness_of(plank));
}

bool only_grazes(const Shape *shape, Vec delta, const Shape *obstacle, double depth)
{
    if (depth == 0 || vec_is_zero(delta))
        return false;
    Vec aside = vec_scale(vec_clockwise(vec_unit(delta)), depth);
    Shape left = shape_moved(shape, vec_neg(aside)), right = shape_moved(shape, aside);
    Impact impact;
    return !shape_sweep(&left, delta, obstacle, &impact) ||
           !shape_sweep(&right, delta, obstacle, &impact);
}
