#include "geom/minkowski.h"

#include "geom/corner.h"

static Vec step_from(Vec start, Vec direction, double length)
{
    return vec_add(start, vec_scale(direction, length));
}

static bool arc_faces(const MinkowskiPiece *arc, Vec direction)
{
    Vec first = arc->first_normal, last = arc->last_normal;
    /* An arc of no width would pass the first two tests on its far side too. */
    return vec_cross(first, direction) >= 0 && vec_cross(direction, last) >= 0 &&
           (vec_dot(first, last) < 0.5 || vec_dot(direction, first) > 0);
}

static Vec normal_toward(const MinkowskiPiece *piece, Vec point)
{
    if (!piece->round)
        return piece->first_normal;
    Vec direction = vec_unit(vec_sub(point, piece->start));
    if (arc_faces(piece, direction))
        return direction;
    return vec_dot(direction, piece->first_normal) > vec_dot(direction, piece->last_normal)
               ? piece->first_normal
               : piece->last_normal;
}

static Vec nearest_on(const MinkowskiBoundary *boundary, const MinkowskiPiece *piece, Vec point)
{
    if (piece->round)
        return step_from(piece->start, normal_toward(piece, point), boundary->radius);
    Vec along = vec_clockwise(piece->first_normal);
    double length = vec_dot(vec_sub(piece->end, piece->start), along);
    double travel = vec_dot(vec_sub(point, piece->start), along);
    return step_from(piece->start, along, clamp(travel, 0, length));
}

static bool passes_through(const MinkowskiBoundary *boundary, const MinkowskiPiece *piece,
                           Vec point)
{
    return vec_distance(nearest_on(boundary, piece, point), point) <= boundary->tolerance;
}

static void keep_if_near(MinkowskiBoundary *boundary, MinkowskiPiece piece)
{
    piece.distance = vec_distance(nearest_on(boundary, &piece, boundary->focus), boundary->focus);
    if (piece.distance >= boundary->within)
        return;
    int at = boundary->count < MINKOWSKI_PIECES ? boundary->count++ : MINKOWSKI_PIECES - 1;
    for (; at > 0 && boundary->pieces[at - 1].distance > piece.distance; at--)
        boundary->pieces[at] = boundary->pieces[at - 1];
    boundary->pieces[at] = piece;
    if (boundary->count == MINKOWSKI_PIECES)
        boundary->within = boundary->pieces[MINKOWSKI_PIECES - 1].distance;
}

/* One vertex against the edges of the other core. */
typedef struct {
    EdgeSearch search; /* first, so that the visitor can find the rest */
    MinkowskiBoundary *boundary;
    const Core *other;
    Corner corner;
    bool vertex_moves;
} VertexSearch;

static void add_slide(const VertexSearch *vertex, Edge edge)
{
    const Corner *corner = &vertex->corner;
    if (vec_equal(edge.from, edge.to) || arrow_cross(edge_arrow(edge), corner->ahead) > 0 ||
        arrow_cross(edge_arrow(edge), corner->behind) > 0)
        return;
    Vec normal = edge_normal(edge.from, edge.to);
    Vec start = step_from(vec_sub(edge.from, corner->ahead.from), normal, vertex->boundary->radius);
    Vec end = step_from(vec_sub(edge.to, corner->ahead.from), normal, vertex->boundary->radius);
    if (vertex->vertex_moves)
        keep_if_near(vertex->boundary, (MinkowskiPiece){false, start, end, normal, normal, 0});
    else
        keep_if_near(vertex->boundary, (MinkowskiPiece){false, vec_neg(start), vec_neg(end),
                                                        vec_neg(normal), vec_neg(normal), 0});
}

/* The end of a capsule, or a circle, rolls round the wall's vertex at the start of the edge. */
static void add_roll(const VertexSearch *vertex, Edge edge)
{
    Corner pivot = corner_at_vertex(vertex->other, edge.index);
    if (corner_turn(&pivot) <= 0)
        return;
    Vec first = edge_normal(pivot.behind.to, pivot.behind.from);
    Vec last = edge_normal(pivot.ahead.from, pivot.ahead.to);
    /* The rest of the capsule must point away from the wall. */
    Vec shaft = arrow_vec(vertex->corner.ahead);
    bool first_blocked = vec_dot(first, shaft) < 0, last_blocked = vec_dot(last, shaft) < 0;
    if (first_blocked && last_blocked)
        return;
    if (first_blocked)
        first = vec_neg(vec_clockwise(vec_unit(shaft)));
    if (last_blocked)
        last = vec_clockwise(vec_unit(shaft));
    Vec center = vec_sub(edge.from, vertex->corner.ahead.from);
    keep_if_near(vertex->boundary, (MinkowskiPiece){true, center, center, first, last, 0});
}

