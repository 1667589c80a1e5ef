/* Every shape is a core grown by a radius. The core is a point, a segment or a simple polygon. */
#ifndef GRAZE_GEOM_SHAPE_CORE_H
#define GRAZE_GEOM_SHAPE_CORE_H

#include "geom/predicates.h"
#include "geom/shape.h"

/* Above this many, it pays to find a bound before a search. */
enum { MANY_VERTICES = 48 };

/* A view of a shape. It may point into itself, so pass it by address and never copy it. */
typedef struct {
    const Vec *points; /* read through core_vertex */
    Vec shift;
    int count; /* 1, 2, or more: then it has an inside, and runs clockwise on screen */
    bool convex;
    double radius;
    Box bounds; /* of the vertices, without the radius */
    const Outline *outline;
    Vec own[4];
} Core;

/* Constant time. A rect or polygon without area gives a segment or a point. */
void core_of(const Shape *shape, Core *core);
void core_of_segment(Vec from, Vec to, Core *core);

static inline Vec core_vertex(const Core *core, int index)
{
    return vec_add(core->points[index], core->shift);
}

static inline int core_next(const Core *core, int index)
{
    return index + 1 == core->count ? 0 : index + 1;
}

static inline int core_previous(const Core *core, int index)
{
    return (index == 0 ? core->count : index) - 1;
}

static inline bool core_is_solid(const Core *core)
{
    return core->count > 2;
}

/* The greatest vec_dot(vertex - origin, direction). */
double core_support(const Core *core, Vec origin, Vec direction);

/* Edge `index` runs from vertex `index` to the next. So a segment has two edges, one for each
 * side, and a point has one of no length. edge_normal(from, to) points out. */
typedef struct {
    Vec from, to;
    int index;
} Edge;

static inline Edge core_edge(const Core *core, int index)
{
    return (Edge){core_vertex(core, index), core_vertex(core, core_next(core, index)), index};
}

static inline Arrow edge_arrow(Edge edge)
{
    return (Arrow){edge.from, edge.to};
}

static inline Box edge_box(Edge edge)
{
    return box_around(edge.from, edge.to);
}

/* The box tree over the edges: node 1 is the root, node i has the children 2i and 2i + 1, and the
 * leaves are numbered from core_leaf_count. */
static inline int core_leaf_count(const Core *core)
{
    return core->outline ? core->outline->leaves : 1;
}

static inline Box core_node_box(const Core *core, int node)
{
    return node == 1 ? core->bounds : box_shift(core->outline->boxes[node], core->shift);
}

static inline int core_leaf_start(const Core *core, int node)
{
    return (node - core_leaf_count(core)) * OUTLINE_LEAF_EDGES;
}

static inline int core_leaf_end(const Core *core, int node)
{
    int end = core_leaf_start(core, node) + OUTLINE_LEAF_EDGES;
    return end < core->count ? end : core->count;
}

/* The edges whose boxes touch an area, in order, in about log(count) time each:
 *     Edge edge;
 *     for (EdgeWalk walk = core_edges(&core, area); edge_walk_next(&walk, &edge);)
 * The caller may shrink walk.area on the way. */
typedef struct {
    const Core *core;
    Box area;
    int node, next, end;
} EdgeWalk;

static inline EdgeWalk core_edges(const Core *core, Box area)
{
    return (EdgeWalk){.core = core, .area = area, .node = 1};
}

bool edge_walk_next_leaf(EdgeWalk *walk);

static inline bool edge_walk_next(EdgeWalk *walk, Edge *edge)
{
    while (walk->next < walk->end || (walk->node != 0 && edge_walk_next_leaf(walk))) {
        *edge = core_edge(walk->core, walk->next++);
        if (box_touches(edge_box(*edge), walk->area))
            return true;
    }
    return false;
}

/* Visits at least the edges that are less than `within` from a point, the nearer ones early.
 * `visit` may lower `within`. */
typedef struct EdgeSearch {
    Vec point;
    double within;
    void (*visit)(struct EdgeSearch *search, Edge edge);
} EdgeSearch;

void core_search_edges(const Core *core, EdgeSearch *search);

typedef enum { PLACE_OUTSIDE, PLACE_BOUNDARY, PLACE_INSIDE } Place;

/* Exact. The radius plays no part. */
Place core_locate(const Core *core, Vec point);

/* Triangles that tile a solid core, as vertex numbers: count - 2 of them, and none for a point or
 * segment. They serve for drawing, and as the convex pieces of a concave core. */
int core_triangle_count(const Core *core);
Triangle core_triangle(const Core *core, int index);
void core_of_triangle(const Core *core, int index, Core *piece);

#endif
