/* Finds the clear tangents that leave a disc within a wedge of directions. It visits the walls
 * nearest first, and each casts a shadow on the wedge, so what is hidden is never visited. Shadows
 * only save work: every link has an exact test. */
#include "nav/lookout.h"

#include "nav/blockers.h"

enum { ITEM_SHADOW = TREE_COUNT, SHADOW_SPLITS = 12, MANY_SPANS = 4 * WEDGES_TESTED };

static Vec direction_at(const Lookout *lookout, double slope)
{
    return vec_unit(vec_along(lookout->middle, vec_clockwise(lookout->middle), slope));
}

static void list_open_wedges(Lookout *lookout)
{
    const Span *open = lookout->graph->open.items;
    size_t count = lookout->graph->open.count,
           wedges = count < WEDGES_TESTED ? count : WEDGES_TESTED;
    for (size_t i = 0; i < wedges; i++)
        lookout->open[i] = (Wedge){direction_at(lookout, open[i * count / wedges].low),
                                   direction_at(lookout, open[(i + 1) * count / wedges - 1].high)};
    lookout->open_count = wedges;
}

/* The first open span that ends at or after the slope. */
static size_t first_open(const Graph *graph, double slope)
{
    const Span *open = graph->open.items;
    size_t low = 0, count = graph->open.count;
    for (; count > 1; count -= count / 2)
        low += open[low + count / 2 - 1].high < slope ? count / 2 : 0;
    return low + (count > 0 && open[low].high < slope);
}

static bool meets_open(const Graph *graph, Span span)
{
    size_t first = first_open(graph, span.low);
    return first < graph->open.count && graph->open.items[first].low <= span.high;
}

static bool close_span(Lookout *lookout, Span shadow)
{
    Graph *graph = lookout->graph;
    size_t first = first_open(graph, shadow.low), end = first;
    while (end < graph->open.count && graph->open.items[end].low <= shadow.high)
        end++;
    if (end == first)
        return true;
    if (!ARRAY_RESERVE(graph->walls.memory, &graph->open, graph->open.count + 1))
        return false;
    Span *open = graph->open.items, kept[2];
    size_t count = 0;
    if (open[first].low < shadow.low)
        kept[count++] = (Span){open[first].low, shadow.low};
    if (open[end - 1].high > shadow.high)
        kept[count++] = (Span){shadow.high, open[end - 1].high};
    memmove(open + first + count, open + end, (graph->open.count - end) * sizeof *open);
    memcpy(open + first, kept, count * sizeof *open);
    graph->open.count += count - (end - first);
    /* The old wedges still hold the spans, and new ones would hold little less. */
    if (graph->open.count < MANY_SPANS)
        list_open_wedges(lookout);
    return true;
}

/* The most that dot(point - origin, axis) can be in the box. */
static double box_extent(Box box, Vec origin, Vec axis)
{
    return ((axis.x > 0 ? box.max.x : box.min.x) - origin.x) * axis.x +
           ((axis.y > 0 ? box.max.y : box.min.y) - origin.y) * axis.y;
}

static bool shows_between_shadows(const Lookout *lookout, Box box)
{
    Vec middle = vec_midpoint(box.min, box.max);
    return meets_open(lookout->graph, span_of_disc(lookout, middle, vec_distance(middle, box.max)));
}

static inline bool may_see_box(const Lookout *lookout, Box box)
{
    Vec centre = lookout->disc.centre;
    double radius = lookout->disc.radius;
    if (box.min.x > box.max.x || box_extent(box, centre, lookout->middle) < -fabs(radius))
        return false;
    for (size_t i = 0; i < lookout->open_count; i++) {
        Wedge wedge = lookout->open[i];
        double turned = radius * vec_dot(wedge.from, wedge.to);
        if (box_extent(box, centre, vec_clockwise(wedge.from)) >= -max_of(radius, turned) &&
            box_extent(box, centre, left_of(wedge.to)) >= min_of(radius, turned))
            return lookout->graph->open.count <= WEDGES_TESTED ||
                   shows_between_shadows(lookout, box);
    }
    return false;
}

