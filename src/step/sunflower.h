/* How bodies that start on one spot are spread out. */
#ifndef GRAZE_STEP_SUNFLOWER_H
#define GRAZE_STEP_SUNFLOWER_H

#include "geom/trig.h"

#include <stdint.h>

/* The direction of the nth seed. */
static inline Vec seed_direction(uint32_t n)
{
    return unit_at_angle(n * 2.399963229728653);
}

/* Its place, where `area` is the sum of the squared radii of those before it. */
static inline Vec seed_place(uint32_t n, double area)
{
    return vec_scale(seed_direction(n), 1.2 * sqrt(area));
}

#endif
