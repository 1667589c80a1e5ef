/* Cuts the rim round a corner wherever the rim of another wall may cross it, and keeps the parts
 * whose middles are free. */
#include "base/sort.h"
#include "nav/graph.h"

/* In radians. Less than this is the rounding of a straight wall. */
#define LEAST_ARC 0x1p-36

typedef struct {
    Graph *graph;
    uint32_t id;
    const Wall *wall;
    Wedge quarter;
} Corner;

static bool add_cut(const Corner *corner, Vec cut)
{
    bool within =
        vec_cross(corner->quarter.from, cut) > 0 && vec_cross(cut, corner->quarter.to) > 0;
    return !within || ARRAY_PUSH(corner->graph->walls.memory, &corner->graph->cuts, cut);
}

/* Cuts by the line across `axis` that lies `along` it from the centre. */
static bool cut_by_line(const Corner *corner, Vec axis, double along, double slack)
{
    double radius = corner->wall->radius, depth = radius - fabs(along);
    if (depth < slack)
        return depth < -slack || add_cut(corner, along < 0 ? vec_neg(axis) : axis);
    double cosine = along / radius, sine = sqrt(1 - cosine * cosine);
    return add_cut(corner, vec_along(vec_scale(axis, cosine), left_of(axis), sine)) &&
           add_cut(corner, vec_along(vec_scale(axis, cosine), left_of(axis), -sine));
}

static bool cut_by_wall(const Corner *corner, const Wall *other)
{
    Vec between = vec_sub(other->a, corner->wall->a);
    double radius = corner->wall->radius, slack = (other->radius - other->reach) / 2;
    double apart = vec_length(between), height = vec_dot(between, other->normal);
    if (min_of(radius + other->radius - apart, apart - fabs(radius - other->radius)) > slack) {
        double along =
            apart / 2 + (radius - other->radius) * (radius + other->radius) / (2 * apart);
        if (!cut_by_line(corner, vec_unit(between), along, 0))
            return false;
    }
    return vec_equal(other->a, other->b) ||
           (cut_by_line(corner, other->normal, height + other->radius, slack) &&
            cut_by_line(corner, other->normal, height - other->radius, slack));
}

/* By a key of each, as a cross product of two that nearly agree would give no firm order. */
static bool cut_before(const void *a, const void *b, void *context)
{
    const Vec *one = a, *other = b, *middle = context;
    double difference = vec_cross(*middle, *one) - vec_cross(*middle, *other);
    return difference < 0 || (difference == 0 && vec_before(*one, *other));
}

/* Round a small corner, no wall fits between the arc and its tangents without crossing those. */
static bool is_roomy(const Corner *corner, Vec from, Vec to)
{
    const Graph *graph = corner->graph;
    Vec centre = corner->wall->a;
    double radius = corner->wall->radius;
    Vec tip = vec_along(centre, vec_add(from, to), radius / (1 + vec_dot(from, to)));
    bool roomy = radius <= 2 * graph->walls.radius;
    for (size_t i = 0; roomy && i < graph->near.count; i++) {
        const Wall *wall = &graph->walls.all.items[graph->near.items[i]];
        roomy = !wall_blocks(wall, vec_along(centre, from, radius), tip) &&
                !wall_blocks(wall, vec_along(centre, to, radius), tip);
    }
    return roomy;
}

static bool add_arc(const Corner *corner, Vec from, Vec to)
{
    Graph *graph = corner->graph;
    Wall *wall = &graph->walls.all.items[corner->id];
    if (vec_cross(from, to) < LEAST_ARC)
        return true;
    Arc arc = {wall->a,
               wall->radius,
               .from = from,
               .to = to,
               .seen = box_empty(),
               .stale = {box_everywhere(), box_everywhere()},
               .roomy = is_roomy(corner, from, to),
               .wall = corner->id,
               .next = wall->arcs};
    if (graph->spare_arcs == 0) {
        if (!ARRAY_PUSH(graph->walls.memory, &graph->arcs, arc))
            return false;
        wall->arcs = (uint32_t)graph->arcs.count - 1;
        return true;
    }
    wall->arcs = graph->spare_arcs - 1;
    graph->spare_arcs = graph->arcs.items[wall->arcs].next;
    graph->arcs.items[wall->arcs] = arc;
    return true;
}

static bool add_free_parts(const Corner *corner)
{
    Graph *graph = corner->graph;
    Vec from = corner->quarter.from, start = from, middle = vec_add(from, corner->quarter.to);
    graph->cuts.count = 0;
    for (size_t i = 0; i < graph->near.count; i++) {
        if (!cut_by_wall(corner, &graph->walls.all.items[graph->near.items[i]]))
            return false;
    }
    sort_items(graph->cuts.items, graph->cuts.count, sizeof(Vec), cut_before, &middle);
    for (size_t i = 0; i <= graph->cuts.count; i++) {
        Vec to = i < graph->cuts.count ? graph->cuts.items[i] : corner->quarter.to;
        Vec probe = vec_along(corner->wall->a, vec_unit(vec_add(from, to)), corner->wall->radius);
        if (walls_hold(&graph->walls, &graph->near, probe)) {
            if (!add_arc(corner, start, from))
                return false;
            start = to;
        }
        from = to;
    }
    return add_arc(corner, start, from);
}

/* Parts the turn at a corner into quarters or less, and returns how many. */
static int part_corner(const Wall *wall, Vec ends[5])
{
    Vec from = wall->normal_before, to = wall->normal;
    ends[0] = from;
    if (vec_equal(wall->a, wall->b)) {
        for (int i = 1; i <= 4; i++)
            ends[i] = vec_clockwise(ends[i - 1]);
        return 4;
    }
    ends[1] = ends[2] = to;
    if (vec_dot(from, to) >= 0)
        return vec_cross(from, to) > 0;
    ends[1] = vec_unit(vec_clockwise(vec_sub(from, to)));
    return vec_cross(from, to) > -LEAST_ARC ? 2 : 0;
}

bool graph_make_arcs(Graph *graph, uint32_t id)
{
    Wall *wall = &graph->walls.all.items[id];
    Vec ends[5] = {{0, 0}};
    int count = part_corner(wall, ends);
    wall->arcs = NO_INDEX;
    if (count > 0 && !walls_near(&graph->walls, corner_bounds(&graph->walls, wall), &graph->near))
        return false;
    for (int i = 0; i < count; i++) {
        if (!add_free_parts(&(Corner){graph, id, wall, {ends[i], ends[i + 1]}}))
            return false;
    }
    wall->has_arcs = true;
    return true;
}