/* A shadow falls only on what lies beyond all of the thing that casts it. */
static bool enqueue_shadow(Lookout *lookout, Vec from, Vec to, double distance)
{
    Graph *graph = lookout->graph;
    Span span = {slope_of(lookout, from), slope_of(lookout, to)};
    if ((isinf(span.low) && isinf(span.high)) || !(span.low < span.high) ||
        !meets_open(graph, span))
        return true;
    double beyond = distance * distance + lookout->disc.radius * lookout->disc.radius;
    QueueItem item = {beyond, (uint32_t)graph->shadows.count, ITEM_SHADOW};
    return ARRAY_PUSH(graph->walls.memory, &graph->shadows, span) &&
           queue_push(&graph->queue, graph->walls.memory, item);
}

static bool shade_by_disc(Lookout *lookout, Vec centre, double reach)
{
    double distance = vec_distance(centre, lookout->disc.centre), own = lookout->disc.radius;
    double left = min_of(reach, own + distance), right = max_of(-reach, own - distance);
    return left <= right || enqueue_shadow(lookout, direction_past(lookout, centre, left),
                                           direction_past(lookout, centre, right), distance);
}

/* A long wall is taken in pieces, so that its near end can cast a shadow early. */
static bool shade_by_edge(Lookout *lookout, Vec a, Vec b, double reach, int splits)
{
    Vec centre = lookout->disc.centre;
    double own = lookout->disc.radius, aside = clamp(own, -reach, reach);
    double near = vec_distance(segment_nearest(a, b, centre), centre);
    double far = sqrt(max_of(distance_squared(a, centre), distance_squared(b, centre)));
    if (splits > 0 && far > 2 * near + 4 * reach) {
        Vec middle = vec_midpoint(a, b);
        return !may_see_box(lookout, box_grow(box_around(a, b), reach)) ||
               (shade_by_edge(lookout, a, middle, reach, splits - 1) &&
                shade_by_edge(lookout, middle, b, reach, splits - 1));
    }
    if (near <= 2 * fabs(own - aside) + reach / 2)
        return true;
    Vec from = direction_past(lookout, a, aside), to = direction_past(lookout, b, aside);
    double sweep = vec_cross(vec_sub(a, centre), vec_sub(b, centre));
    if (sweep * vec_cross(from, to) <= 0)
        return true;
    return sweep > 0 ? enqueue_shadow(lookout, from, to, far)
                     : enqueue_shadow(lookout, to, from, far);
}

static bool link_to(Lookout *lookout, uint32_t node, Tangent tangent, double slack)
{
    Graph *graph = lookout->graph;
    const Arc *arc = &graph->arcs.items[node / 2];
    Disc from = lookout->disc, to = node_disc(graph, node);
    Vec direction = tangent.direction, normal = disc_outward(to, direction);
    double slope = slope_of(lookout, direction), apart = vec_distance(from.centre, to.centre);
    if (!meets_open(graph, (Span){slope, slope}) || apart == 0 ||
        apart < fabs(from.radius - to.radius) - 2 * slack)
        return true;
    double leave =
        from.radius == 0 ? 0 : turn_between(lookout->arc_start, disc_outward(from, direction));
    Link link = {node,
                 (float)tangent.length,
                 (float)leave,
                 (float)turn_between(arc->from, normal),
                 (float)arc->radius,
                 heading_of(direction)};
    return ARRAY_PUSH(graph->walls.memory, &graph->found, link);
}

/* The arcs round a corner share a disc, and so its two tangents. */
static bool link_to_corner(Lookout *lookout, const Wall *wall)
{
    const Graph *graph = lookout->graph;
    Tangent tangents[2] = {tangent_between(lookout->disc, (Disc){wall->a, wall->radius}),
                           tangent_between(lookout->disc, (Disc){wall->a, -wall->radius})};
    Vec normals[2] = {left_of(tangents[0].direction), vec_clockwise(tangents[1].direction)};
    for (uint32_t id = wall->arcs; id != NO_INDEX; id = graph->arcs.items[id].next) {
        const Arc *arc = &graph->arcs.items[id];
        for (uint32_t sense = 0; sense < 2; sense++) {
            bool holds = lookout->disc.radius == 0 ? arc_holds_for_point(graph, arc, normals[sense])
                                                   : arc_holds(arc, normals[sense]);
            if (holds &&
                !link_to(lookout, 2 * id + sense, tangents[sense], wall->radius - wall->reach))
                return false;
        }
    }
    return true;
}

