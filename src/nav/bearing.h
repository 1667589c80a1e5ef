/* Directions from an eye, in four quarter turns that look along the axes. */
#ifndef GRAZE_NAV_BEARING_H
#define GRAZE_NAV_BEARING_H

#include "geom/vec.h"

/* A direction, as the quarter that it is in and its slope there. */
typedef struct {
    int quarter;
    double slope;
} Bearing;

static inline Bearing bearing_of(Vec v)
{
    bool upright = fabs(v.y) > fabs(v.x);
    double parts[2] = {v.x, v.y}, asides[2] = {v.y, -v.x}, ahead = parts[upright];
    return (Bearing){upright + 2 * (ahead < 0), asides[upright] / ahead};
}

static inline Vec turned(Vec v, int quarters)
{
    double parts[4] = {v.x, 0 - v.y, 0 - v.x, v.y};
    return (Vec){parts[quarters & 3], parts[(quarters + 3) & 3]};
}

#endif
