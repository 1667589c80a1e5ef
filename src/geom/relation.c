/* Works on outlines, never on convex pieces: an outline has no seams, and stays meaningful when
 * rounding has bent a straight corner the wrong way. */
#include "geom/relation.h"

#include "geom/collide.h"
#include "geom/corner.h"

static Relation relation_of_gap(double gap)
{
    if (gap > 0)
        return APART;
    return gap < 0 ? OVERLAPPING : TOUCHING;
}

static Relation closer(Relation a, Relation b)
{
    return a > b ? a : b;
}

/* How the vertex at the start of `own` meets the other core's edge. */
static Relation vertex_relation(const Core *core, Edge own, const Core *other, Edge edge,
                                Reach reach)
{
    if (reach_length(reach) > 0)
        return relation_of_gap(segment_gap(edge_arrow(edge), own.from, reach));
    if (!segment_holds(edge_arrow(edge), own.from))
        return APART;
    if (vec_equal(own.from, edge.to))
        return TOUCHING; /* the next edge looks closer */
    Corner mine = corner_at_vertex(core, own.index);
    Corner theirs = vec_equal(own.from, edge.from) ? corner_at_vertex(other, edge.index)
                                                   : corner_along_edge(other, edge);
    return corners_overlap(&mine, &theirs) ? OVERLAPPING : TOUCHING;
}

static Relation boundary_relation(const Core *a, const Core *b, Reach reach)
{
    Relation relation = APART;
    Edge a_edge, b_edge;
    EdgeWalk a_walk = core_edges(a, box_within_reach(b->bounds, reach));
    while (edge_walk_next(&a_walk, &a_edge)) {
        EdgeWalk b_walk = core_edges(b, box_within_reach(edge_box(a_edge), reach));
        while (edge_walk_next(&b_walk, &b_edge)) {
            relation = closer(relation, vertex_relation(a, a_edge, b, b_edge, reach));
            if (a->count > 1) {
                if (segments_cross(edge_arrow(a_edge), edge_arrow(b_edge)))
                    return OVERLAPPING;
                relation = closer(relation, vertex_relation(b, b_edge, a, a_edge, reach));
            }
            if (relation == OVERLAPPING)
                return relation;
        }
    }
    return relation;
}

static bool encloses(const Core *outer, const Core *inner)
{
    return core_is_solid(outer) && core_locate(outer, core_vertex(inner, 0)) == PLACE_INSIDE;
}

Relation cores_relation(const Core *a, const Core *b, Reach reach)
{
    if (encloses(a, b) || encloses(b, a))
        return OVERLAPPING;
    return a->count <= b->count ? boundary_relation(a, b, reach) : boundary_relation(b, a, reach);
}

static Relation boxes_relation(Box a, Box b)
{
    if (a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y)
        return OVERLAPPING;
    return box_touches(a, b) ? TOUCHING : APART;
}

static Relation circle_box_relation(const Shape *circle, Box box)
{
    Vec center = shape_position(circle);
    if (circle->radius == 0)
        return boxes_relation((Box){center, center}, box);
    return relation_of_gap(circles_clearance(center, circle->radius, box_nearest(box, center), 0));
}

static Relation general_relation(const Shape *a, const Shape *b)
{
    if (!box_touches(shape_bounds(a), shape_bounds(b)))
        return APART;
    Core a_core, b_core;
    core_of(a, &a_core);
    core_of(b, &b_core);
    return cores_relation(&a_core, &b_core, cores_reach(&a_core, &b_core));
}

Relation shapes_relation(const Shape *a, const Shape *b)
{
    if (shape_has_outline(a) || shape_has_outline(b))
        return general_relation(a, b);
    if (a->kind == SHAPE_RECT)
        return b->kind == SHAPE_RECT ? boxes_relation(rect_bounds(a), rect_bounds(b))
                                     : circle_box_relation(b, rect_bounds(a));
    if (b->kind == SHAPE_RECT)
        return circle_box_relation(a, rect_bounds(b));
    return relation_of_gap(
        circles_clearance(shape_position(a), a->radius, shape_position(b), b->radius));
}

bool shape_overlaps(const Shape *a, const Shape *b)
{
    return shapes_relation(a, b) == OVERLAPPING;
}

bool shape_touches(const Shape *a, const Shape *b)
{
    return shapes_relation(a, b) != APART;
}

bool shape_contains(const Shape *shape, Vec point)
{
    if (shape->kind == SHAPE_RECT) {
        Box box = rect_bounds(shape);
        return box.min.x <= point.x && point.x < box.max.x && box.min.y <= point.y &&
               point.y < box.max.y;
    }
    Shape dot = shape_circle(point.x, point.y, 0);
    return shape_touches(&dot, shape);
}

/* A size that reaches as near to `end` as rounding allows, and never past it. */
static double size_between(double start, double end)
{
    double size = end - start;
    return start + size > end ? nextafter(size, 0) : size;
}

/* Where one rect spans the whole of the shared part, its own size is the exact one. */
static double shared_size(double a_start, double a_size, double b_start, double b_size)
{
    double start = max_of(a_start, b_start), end = min_of(a_start + a_size, b_start + b_size);
    bool a_spans = a_start == start && a_start + a_size == end;
    bool b_spans = b_start == start && b_start + b_size == end;
    if (a_spans && b_spans)
        return min_of(a_size, b_size);
    if (a_spans || b_spans)
        return a_spans ? a_size : b_size;
    return size_between(start, end);
}

bool rect_intersection(const Shape *a, const Shape *b, Shape *out)
{
    if (!shape_overlaps(a, b))
        return false;
    *out = shape_rect(max_of(a->x, b->x), max_of(a->y, b->y), shared_size(a->x, a->w, b->x, b->w),
                      shared_size(a->y, a->h, b->y, b->h));
    return true;
}
