#include "mover/sinking.h"

#include "geom/collide.h"
#include "geom/mass.h"
#include "world/world.h"

#define DEPTH_PER_THICKNESS 0.01

double sinking_depth(const Body *shape)
{
    return is_dynamic(shape) ? DEPTH_PER_THICKNESS * shape_mass(SHAPE_OF(shape)).thickness : 0;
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
