#include "geom/distance.h"

#include "geom/collide.h"
#include "geom/relation.h"

#include <float.h>

typedef struct {
    EdgeSearch search; /* first, so that the visitor can find the rest */
    bool vertex_is_of_b;
    double distance;
    ClosestPoints best;
    Arrow edge; /* and `vertex`: the best pair */
    Vec vertex;
} ClosestSearch;

/* The point of the edge that is nearest to `point`, and the direction from there. */
static Vec foot_on_edge(Arrow edge, Vec point, Vec *normal)
{
    bool before = arrow_dot(edge, (Arrow){edge.from, point}) <= 0;
    if (before || arrow_dot(edge, (Arrow){edge.to, point}) >= 0) {
        Vec end = before ? edge.from : edge.to;
        *normal = vec_unit(vec_sub(point, end));
        return end;
    }
    *normal = edge_normal(edge.from, edge.to);
    if (side_of(edge, point) > 0)
        *normal = vec_neg(*normal);
    /* Stepping from the point, not along the edge, is exact beside a level or upright edge. */
    double height = vec_dot(vec_sub(point, edge.from), *normal);
    return box_nearest(box_around(edge.from, edge.to), vec_sub(point, vec_scale(*normal, height)));
}

static void consider_edge(EdgeSearch *base, Edge edge)
{
    ClosestSearch *search = (ClosestSearch *)base;
    /* With the radii taken off, small distances would all round to the same gap. */
    double distance = segment_gap(edge_arrow(edge), base->point, (Reach){0, 0});
    if (distance >= search->distance)
        return;
    search->distance = distance;
    search->edge = edge_arrow(edge);
    search->vertex = base->point;
    Vec normal;
    Vec foot = foot_on_edge(edge_arrow(edge), base->point, &normal);
    search->best = search->vertex_is_of_b ? (ClosestPoints){0, foot, base->point, vec_neg(normal)}
                                          : (ClosestPoints){0, base->point, foot, normal};
    base->within = min_of(base->within, distance * (1 + 0x1p-48));
}

static void search_from_vertices(ClosestSearch *search, const Core *own, const Core *other)
{
    Edge edge;
    EdgeWalk walk = core_edges(own, box_grow(other->bounds, search->search.within));
    while (edge_walk_next(&walk, &edge)) {
        search->search.point = edge.from;
        core_search_edges(other, &search->search);
        walk.area = box_grow(other->bounds, search->search.within);
    }
}

/* A little more than the distance between two large cores, from a sample of a's vertices. Without
 * it, each vertex on the way round a round outline would be the nearest so far. */
static double distance_bound(const Core *a, const Core *b)
{
    ClosestSearch sample = {.search = {.within = INFINITY, .visit = consider_edge},
                            .distance = INFINITY};
    int stride = (int)sqrt(a->count);
    for (int i = 0; i < a->count; i += stride) {
        sample.search.point = core_vertex(a, i);
        core_search_edges(b, &sample.search);
    }
    double rounding = box_magnitude(box_union(a->bounds, b->bounds)) * 0x1p-48 + DBL_MIN;
    return sample.distance * (1 + 0x1p-20) + rounding;
}

static ClosestPoints closest_in_order(const Core *a, const Core *b)
{
    ClosestSearch search = {.search = {.within = INFINITY, .visit = consider_edge},
                            .distance = INFINITY};
    if (a->count > MANY_VERTICES)
        search.search.within = distance_bound(a, b);
    search_from_vertices(&search, a, b);
    search.vertex_is_of_b = true;
    if (a->count > 1)
        search_from_vertices(&search, b, a);
    search.best.gap = segment_gap(search.edge, search.vertex, cores_reach(a, b));
    return search.best;
}

bool core_comes_first(const Core *a, const Core *b)
{
    if (a->count != b->count)
        return a->count < b->count;
    for (int i = 0; i < a->count; i++)
        if (!vec_equal(core_vertex(a, i), core_vertex(b, i)))
            return vec_before(core_vertex(a, i), core_vertex(b, i));
    return a->radius <= b->radius;
}