static void add_pieces(EdgeSearch *search, Edge edge)
{
    const VertexSearch *vertex = (const VertexSearch *)search;
    add_slide(vertex, edge);
    if (vertex->vertex_moves && vertex->boundary->radius > 0)
        add_roll(vertex, edge);
    search->within = vertex->boundary->within + vertex->boundary->radius;
}

static void collect_from_vertices(MinkowskiBoundary *boundary, const Core *own, const Core *other,
                                  bool own_moves)
{
    Vec offset = own_moves ? boundary->focus : vec_neg(boundary->focus);
    Box near =
        box_grow(box_shift(other->bounds, vec_neg(offset)), boundary->within + boundary->radius);
    Edge edge;
    for (EdgeWalk walk = core_edges(own, near); edge_walk_next(&walk, &edge);) {
        if (own->count > 1 && vec_equal(edge.from, edge.to))
            continue;
        VertexSearch vertex = {
            {vec_add(edge.from, offset), boundary->within + boundary->radius, add_pieces},
            boundary,
            other,
            corner_at_vertex(own, edge.index),
            own_moves};
        if (corner_turn(&vertex.corner) >= 0)
            core_search_edges(other, &vertex.search);
    }
}

void minkowski_collect(MinkowskiBoundary *boundary, const Core *mover, const Core *wall)
{
    boundary->count = 0;
    boundary->radius = mover->radius;
    collect_from_vertices(boundary, mover, wall, true);
    if (mover->count > 1)
        collect_from_vertices(boundary, wall, mover, false);
}

bool minkowski_foot(const MinkowskiBoundary *boundary, const MinkowskiPiece *piece,
                    MinkowskiPoint *out)
{
    Vec normal = normal_toward(piece, (Vec){0, 0});
    double depth = vec_dot(piece->start, normal) + (piece->round ? boundary->radius : 0);
    *out = (MinkowskiPoint){vec_scale(normal, max_of(depth, 0)), normal};
    return passes_through(boundary, piece, out->move);
}

static int lines_cross(const MinkowskiPiece *a, const MinkowskiPiece *b, Vec out[2])
{
    Vec m = a->first_normal, n = b->first_normal;
    double sine = vec_cross(m, n);
    if (fabs(sine) < 0x1p-40)
        return 0;
    double a_height = vec_dot(a->start, m), b_height = vec_dot(b->start, n);
    out[0] =
        (Vec){(a_height * n.y - b_height * m.y) / sine, (b_height * m.x - a_height * n.x) / sine};
    return 1;
}

/* Where a circle meets the line that lies `height` from its centre along `normal`. */
static int chord_ends(Vec center, double radius, Vec normal, double height, Vec out[2])
{
    if (fabs(height) > radius)
        return 0;
    Vec middle = step_from(center, normal, height);
    double half = sqrt((radius - height) * (radius + height));
    out[0] = step_from(middle, vec_clockwise(normal), half);
    out[1] = step_from(middle, vec_clockwise(normal), -half);
    return 2;
}

/* The same for whole lines and circles. */
static int carriers_cross(const MinkowskiBoundary *boundary, const MinkowskiPiece *a,
                          const MinkowskiPiece *b, Vec out[2])
{
    if (!a->round && !b->round)
        return lines_cross(a, b, out);
    const MinkowskiPiece *arc = a->round ? a : b, *other = a->round ? b : a;
    Vec between = vec_sub(other->start, arc->start);
    if (other->round)
        return chord_ends(arc->start, boundary->radius, vec_unit(between), vec_length(between) / 2,
                          out);
    return chord_ends(arc->start, boundary->radius, other->first_normal,
                      vec_dot(between, other->first_normal), out);
}

int minkowski_crossings(const MinkowskiBoundary *boundary, const MinkowskiPiece *a,
                        const MinkowskiPiece *b, MinkowskiPoint out[2])
{
    Vec points[2];
    int count = carriers_cross(boundary, a, b, points), found = 0;
    for (int i = 0; i < count; i++) {
        if (!passes_through(boundary, a, points[i]) || !passes_through(boundary, b, points[i]))
            continue;
        Vec sum = vec_add(normal_toward(a, points[i]), normal_toward(b, points[i]));
        out[found++] = (MinkowskiPoint){points[i], vec_scale(sum, 0.5)};
    }
    return found;
}
