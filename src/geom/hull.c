#include "geom/hull.h"

#include "base/f64x2.h"
#include "geom/trig.h"

bool shape_is_one_hull(const Shape *shape)
{
    if (shape->kind != SHAPE_POLYGON)
        return true;
    const Outline *outline = shape->outline;
    return outline->far_end > 0 || (outline->convex && outline->count <= HULL_MAX_POINTS);
}

int shape_piece_count(const Shape *shape, Cut cut)
{
    if (shape_is_one_hull(shape))
        return 1;
    return shape->outline->count - (cut == CUT_INTO_TRIANGLES ? 2 : 0);
}

static void find_normals(Hull *hull)
{
    for (int i = 0; i < hull_face_count(hull); i++) {
        Vec from = hull->points[i], to = hull_face_end(hull, i);
        f64x2 normal = {to.y - from.y, from.x - to.x};
        double squared = normal[0] * normal[0] + normal[1] * normal[1];
        normal /= sqrt(max_of(squared, 0x1p-900));
        hull->normals[i] = squared > 0x1p-900 ? (Vec){normal[0], normal[1]} : edge_normal(from, to);
    }
}

/* Rounding can bring two vertices together, and a face of no length has no normal. */
static inline void add_point(Hull *hull, Vec point)
{
    if (hull->count == 0 ||
        !(vec_equal(point, hull->points[hull->count - 1]) || vec_equal(point, hull->points[0])))
        hull->points[hull->count++] = point;
}

void shape_piece(const Shape *shape, Cut cut, int piece, Hull *out)
{
    Core core;
    core_of(shape, &core);
    out->count = 0;
    out->radius = core.radius;
    if (shape_is_one_hull(shape) || !core_is_solid(&core)) {
        for (int i = 0; i < core.count; i++)
            add_point(out, core_vertex(&core, i));
    } else if (cut == CUT_INTO_EDGES) {
        add_point(out, core_vertex(&core, piece));
        add_point(out, core_vertex(&core, core_next(&core, piece)));
    } else {
        Triangle triangle = core_triangle(&core, piece);
        for (int i = 0; i < 3; i++)
            add_point(out, core_vertex(&core, triangle.corner[i]));
    }
    find_normals(out);
}

void piece_walk_begin(PieceWalk *walk, const Shape *shape, Cut cut, Box area)
{
    core_of(shape, &walk->core);
    walk->edges = core_edges(&walk->core, area);
    walk->cut = cut;
    walk->next = shape_is_one_hull(shape) || !core_is_solid(&walk->core) ? -1 : 0;
}

static Box triangle_bounds(const Core *core, int index)
{
    Triangle triangle = core_triangle(core, index);
    Vec last = core_vertex(core, triangle.corner[2]);
    return box_union(
        box_around(core_vertex(core, triangle.corner[0]), core_vertex(core, triangle.corner[1])),
        (Box){last, last});
}

bool piece_walk_next(PieceWalk *walk, int *piece)
{
    const Core *core = &walk->core;
    if (walk->next < 0) {
        *piece = 0;
        return walk->next-- == -1 &&
               box_touches(box_grow(core->bounds, core->radius), walk->edges.area);
    }
    if (walk->cut == CUT_INTO_EDGES) {
        Edge edge = {0};
        bool found = edge_walk_next(&walk->edges, &edge);
        *piece = edge.index;
        return found;
    }
    while (walk->next < core_triangle_count(core)) {
        *piece = walk->next++;
        if (box_touches(triangle_bounds(core, *piece), walk->edges.area))
            return true;
    }
    return false;
}

Box hull_bounds(const Hull *hull)
{
    Box box = box_empty();
    for (int i = 0; i < hull->count; i++)
        box = box_union(box, (Box){hull->points[i], hull->points[i]});
    return box_grow(box, hull->radius);
}

double hull_reach(const Hull *hull, Vec center)
{
    double most = 0;
    for (int i = 0; i < hull->count; i++) {
        Vec arm = vec_sub(hull->points[i], center);
        most = max_of(most, vec_dot(arm, arm));
    }
    return sqrt(most);
}

Vec unit_at_turn(double angle)
{
    if (fabs(angle) > 0x1p-4)
        return unit_at_angle(clamp(angle, -SHAPE_LIMIT, SHAPE_LIMIT));
    double s = angle * angle;
    double cosine = 1 - s * (1. / 2 - s * (1. / 24 - s * (1. / 720 - s * (1. / 40320))));
    double sine = 1 - s * (1. / 6 - s * (1. / 120 - s * (1. / 5040 - s * (1. / 362880))));
    return (Vec){cosine, angle * sine};
}

void hull_swept(const Hull *hull, const Sweep *sweep, double t, Hull *out)
{
    Vec unit = unit_at_turn(sweep->turn * t);
    Vec center = vec_add(sweep->center, vec_scale(sweep->shift, t));
    out->count = hull->count;
    out->radius = hull->radius;
    for (int i = 0; i < hull->count; i++)
        out->points[i] = vec_add(center, vec_rotate(vec_sub(hull->points[i], sweep->center), unit));
    for (int i = 0; i < hull_face_count(hull); i++)
        out->normals[i] = vec_rotate(hull->normals[i], unit);
}

Box sweep_bounds(const Sweep *sweep, Box box, double reach)
{
    return box_on_way(box_grow(box, reach * min_of(fabs(sweep->turn), 2)), sweep->shift);
}
