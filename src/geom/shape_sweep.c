/* Shapes that are free begin to overlap where a vertex of one runs into the other. */
#include "geom/collide.h"
#include "geom/corner.h"
#include "geom/edge_pairs.h"
#include "geom/point_cast.h"
#include "geom/relation.h"

/* For cores without a radius: the vertex `index` of the mover, against an edge or its start. */
static bool vertex_runs_into(const PointCast *cast, const Core *mover, int index, const Core *wall,
                             Edge edge, Impact *out)
{
    double from_side = cast_side(cast, edge.from);
    Corner met;
    if (from_side == 0) {
        out->t = cast_time_at(cast, edge.from);
        if (out->t < 0)
            return false;
        met = corner_at_vertex(wall, edge.index);
    } else if (opposite_signs(from_side, cast_side(cast, edge.to)) &&
               cast_at_line(cast, edge_arrow(edge), out)) {
        met = corner_along_edge(wall, edge);
    } else {
        return false;
    }
    Corner own = corner_at_vertex(mover, index);
    return corners_collide(&own, cast->direction, &met, &out->normal);
}

/* Enough of the move to hold every impact before time t, however t was rounded. */
static Vec move_until(Vec delta, double t)
{
    return t < 0.99 ? vec_scale(delta, t + 0x1p-10) : delta;
}

/* The mover's vertices against the wall's edges. */
typedef struct {
    EdgePairSearch pairs; /* first, so that the visitor can find the rest */
    const Core *mover, *wall;
    PointCast cast;
    Impact first;
    int vertex, edge; /* of `first`: a tie goes to the least */
} VertexSweep;

static void try_vertex(VertexSweep *sweep, Edge own, Edge edge)
{
    Impact impact;
    PointCast *cast = &sweep->cast;
    cast->start = own.from;
    bool hit = reach_length(cast->reach) > 0
                   ? cast_at_capsule(cast, edge_arrow(edge), &impact)
                   : vertex_runs_into(cast, sweep->mover, own.index, sweep->wall, edge, &impact);
    if (!hit || impact.t > sweep->first.t)
        return;
    if (impact.t < sweep->first.t || own.index < sweep->vertex ||
        (own.index == sweep->vertex && edge.index < sweep->edge)) {
        sweep->first = impact;
        sweep->vertex = own.index;
        sweep->edge = edge.index;
    }
}

static void try_pair(EdgePairSearch *pairs, Edge own, Edge edge, double time)
{
    (void)time;
    VertexSweep *sweep = (VertexSweep *)pairs;
    try_vertex(sweep, own, edge);
    pairs->before = min_of(pairs->before, sweep->first.t + CAST_TIME_ERROR);
}

static void try_each_vertex(VertexSweep *sweep, Vec delta, double before)
{
    Reach reach = sweep->cast.reach;
    Edge own, edge;
    Vec way = move_until(delta, before);
    EdgeWalk vertices =
        core_edges(sweep->mover, box_swept(sweep->wall->bounds, vec_neg(way), reach));
    while (edge_walk_next(&vertices, &own)) {
        EdgeWalk edges = core_edges(sweep->wall, box_swept((Box){own.from, own.from}, way, reach));
        while (edge_walk_next(&edges, &edge))
            try_vertex(sweep, own, edge);
        way = move_until(delta, min_of(sweep->first.t, before));
    }
}

/* It may leave out impacts that come after `before`. */
static Impact first_vertex_impact(const Core *mover, Vec delta, const Core *wall, double before)
{
    Reach reach = cores_reach(mover, wall);
    VertexSweep sweep = {
        .pairs = {delta, reach_length(reach), min_of(before, 1) + CAST_TIME_ERROR, try_pair},
        .mover = mover,
        .wall = wall,
        .cast = {.direction = {{0, 0}, delta}, .reach = reach},
        .first = {INFINITY, {0, -1}}};
    if (cores_are_large(mover, wall))
        cores_search_edge_pairs(mover, wall, &sweep.pairs);
    else
        try_each_vertex(&sweep, delta, before);
    return sweep.first;
}

static Impact first_impact(const Shape *a, Vec delta, const Shape *b)
{
    Core a_core, b_core;
    core_of(a, &a_core);
    core_of(b, &b_core);
    Impact forward = first_vertex_impact(&a_core, delta, &b_core, 1);
    if (a_core.count == 1)
        return forward;
    Impact backward = first_vertex_impact(&b_core, vec_neg(delta), &a_core, forward.t);
    return backward.t < forward.t ? (Impact){backward.t, vec_neg(backward.normal)} : forward;
}

static bool overlap_at(const Shape *a, const Shape *b, double t, Impact *out)
{
    Contact contact;
    if (!shape_overlaps(a, b) || !shape_contact(a, b, &contact))
        return false;
    *out = (Impact){t, contact.normal};
    return true;
}

/* The move ends where rounding puts it, which can be just on b when the true sum is just in. */
static bool ends_just_on(const Shape *end, Vec delta, const Shape *b, Impact impact)
{
    double rounding = (box_magnitude(shape_bounds(end)) + vec_length(delta)) * 0x1p-51 + 0x1p-1070;
    double overshoot = (1 - impact.t) * -vec_dot(delta, impact.normal);
    return overshoot <= 4 * rounding + box_magnitude(shape_bounds(b)) * 0x1p-49 &&
           !shape_overlaps(end, b) && shape_distance(end, b).distance <= rounding;
}

/* Rounding can put the end of a move inside a corner that its path only grazes. The way out may
 * then lead onward, through a face that was never met; the corner's normal is square to the path.
 */
static Vec facing_move(Vec normal, Vec delta)
{
    Vec forward = vec_unit(delta);
    if (vec_dot(normal, forward) <= 0x1p-30)
        return normal;
    double side = vec_cross(forward, normal);
    if (side == 0)
        return vec_neg(forward);
    return side > 0 ? vec_clockwise(forward) : (Vec){forward.y, 0 - forward.x};
}

bool shape_sweep(const Shape *a, Vec delta, const Shape *b, Impact *out)
{
    Shape end = shape_moved(a, delta);
    Box path = box_union(box_swept(shape_bounds(a), delta, (Reach){0, 0}), shape_bounds(&end));
    if (!box_touches(path, shape_bounds(b)))
        return false;
    if (overlap_at(a, b, 0, out))
        return true;
    if (vec_equal(delta, (Vec){0, 0}))
        return false;
    Impact impact = first_impact(a, delta, b);
    if (impact.t >= 1) {
        if (!overlap_at(&end, b, 1, out))
            return false;
        out->normal = facing_move(out->normal, delta);
        return true;
    }
    if (ends_just_on(&end, delta, b, impact))
        return false;
    *out = impact;
    return true;
}
