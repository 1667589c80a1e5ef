#include "geom/shape_core.h"

void core_of_segment(Vec from, Vec to, Core *core)
{
    core->own[0] = from;
    core->own[1] = to;
    core->points = core->own;
    core->shift = (Vec){0, 0};
    core->count = vec_equal(from, to) ? 1 : 2;
    core->convex = true;
    core->radius = 0;
    core->bounds = box_around(from, to);
    core->outline = NULL;
}

static void core_of_box(Box box, Core *core)
{
    core_of_segment(box.min, box.max, core);
    if (box.min.x == box.max.x || box.min.y == box.max.y)
        return;
    core->own[1] = (Vec){box.max.x, box.min.y};
    core->own[2] = box.max;
    core->own[3] = (Vec){box.min.x, box.max.y};
    core->count = 4;
}

static void core_of_outline(const Outline *outline, Vec shift, Core *core)
{
    if (outline->far_end > 0) {
        core_of_segment(vec_add(outline->points[0], shift),
                        vec_add(outline->points[outline->far_end], shift), core);
        return;
    }
    Box bounds = box_shift(outline->boxes[1], shift);
    /* A tiny polygon that is moved far away can round to nothing. */
    if (bounds.min.x == bounds.max.x || bounds.min.y == bounds.max.y) {
        core_of_segment(bounds.min, bounds.max, core);
        return;
    }
    core->points = outline->points;
    core->shift = shift;
    core->count = outline->count;
    core->convex = outline->convex;
    core->bounds = bounds;
    core->outline = outline;
}

void core_of(const Shape *shape, Core *core)
{
    if (shape->kind == SHAPE_CIRCLE)
        core_of_segment(shape_position(shape), shape_position(shape), core);
    else if (shape->kind == SHAPE_RECT)
        core_of_box(rect_bounds(shape), core);
    else
        core_of_outline(shape->outline, shape_outline_shift(shape), core);
    core->radius = shape_radius(shape);
}

/* The node that follows a whole subtree, or 0 after the last. */
static int node_after(int node)
{
    while (node % 2 == 1)
        node /= 2;
    return node == 0 ? 0 : node + 1;
}

static double box_support(Box box, Vec origin, Vec direction)
{
    if (box.min.x > box.max.x)
        return -INFINITY;
    Vec corner = {direction.x > 0 ? box.max.x : box.min.x, direction.y > 0 ? box.max.y : box.min.y};
    return vec_dot(vec_sub(corner, origin), direction);
}

static double support_below(const Core *core, int node, Vec origin, Vec direction, double best)
{
    if (node >= core_leaf_count(core)) {
        for (int i = core_leaf_start(core, node); i < core_leaf_end(core, node); i++)
            best = max_of(best, vec_dot(vec_sub(core_vertex(core, i), origin), direction));
        return best;
    }
    double bound[2] = {box_support(core_node_box(core, 2 * node), origin, direction),
                       box_support(core_node_box(core, 2 * node + 1), origin, direction)};
    int first = bound[1] > bound[0];
    if (bound[first] > best)
        best = support_below(core, 2 * node + first, origin, direction, best);
    if (bound[!first] > best)
        best = support_below(core, 2 * node + !first, origin, direction, best);
    return best;
}

double core_support(const Core *core, Vec origin, Vec direction)
{
    return support_below(core, 1, origin, direction, -INFINITY);
}

static void nearest_below(const Core *core, int node, EdgeSearch *search)
{
    if (node >= core_leaf_count(core)) {
        for (int i = core_leaf_start(core, node); i < core_leaf_end(core, node); i++)
            search->visit(search, core_edge(core, i));
        return;
    }
    double bound[2] = {box_distance(core_node_box(core, 2 * node), search->point),
                       box_distance(core_node_box(core, 2 * node + 1), search->point)};
    int first = bound[1] < bound[0];
    if (bound[first] < search->within)
        nearest_below(core, 2 * node + first, search);
    if (bound[!first] < search->within)
        nearest_below(core, 2 * node + !first, search);
}

void core_search_edges(const Core *core, EdgeSearch *search)
{
    if (box_distance(core->bounds, search->point) < search->within)
        nearest_below(core, 1, search);
}

bool edge_walk_next_leaf(EdgeWalk *walk)
{
    const Core *core = walk->core;
    while (walk->node != 0) {
        int node = walk->node;
        bool wanted = box_touches(core_node_box(core, node), walk->area);
        if (wanted && node < core_leaf_count(core)) {
            walk->node = 2 * node;
            continue;
        }
        walk->node = node_after(node);
        if (wanted && core_leaf_start(core, node) < core->count) {
            walk->next = core_leaf_start(core, node);
            walk->end = core_leaf_end(core, node);
            return true;
        }
    }
    return false;
}

static Vec transposed_if(bool transpose, Vec v)
{
    return transpose ? (Vec){v.y, v.x} : v;
}

/* Counts the edges on a ray to the right; or downwards in a wide core, where that meets fewer. */
Place core_locate(const Core *core, Vec point)
{
    if (!box_touches(core->bounds, (Box){point, point}))
        return PLACE_OUTSIDE;
    bool inside = false;
    Edge edge;
    Vec size = box_size(core->bounds);
    bool wide = size.x > size.y;
    Box ray = {point,
               wide ? (Vec){point.x, core->bounds.max.y} : (Vec){core->bounds.max.x, point.y}};
    Vec start = transposed_if(wide, point);
    for (EdgeWalk walk = core_edges(core, ray); edge_walk_next(&walk, &edge);) {
        if (segment_holds(edge_arrow(edge), point))
            return PLACE_BOUNDARY;
        Arrow seen = {transposed_if(wide, edge.from), transposed_if(wide, edge.to)};
        bool ends_below = seen.to.y > start.y;
        if (ends_below != (seen.from.y > start.y) && ends_below == (side_of(seen, start) > 0))
            inside = !inside;
    }
    return inside ? PLACE_INSIDE : PLACE_OUTSIDE;
}

int core_triangle_count(const Core *core)
{
    return core_is_solid(core) ? core->count - 2 : 0;
}

Triangle core_triangle(const Core *core, int index)
{
    if (core->outline)
        return core->outline->triangles[index];
    return (Triangle){{0, (uint16_t)(index + 1), (uint16_t)(index + 2)}};
}

void core_of_triangle(const Core *core, int index, Core *piece)
{
    Triangle triangle = core_triangle(core, index);
    core_of_segment(core_vertex(core, triangle.corner[0]), core_vertex(core, triangle.corner[1]),
                    piece);
    piece->own[2] = core_vertex(core, triangle.corner[2]);
    piece->count = 3;
    piece->bounds = box_union(piece->bounds, (Box){piece->own[2], piece->own[2]});
}
