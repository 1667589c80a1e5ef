#include "nav/path.h"

#include "geom/trig.h"

/* The 2% are shared out: an A* that overrates what remains visits far fewer nodes, and a bend that
 * may be a little long needs fewer points. */
#define GREED 1.018
#define BEND_EXCESS 0.0018

enum { BEND_SPLITS = 14, STEPS_ALONE = 192, STEPS_OUT = 16, STEPS_BACK = 2 };

typedef struct {
    uint32_t label; /* the last; NO_INDEX if there is no way */
    double length;
} Route;

/* The length of the way by a label, whose fan is known, and then straight to the goal. */
static double distance_to_goal(const Graph *graph, const Label *label, Vec goal, double to_beat)
{
    const Arc *arc = &graph->arcs.items[label->node / 2];
    if (!box_touches(arc->seen, (Box){goal, goal}))
        return INFINITY;
    Disc disc = node_disc(graph, label->node);
    Tangent tangent = tangent_between(disc, (Disc){goal, 0});
    Vec normal = disc_outward(disc, tangent.direction);
    if (!arc_holds_for_point(graph, arc, normal))
        return INFINITY;
    double turn = turn_on_arc(label->node, label->arrive, turn_between(arc->from, normal));
    double distance = label->distance + arc->radius * fabs(turn) + tangent.length;
    bool serves = turn >= -TURN_SLACK && distance < to_beat &&
                  !walls_block(&graph->walls, disc_point(disc, tangent.direction), goal);
    return serves ? distance : INFINITY;
}

typedef struct {
    Search *search;
    Graph *graph;
    Vec from, to;
    Route route;
} PathSearch;

static bool set_out(PathSearch *path)
{
    Box seen;
    path->route = (Route){NO_INDEX, INFINITY};
    return graph_look_round(path->graph, path->from, &seen) &&
           search_begin(path->search, path->graph, path->from, path->to, GREED);
}

static bool is_over(const PathSearch *path)
{
    return search_frontier(path->search) >= path->route.length;
}

static bool go_on(PathSearch *path, size_t steps)
{
    const Search *search = path->search;
    for (; steps > 0 && !is_over(path); steps--) {
        if (!search_advance(path->search, path->graph))
            return false;
        for (size_t i = 0; i < search->frontier.round.count; i++) {
            uint32_t id = search->frontier.round.items[i];
            double length = distance_to_goal(path->graph, &search->labels.items[id], path->to,
                                             path->route.length);
            if (length < path->route.length)
                path->route = (Route){id, length};
        }
    }
    return true;
}

/* A long search also looks back from the goal now and then, in case that is shut in a small room.
 */
static bool find_route(Nav *nav, Graph *graph, Vec start, Vec goal, Route *route)
{
    PathSearch out = {&nav->search, graph, start, goal, {0}},
               back = {&nav->search_back, graph, goal, start, {0}};
    if (!set_out(&out) || !go_on(&out, STEPS_ALONE) || (!is_over(&out) && !set_out(&back)))
        return false;
    while (!is_over(&out) && !(is_over(&back) && back.route.label == NO_INDEX)) {
        if (!go_on(&back, STEPS_BACK) || !go_on(&out, STEPS_OUT))
            return false;
    }
    *route = out.route;
    return true;
}

typedef struct {
    const Graph *graph;
    Points *points;
    bool roomy;    /* as the arc in hand is */
    double excess; /* the length that may be added for each radian of turning */
} Tracer;

