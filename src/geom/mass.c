#include "geom/mass.h"

#include "geom/hull.h"
#include "geom/trig.h"

#define SKIN_PER_LENGTH 0.005
#define SKIN_OF_POINT 0.005

static ShapeMass capsule_mass(double length, double radius)
{
    double skin = radius > 0 ? 0 : length > 0 ? length * SKIN_PER_LENGTH : SKIN_OF_POINT;
    double r = radius + skin;
    double disc = PI * r * r, box = 2 * r * length;
    /* Each half of the disc has its centroid 4r / 3pi beyond an end. */
    double of_disc = r * r / 2 + length * length / 4 + length * 4 * r / (3 * PI);
    double of_box = (4 * r * r + length * length) / 12;
    double in_box = box / (disc + box);
    return (ShapeMass){disc + box, of_disc + (of_box - of_disc) * in_box, 2 * r, length / 2 + r,
                       skin};
}

static double least_width(const Vec *points, int count)
{
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        Vec normal = edge_normal(points[i], points[(i + 1) % count]);
        double width = 0;
        for (int j = 0; j < count; j++)
            width = max_of(width, vec_dot(vec_sub(points[i], points[j]), normal));
        least = min_of(least, width);
    }
    return least;
}

/* From the points as given, so that the result does not change as the polygon moves. */
static ShapeMass polygon_mass(const Shape *shape)
{
    const Outline *outline = shape->outline;
    double moment = 0, perimeter = 0, reach = 0;
    for (int i = 0; i < outline->count; i++) {
        Vec p = vec_sub(outline->given[i], outline->pivot);
        Vec q = vec_sub(outline->given[(i + 1) % outline->count], outline->pivot);
        moment += vec_cross(p, q) * (vec_dot(p, p) + vec_dot(p, q) + vec_dot(q, q)) / 12;
        perimeter += vec_distance(p, q);
        reach = max_of(reach, vec_length(p));
    }
    double thickness = outline->convex && outline->count <= HULL_MAX_POINTS
                           ? least_width(outline->given, outline->count)
                           : 2 * outline->area / perimeter;
    return (ShapeMass){outline->area, moment / outline->area, thickness, reach, 0};
}

ShapeMass shape_mass(const Shape *shape)
{
    if (shape->kind == SHAPE_CIRCLE)
        return capsule_mass(0, shape->radius);
    if (shape->kind == SHAPE_RECT) {
        double diagonal = vec_length((Vec){shape->w, shape->h});
        if (shape->w * shape->h == 0)
            return capsule_mass(diagonal, 0);
        return (ShapeMass){shape->w * shape->h, diagonal * diagonal / 12,
                           min_of(shape->w, shape->h), diagonal / 2, 0};
    }
    const Outline *outline = shape->outline;
    if (outline->far_end == 0)
        return polygon_mass(shape);
    return capsule_mass(vec_distance(outline->given[0], outline->given[outline->far_end]),
                        shape->radius);
}
