/* What a rigid body needs to know of a shape of even density. */
#ifndef GRAZE_GEOM_MASS_H
#define GRAZE_GEOM_MASS_H

#include "geom/shape.h"

typedef struct {
    double area;      /* with the skin, so above 0 */
    double gyration;  /* the inertia about shape_center for each unit of mass */
    double thickness; /* the least width; for a polygon of several hulls, 2 area / perimeter */
    double reach;     /* of the furthest point from the centre */
    double skin;      /* the radius that a shape without area is given; else 0 */
} ShapeMass;

ShapeMass shape_mass(const Shape *shape);

#endif