ClosestPoints cores_closest_points(const Core *a, const Core *b)
{
    if (core_comes_first(a, b))
        return closest_in_order(a, b);
    ClosestPoints swapped = closest_in_order(b, a);
    return (ClosestPoints){swapped.gap, swapped.on_b, swapped.on_a, vec_neg(swapped.normal)};
}

Vec closest_shared_point(const ClosestPoints *closest, Reach reach)
{
    if (reach.a == 0 || reach.b == 0)
        return reach.a == 0 ? closest->on_a : closest->on_b;
    /* Halfway through the part of the line between the cores that both shapes cover. */
    double distance = closest->gap + reach_length(reach);
    double from_b = (max_of(distance - reach.a, 0) + min_of(reach.b, distance)) / 2;
    return vec_add(closest->on_b, vec_scale(closest->normal, from_b));
}

/* False unless the edges cross, or one starts on the other. */
static bool edges_meet(Arrow a, Arrow b, Vec *point)
{
    if (segments_cross(a, b)) {
        double start = side_of(b, a.from), end = side_of(b, a.to);
        Vec crossing = vec_add(a.from, vec_scale(arrow_vec(a), start / (start - end)));
        *point = box_nearest(box_around(b.from, b.to), crossing);
        return true;
    }
    bool a_starts_on_b = segment_holds(b, a.from);
    *point = a_starts_on_b ? a.from : b.from;
    return a_starts_on_b || segment_holds(a, b.from);
}

static Vec point_of_enclosed(const Core *a, const Core *b)
{
    const Core *inner = core_locate(b, core_vertex(a, 0)) == PLACE_OUTSIDE ? b : a;
    return vec_midpoint(core_vertex(inner, 0),
                        core_vertex(inner, inner->convex ? inner->count / 2 : 0));
}

/* Between convex cores, the middle of the outermost meetings; else the first of them. */
Vec cores_shared_point(const Core *a, const Core *b)
{
    Vec first = {INFINITY, 0}, last = {-INFINITY, 0}, point;
    Edge a_edge, b_edge;
    for (EdgeWalk outer = core_edges(a, b->bounds); edge_walk_next(&outer, &a_edge);) {
        for (EdgeWalk inner = core_edges(b, edge_box(a_edge)); edge_walk_next(&inner, &b_edge);) {
            if (!edges_meet(edge_arrow(a_edge), edge_arrow(b_edge), &point))
                continue;
            if (!a->convex || !b->convex)
                return point;
            first = vec_before(point, first) ? point : first;
            last = vec_before(last, point) ? point : last;
        }
    }
    return first.x <= last.x ? vec_midpoint(first, last) : point_of_enclosed(a, b);
}

static Vec shared_point_in_order(const Core *a, const Core *b)
{
    if (cores_relation(a, b, (Reach){0, 0}) != APART)
        return cores_shared_point(a, b);
    ClosestPoints closest = cores_closest_points(a, b);
    return closest_shared_point(&closest, cores_reach(a, b));
}

DistanceResult shape_distance(const Shape *a, const Shape *b)
{
    Core a_core, b_core;
    core_of(a, &a_core);
    core_of(b, &b_core);
    if (shape_touches(a, b)) {
        Vec point = core_comes_first(&a_core, &b_core) ? shared_point_in_order(&a_core, &b_core)
                                                       : shared_point_in_order(&b_core, &a_core);
        return (DistanceResult){0, point, point};
    }
    ClosestPoints closest = cores_closest_points(&a_core, &b_core);
    return (DistanceResult){max_of(closest.gap, DBL_TRUE_MIN),
                            vec_sub(closest.on_a, vec_scale(closest.normal, a_core.radius)),
                            vec_add(closest.on_b, vec_scale(closest.normal, b_core.radius))};
}