/* Adds the corners of a polygon round the arc, from the tangent `out` back to the tangent `in`. */
static bool trace_bend(const Tracer *tracer, Disc disc, Vec in, Vec out, int splits)
{
    const Walls *walls = &tracer->graph->walls;
    double turn = fabs(turn_between(in, out)), cosine = vec_dot(in, out);
    if (turn < 0x1p-40)
        return true;
    Vec corner = disc_point(disc, vec_scale(vec_add(in, out), 1 / (1 + cosine)));
    double excess = fabs(disc.radius) * (2 * fabs(vec_cross(in, out)) / (1 + cosine) - turn);
    if (splits == 0 || (excess <= tracer->excess * turn &&
                        (tracer->roomy || !(walls_block(walls, disc_point(disc, in), corner) ||
                                            walls_block(walls, corner, disc_point(disc, out))))))
        return ARRAY_PUSH(walls->memory, tracer->points, corner);
    Vec middle = vec_unit(vec_add(in, out));
    return trace_bend(tracer, disc, middle, out, splits - 1) &&
           trace_bend(tracer, disc, in, middle, splits - 1);
}

/* The direction in which a label's arc is met, in full precision. */
static Vec direction_into(const Graph *graph, const Label *label, Disc before)
{
    Disc disc = node_disc(graph, label->node);
    const Arc *arc = &graph->arcs.items[label->node / 2];
    if (!vec_equal(before.centre, disc.centre))
        return tangent_between(before, disc).direction;
    return label->node & 1 ? left_of(arc->to) : vec_clockwise(arc->from);
}

/* Adds the points between the ends, last first. */
static bool trace_route(Nav *nav, const Graph *graph, Vec start, Vec goal, Route route)
{
    const Label *labels = nav->search.labels.items;
    double turning = 0;
    for (uint32_t id = route.label; id != NO_INDEX; id = labels[id].parent)
        turning += PI / 2;
    Tracer tracer = {graph, &nav->points, false, BEND_EXCESS * route.length / turning};
    Disc disc = node_disc(graph, labels[route.label].node);
    Vec out = tangent_between(disc, (Disc){goal, 0}).direction;
    for (uint32_t id = route.label; id != NO_INDEX; id = labels[id].parent) {
        uint32_t parent = labels[id].parent;
        Disc before = parent == NO_INDEX ? (Disc){start, 0} : node_disc(graph, labels[parent].node);
        Vec in = direction_into(graph, &labels[id], before);
        tracer.roomy = graph->arcs.items[labels[id].node / 2].roomy;
        if (!trace_bend(&tracer, disc, in, out, BEND_SPLITS))
            return false;
        disc = before;
        out = in;
    }
    return true;
}

static void reverse(Points *points)
{
    for (size_t i = 0, j = points->count - 1; i < j; i++, j--) {
        Vec kept = points->items[i];
        points->items[i] = points->items[j];
        points->items[j] = kept;
    }
}

PathStatus world_path(World *world, const Traveller *traveller, Vec start, Vec goal, bool snap)
{
    Graph *graph = world_graph(world, traveller, NULL);
    if (!graph)
        return PATH_NO_MEMORY;
    Nav *nav = world_nav(world);
    Vec given[2] = {start, goal}, ends[2] = {start, goal};
    double resting = resting_reach(graph, traveller);
    for (int end = 0; end < 2; end++) {
        double reach = snap ? snap_reach(graph) : resting;
        Place place = graph_place(graph, world, traveller, reach, &ends[end]);
        if (place == PLACE_NO_MEMORY)
            return PATH_NO_MEMORY;
        if (place == PLACE_BLOCKED)
            return end == 0 ? PATH_START_BLOCKED : PATH_GOAL_BLOCKED;
        if (vec_distance(given[end], ends[end]) > resting)
            given[end] = ends[end];
    }
    nav->points.count = 0;
    if (!ARRAY_PUSH(&world->memory, &nav->points, given[1]))
        return PATH_NO_MEMORY;
    if (walls_block(&graph->walls, ends[0], ends[1])) {
        Route route;
        if (!find_route(nav, graph, ends[0], ends[1], &route))
            return PATH_NO_MEMORY;
        if (route.label == NO_INDEX)
            return PATH_NO_WAY;
        if (!trace_route(nav, graph, ends[0], ends[1], route))
            return PATH_NO_MEMORY;
    }
    if (!ARRAY_PUSH(&world->memory, &nav->points, given[0]))
        return PATH_NO_MEMORY;
    reverse(&nav->points);
    return PATH_FOUND;
}