static bool visit_wall(Lookout *lookout, uint32_t id)
{
    Graph *graph = lookout->graph;
    const Wall *wall = &graph->walls.all.items[id];
    double slack = wall->radius - wall->reach, reach = wall->reach - slack;
    if (!wall->has_arcs && !graph_make_arcs(graph, id))
        return false;
    if (wall->arcs != NO_INDEX && !link_to_corner(lookout, wall))
        return false;
    lookout->seen = box_union(lookout->seen, wall_bounds(wall));
    bool faces = !vec_equal(wall->a, wall->b) &&
                 vec_dot(vec_sub(lookout->disc.centre, wall->a), wall->normal) > 0;
    return ARRAY_PUSH(graph->walls.memory, &graph->visited, id) &&
           (wall->arcs == NO_INDEX || shade_by_disc(lookout, wall->a, reach)) &&
           (!faces || shade_by_edge(lookout, wall->a, wall->b, reach, SHADOW_SPLITS));
}

/* What no shadow has closed is seen without end. */
static void see_to_infinity(Lookout *lookout)
{
    Box *seen = &lookout->seen;
    for (size_t i = 0; i < lookout->open_count; i++) {
        Box ways = box_around(lookout->open[i].from, lookout->open[i].to);
        seen->min.x = ways.min.x < 0 ? -INFINITY : seen->min.x;
        seen->min.y = ways.min.y < 0 ? -INFINITY : seen->min.y;
        seen->max.x = ways.max.x > 0 ? INFINITY : seen->max.x;
        seen->max.y = ways.max.y > 0 ? INFINITY : seen->max.y;
    }
}

static bool open_node(Lookout *lookout, uint32_t tree, uint32_t node);

/* Leaves, and nodes round the lookout, are not worth a place in the queue. */
static inline bool reach_node(Lookout *lookout, uint32_t tree, uint32_t node)
{
    Graph *graph = lookout->graph;
    const Bvh *bvh = &graph->walls.trees[tree];
    Box box = bvh->nodes.items[node];
    if (!may_see_box(lookout, box))
        return true;
    if (node >= bvh->nodes.count / 2)
        return visit_wall(lookout, bvh->leaves.items[node - bvh->nodes.count / 2].number);
    Vec centre = lookout->disc.centre;
    double squared = distance_squared(box_nearest(box, centre), centre);
    return squared == 0
               ? open_node(lookout, tree, node)
               : queue_push(&graph->queue, graph->walls.memory, (QueueItem){squared, node, tree});
}

/* Goes down two levels at a time, in step with the leaves. */
static bool open_node(Lookout *lookout, uint32_t tree, uint32_t node)
{
    size_t width = lookout->graph->walls.trees[tree].nodes.count / 2;
    uint32_t children = node == 1 && __builtin_ctzll(width) % 2 == 1 ? 2 : 4;
    for (uint32_t i = 0; i < children; i++) {
        if (!reach_node(lookout, tree, children * node + i))
            return false;
    }
    return true;
}

static bool take_item(Lookout *lookout, QueueItem item)
{
    const Graph *graph = lookout->graph;
    if (item.payload == ITEM_SHADOW)
        return close_span(lookout, graph->shadows.items[item.id]);
    return !may_see_box(lookout, graph->walls.trees[item.payload].nodes.items[item.id]) ||
           open_node(lookout, item.payload, item.id);
}

bool look_within(Lookout *lookout, Wedge wedge)
{
    Graph *graph = lookout->graph;
    lookout->middle = vec_unit(vec_add(wedge.from, wedge.to));
    Span whole = {slope_of(lookout, wedge.from) - 2 * ANGLE_SLACK,
                  slope_of(lookout, wedge.to) + 2 * ANGLE_SLACK};
    graph->queue.count = graph->shadows.count = graph->open.count = graph->visited.count = 0;
    size_t first = graph->found.count;
    if (!ARRAY_PUSH(graph->walls.memory, &graph->open, whole))
        return false;
    list_open_wedges(lookout);
    for (uint32_t tree = 0; tree < TREE_COUNT; tree++) {
        if (graph->walls.trees[tree].leaves.count > 0 && !reach_node(lookout, tree, 1))
            return false;
    }
    while (graph->queue.count > 0 && graph->open.count > 0) {
        if (!take_item(lookout, queue_pop(&graph->queue)))
            return false;
    }
    see_to_infinity(lookout);
    return drop_blocked_links(lookout, first);
}
