/* The directions in which a lookout can still see: graph->open, in order. A function that returns
 * false has run out of memory, unless it answers a question. */
#ifndef GRAZE_NAV_SHADOWS_H
#define GRAZE_NAV_SHADOWS_H

#include "nav/lookout_state.h"

/* The payload of a shadow in graph->queue. That of a node is its tree. */
enum { ITEM_SHADOW = TREE_COUNT };

/* The first open span that ends at or after the slope. */
static inline size_t first_open(const Graph *graph, double slope)
{
    const Span *open = graph->open.items;
    size_t low = 0, count = graph->open.count;
    for (; count > 1; count -= count / 2)
        low += open[low + count / 2 - 1].high < slope ? count / 2 : 0;
    return low + (count > 0 && open[low].high < slope);
}

static inline bool meets_open(const Graph *graph, Span span)
{
    size_t first = first_open(graph, span.low);
    return first < graph->open.count && graph->open.items[first].low <= span.high;
}

/* The most that dot(point - origin, axis) can be in the box. */
static inline double box_extent(Box box, Vec origin, Vec axis)
{
    return ((axis.x > 0 ? box.max.x : box.min.x) - origin.x) * axis.x +
           ((axis.y > 0 ? box.max.y : box.min.y) - origin.y) * axis.y;
}

/* A quick test, which heeds only the widest shadows. */
static inline bool faces_box(const Lookout *lookout, Box box)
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
            return true;
    }
    return false;
}

static inline bool may_see_box(const Lookout *lookout, Box box)
{
    return faces_box(lookout, box) && (lookout->graph->open.count <= WEDGES_TESTED ||
                                       meets_open(lookout->graph, span_of_box(lookout, box)));
}

/* Begins with no shadows. */
bool open_wedge(Lookout *lookout, Wedge wedge);

/* A shadow falls only on what lies beyond all of the thing that casts it, so it waits in the queue.
 * `squared` is of the distance to the furthest corner of that. */
bool enqueue_shadow(Lookout *lookout, Span shadow, double squared);

/* Enqueues the shadows of a wall, however near or long it is. */
bool shade_by_wall(Lookout *lookout, const Wall *wall);

bool close_span(Lookout *lookout, Span shadow);

#endif
