/* Finds the clear tangents that leave a disc within a wedge of directions. It visits the walls
 * nearest first, and each casts a shadow on the wedge, so what is hidden is never visited. Shadows
 * only save work: every link has an exact test. */
#include "nav/lookout.h"

#include "nav/legs.h"
#include "nav/shadows.h"

/* No wedge has a slope beyond 1. Up to this one, a slope changes by less than SLOPE_RATE times the
 * angle. */
#define STEEPEST 1.0625
#define SLOPE_RATE 2.25

/* How a run of walls looks. A tangent's number is twice that of its corner, plus its sense. */
typedef struct {
    uint32_t walls[LONGEST_RUN];
    Tangent tangents[2 * LONGEST_RUN + 2];
    double slopes[2 * LONGEST_RUN + 2];
    unsigned grazing; /* a bit for each tangent that may meet an arc */
    Span span;
    double ahead; /* the least that a corner lies ahead */
    double far;   /* squared, to the furthest corner */
    double slack; /* the most by which a wall's reach falls short of its radius */
} Outlook;

static inline void add_corner(const Lookout *lookout, Outlook *outlook, int number, Disc corner)
{
    Vec between = vec_sub(corner.centre, lookout->disc.centre);
    outlook->ahead = min_of(outlook->ahead, vec_dot(lookout->middle, between));
    outlook->far = max_of(outlook->far, vec_dot(between, between));
    Tangent *tangents = outlook->tangents + 2 * number;
    double *slopes = outlook->slopes + 2 * number;
    tangents[0] = tangent_between(lookout->disc, corner);
    tangents[1] = tangent_between(lookout->disc, (Disc){corner.centre, -corner.radius});
    slopes[0] = slope_of(lookout, tangents[0].direction);
    slopes[1] = slope_of(lookout, tangents[1].direction);
    outlook->span.low = min_of(outlook->span.low, slopes[0]);
    outlook->span.high = max_of(outlook->span.high, slopes[1]);
}

/* True wherever arc_holds_for_point could be, for an arc round the wall's first end. */
static inline bool corner_may_hold(const Wall *wall, Vec outward)
{
    double miss = min_of(vec_cross(wall->normal_before, outward), vec_cross(outward, wall->normal));
    return vec_equal(wall->a, wall->b) | (miss >= -4 * ANGLE_SLACK) |
           (miss * miss * wall->radius <= 16 * (wall->radius - wall->reach));
}

static void look_at_run(const Lookout *lookout, uint32_t id, Outlook *outlook)
{
    const Wall *all = lookout->graph->walls.all.items, *first = &all[id], *wall = first;
    outlook->span = (Span){INFINITY, -INFINITY};
    outlook->ahead = INFINITY;
    outlook->far = outlook->slack = 0;
    outlook->grazing = 0;
    for (int i = 0; i < first->run; i++, id = wall->next) {
        wall = &all[outlook->walls[i] = id];
        add_corner(lookout, outlook, i, (Disc){wall->a, wall->radius});
        const Tangent *tangents = outlook->tangents + 2 * i;
        unsigned senses = (unsigned)corner_may_hold(wall, left_of(tangents[0].direction)) |
                          (unsigned)corner_may_hold(wall, vec_clockwise(tangents[1].direction))
                              << 1;
        outlook->grazing |= senses << 2 * i;
        outlook->slack = max_of(outlook->slack, wall->radius - wall->reach);
    }
    if (!vec_equal(first->b, wall->a))
        add_corner(lookout, outlook, first->run, (Disc){first->b, first->radius});
}

static bool add_open_legs(Lookout *lookout, const Outlook *outlook)
{
    for (unsigned bits = outlook->grazing; bits; bits &= bits - 1) {
        unsigned i = (unsigned)__builtin_ctz(bits);
        double slope = outlook->slopes[i];
        if (meets_open(lookout->graph, (Span){slope, slope}) &&
            !add_legs(lookout, outlook->walls[i / 2], i % 2, outlook->tangents[i], slope))
            return false;
    }
    return true;
}

static Span span_grown(Span span, double angle)
{
    return (Span){clamp(span.low, -STEEPEST, STEEPEST) - SLOPE_RATE * angle,
                  clamp(span.high, -STEEPEST, STEEPEST) + SLOPE_RATE * angle};
}

/* A run that lies wholly ahead, and is small for its distance, casts one shadow. */
static bool visit_run(Lookout *lookout, uint32_t id, Box box)
{
    Graph *graph = lookout->graph;
    const Wall *all = graph->walls.all.items;
    Outlook outlook;
    look_at_run(lookout, id, &outlook);
    double radius = all[id].radius,
           gap = outlook.ahead - 1.0625 * (radius + fabs(lookout->disc.radius));
    double most = 3 * outlook.ahead + 4 * radius;
    Blocker blocker = {{-INFINITY, INFINITY}, 0, id};
    if (gap > 0 && outlook.far <= most * most) {
        double blur = 2 * outlook.slack / gap + 0x1p-40;
        blocker.span = span_grown(outlook.span, 16 * blur);
        blocker.near = gap;
        if (!meets_open(graph, blocker.span))
            return true;
        if (!enqueue_shadow(lookout, span_grown(outlook.span, -blur), outlook.far))
            return false;
    } else {
        for (int i = 0; i < all[id].run; i++) {
            const Wall *wall = &all[outlook.walls[i]];
            if (faces_box(lookout, wall_bounds(wall)) && !shade_by_wall(lookout, wall))
                return false;
        }
    }
    lookout->seen = box_union(lookout->seen, box);
    return ARRAY_PUSH(graph->walls.memory, &graph->blockers, blocker) &&
           add_open_legs(lookout, &outlook);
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
    if (!faces_box(lookout, box))
        return true;
    if (node >= bvh->nodes.count / 2)
        return visit_run(lookout, bvh->leaves.items[node - bvh->nodes.count / 2].number, box);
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
    graph->queue.count = graph->legs.count = graph->blockers.count = 0;
    if (!open_wedge(lookout, wedge))
        return false;
    for (uint32_t tree = 0; tree < TREE_COUNT; tree++) {
        if (graph->walls.trees[tree].leaves.count > 0 && !reach_node(lookout, tree, 1))
            return false;
    }
    while (graph->queue.count > 0 && graph->open.count > 0) {
        if (!take_item(lookout, queue_pop(&graph->queue)))
            return false;
    }
    see_to_infinity(lookout);
    return link_clear_legs(lookout);
}
