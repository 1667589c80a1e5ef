#include "geom/point_cast.h"

#include <float.h>

/* The cross product over the length of `line`, though the product itself may underflow. */
static double across(Arrow line, Arrow arrow, double cross)
{
    if (cross == 0 || fabs(cross) > 0x1p-900)
        return cross / vec_length(arrow_vec(line));
    double rough = vec_cross(vec_unit(arrow_vec(line)), arrow_vec(arrow));
    return copysign(max_of(fabs(rough), DBL_TRUE_MIN), cross);
}

static double geometric_mean(double a, double b)
{
    return a * b > 0x1p-900 ? sqrt(a * b) : sqrt(max_of(a, 0)) * sqrt(max_of(b, 0));
}

double cast_time_at(const PointCast *cast, Vec point)
{
    double along = arrow_dot(cast->direction, (Arrow){cast->start, point});
    if (along <= 0)
        return along;
    Vec direction = arrow_vec(cast->direction);
    if (along >= DBL_MIN && vec_dot(direction, direction) >= DBL_MIN)
        return along / vec_dot(direction, direction);
    return fabs(vec_dot(vec_unit(direction), vec_sub(point, cast->start))) / vec_length(direction);
}

bool cast_at_line(const PointCast *cast, Arrow edge, Impact *out)
{
    double closing = arrow_cross(edge, cast->direction);
    if (closing <= 0)
        return false;
    double side = side_of(edge, cast->start);
    if (side > 0)
        return false;
    bool underflowed = side != 0 && min_of(closing, -side) < DBL_MIN;
    double t = underflowed
                   ? arrow_cross_ratio(edge, (Arrow){edge.from, cast->start}, cast->direction)
                   : side / closing;
    *out = (Impact){fabs(t), edge_normal(edge.from, edge.to)};
    return true;
}

/* Goes by the path's distance from the centre: the quadratic formula cancels on long casts. */
bool cast_at_disc(const PointCast *cast, Vec center, Impact *out)
{
    Arrow to_center = {cast->start, center};
    if (arrow_dot(cast->direction, to_center) <= 0)
        return false;
    double miss = line_gap(cast->direction, to_center, cast->reach);
    if (miss > 0 || (miss == 0 && !cast->grazing_hits))
        return false;

    double radius = reach_length(cast->reach), length = vec_length(arrow_vec(cast->direction));
    Vec forward = vec_unit(arrow_vec(cast->direction));
    double half_chord = geometric_mean(-miss, 2 * radius + miss);
    double aside = across(cast->direction, to_center, cast_side(cast, center));
    out->normal = vec_unit((Vec){aside * forward.y - half_chord * forward.x + 0,
                                 -aside * forward.x - half_chord * forward.y + 0});

    double to_middle = max_of(vec_dot(forward, arrow_vec(to_center)), DBL_TRUE_MIN);
    double travel = to_middle - half_chord;
    if (travel < to_middle * 0x1p-10) {
        /* The same, by the tangent-secant theorem: exactly 0 from a start on the circle. */
        double gap = point_gap(cast->start, center, cast->reach);
        travel = gap / (to_middle + half_chord) * (gap + 2 * radius);
    }
    out->t = max_of(travel, 0) / length;
    return true;
}

/* When it comes within reach of the edge's line, if it starts beyond that on the outer side. */
static bool cast_at_face(const PointCast *cast, Arrow edge, Impact *out)
{
    double closing = arrow_cross(edge, cast->direction);
    if (closing <= 0 || side_of(edge, cast->start) > 0)
        return false;
    double gap = line_gap(edge, (Arrow){edge.from, cast->start}, cast->reach);
    if (gap < 0)
        return false;
    *out = (Impact){gap / across(edge, cast->direction, closing), edge_normal(edge.from, edge.to)};
    return true;
}

static bool lands_beside(const PointCast *cast, Arrow edge, double t)
{
    Vec landing =
        vec_add(vec_sub(cast->start, edge.from), vec_scale(arrow_vec(cast->direction), t));
    double along = vec_dot(landing, vec_unit(arrow_vec(edge)));
    return along >= 0 && along <= vec_length(arrow_vec(edge));
}

/* An endless path that enters a capsule meets an end's disc or crosses the shaft. Those are exact
 * tests; rounding only chooses between the face and the disc, where they agree. */
bool cast_at_capsule(const PointCast *cast, Arrow edge, Impact *out)
{
    Impact disc = {INFINITY, {0, -1}}, other, face;
    bool hits_disc = cast_at_disc(cast, edge.from, &disc);
    if (!vec_equal(edge.from, edge.to) && cast_at_disc(cast, edge.to, &other)) {
        disc = !hits_disc || other.t < disc.t ? other : disc;
        hits_disc = true;
    }
    if (cast_at_face(cast, edge, &face) &&
        (hits_disc ? lands_beside(cast, edge, face.t)
                   : opposite_signs(cast_side(cast, edge.from), cast_side(cast, edge.to)))) {
        *out = face;
        return true;
    }
    if (hits_disc)
        *out = disc;
    return hits_disc;
}

Box box_swept(Box box, Vec delta, Reach reach)
{
    Box path = box_on_way(box, delta);
    return box_grow(box_within_reach(path, reach), box_magnitude(path) * 0x1p-50);
}
