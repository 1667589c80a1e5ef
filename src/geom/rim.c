#include "geom/rim.h"

#include "geom/corner.h"

static Vec step_from(Vec start, Vec direction, double length)
{
    return vec_add(start, vec_scale(direction, length));
}

static bool arc_faces(const RimStretch *arc, Vec direction)
{
    Vec first = arc->first_normal, last = arc->last_normal;
    /* An arc of no width would pass the first two tests on its far side too. */
    return vec_cross(first, direction) >= 0 && vec_cross(direction, last) >= 0 &&
           (vec_dot(first, last) < 0.5 || vec_dot(direction, first) > 0);
}

static Vec normal_toward(const RimStretch *stretch, Vec point)
{
    if (!stretch->round)
        return stretch->first_normal;
    Vec direction = vec_unit(vec_sub(point, stretch->start));
    if (arc_faces(stretch, direction))
        return direction;
    return vec_dot(direction, stretch->first_normal) > vec_dot(direction, stretch->last_normal)
               ? stretch->first_normal
               : stretch->last_normal;
}

static Vec nearest_on(const Rim *rim, const RimStretch *stretch, Vec point)
{
    if (stretch->round)
        return step_from(stretch->start, normal_toward(stretch, point), rim->radius);
    Vec along = vec_clockwise(stretch->first_normal);
    double length = vec_dot(vec_sub(stretch->end, stretch->start), along);
    double travel = vec_dot(vec_sub(point, stretch->start), along);
    return step_from(stretch->start, along, clamp(travel, 0, length));
}

static bool passes_through(const Rim *rim, const RimStretch *stretch, Vec point)
{
    return vec_distance(nearest_on(rim, stretch, point), point) <= rim->tolerance;
}

static void keep_if_near(Rim *rim, RimStretch stretch)
{
    stretch.distance = vec_distance(nearest_on(rim, &stretch, rim->focus), rim->focus);
    if (stretch.distance >= rim->within)
        return;
    int at = rim->count < RIM_STRETCHES ? rim->count++ : RIM_STRETCHES - 1;
    for (; at > 0 && rim->stretches[at - 1].distance > stretch.distance; at--)
        rim->stretches[at] = rim->stretches[at - 1];
    rim->stretches[at] = stretch;
    if (rim->count == RIM_STRETCHES)
        rim->within = rim->stretches[RIM_STRETCHES - 1].distance;
}

/* One vertex against the edges of the other core. */
typedef struct {
    EdgeSearch search; /* first, so that the visitor can find the rest */
    Rim *rim;
    const Core *other;
    Corner corner;
    bool vertex_moves;
} Gathering;

static void add_slide(const Gathering *gathering, Edge edge)
{
    const Corner *corner = &gathering->corner;
    if (vec_equal(edge.from, edge.to) || arrow_cross(edge_arrow(edge), corner->ahead) > 0 ||
        arrow_cross(edge_arrow(edge), corner->behind) > 0)
        return;
    Vec normal = edge_normal(edge.from, edge.to);
    Vec start = step_from(vec_sub(edge.from, corner->ahead.from), normal, gathering->rim->radius);
    Vec end = step_from(vec_sub(edge.to, corner->ahead.from), normal, gathering->rim->radius);
    if (gathering->vertex_moves)
        keep_if_near(gathering->rim, (RimStretch){false, start, end, normal, normal, 0});
    else
        keep_if_near(gathering->rim, (RimStretch){false, vec_neg(start), vec_neg(end),
                                                  vec_neg(normal), vec_neg(normal), 0});
}

/* The end of a capsule, or a circle, rolls round the wall's vertex at the start of the edge. */
static void add_roll(const Gathering *gathering, Edge edge)
{
    Corner pivot = corner_at_vertex(gathering->other, edge.index);
    if (corner_turn(&pivot) <= 0)
        return;
    Vec first = edge_normal(pivot.behind.to, pivot.behind.from);
    Vec last = edge_normal(pivot.ahead.from, pivot.ahead.to);
    /* The rest of the capsule must point away from the wall. */
    Vec shaft = arrow_vec(gathering->corner.ahead);
    bool first_blocked = vec_dot(first, shaft) < 0, last_blocked = vec_dot(last, shaft) < 0;
    if (first_blocked && last_blocked)
        return;
    if (first_blocked)
        first = vec_neg(vec_clockwise(vec_unit(shaft)));
    if (last_blocked)
        last = vec_clockwise(vec_unit(shaft));
    Vec center = vec_sub(edge.from, gathering->corner.ahead.from);
    keep_if_near(gathering->rim, (RimStretch){true, center, center, first, last, 0});
}

static void add_stretches(EdgeSearch *search, Edge edge)
{
    const Gathering *gathering = (const Gathering *)search;
    add_slide(gathering, edge);
    if (gathering->vertex_moves && gathering->rim->radius > 0)
        add_roll(gathering, edge);
    search->within = gathering->rim->within + gathering->rim->radius;
}

static void gather_from_vertices(Rim *rim, const Core *own, const Core *other, bool own_moves)
{
    Vec offset = own_moves ? rim->focus : vec_neg(rim->focus);
    Box near = box_grow(box_shift(other->bounds, vec_neg(offset)), rim->within + rim->radius);
    Edge edge;
    for (EdgeWalk walk = core_edges(own, near); edge_walk_next(&walk, &edge);) {
        if (own->count > 1 && vec_equal(edge.from, edge.to))
            continue;
        Gathering gathering = {
            {vec_add(edge.from, offset), rim->within + rim->radius, add_stretches},
            rim,
            other,
            corner_at_vertex(own, edge.index),
            own_moves};
        if (corner_turn(&gathering.corner) >= 0)
            core_search_edges(other, &gathering.search);
    }
}

void rim_gather(Rim *rim, const Core *mover, const Core *wall)
{
    rim->count = 0;
    rim->radius = mover->radius;
    gather_from_vertices(rim, mover, wall, true);
    if (mover->count > 1)
        gather_from_vertices(rim, wall, mover, false);
}

bool rim_foot(const Rim *rim, const RimStretch *stretch, RimPoint *out)
{
    Vec normal = normal_toward(stretch, (Vec){0, 0});
    double depth = vec_dot(stretch->start, normal) + (stretch->round ? rim->radius : 0);
    *out = (RimPoint){vec_scale(normal, max_of(depth, 0)), normal};
    return passes_through(rim, stretch, out->move);
}

static int lines_cross(const RimStretch *a, const RimStretch *b, Vec out[2])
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
static int carriers_cross(const Rim *rim, const RimStretch *a, const RimStretch *b, Vec out[2])
{
    if (!a->round && !b->round)
        return lines_cross(a, b, out);
    const RimStretch *arc = a->round ? a : b, *other = a->round ? b : a;
    Vec between = vec_sub(other->start, arc->start);
    if (other->round)
        return chord_ends(arc->start, rim->radius, vec_unit(between), vec_length(between) / 2, out);
    return chord_ends(arc->start, rim->radius, other->first_normal,
                      vec_dot(between, other->first_normal), out);
}

int rim_crossings(const Rim *rim, const RimStretch *a, const RimStretch *b, RimPoint out[2])
{
    Vec points[2];
    int count = carriers_cross(rim, a, b, points), found = 0;
    for (int i = 0; i < count; i++) {
        if (!passes_through(rim, a, points[i]) || !passes_through(rim, b, points[i]))
            continue;
        Vec sum = vec_add(normal_toward(a, points[i]), normal_toward(b, points[i]));
        out[found++] = (RimPoint){points[i], vec_scale(sum, 0.5)};
    }
    return found;
}
