/* Draws the end of a taut way from one point to another, as it winds and unwinds round corners. */
#ifndef GRAZE_NAV_TAUT_H
#define GRAZE_NAV_TAUT_H

#include "nav/search.h"

/* The shortest ways from one point, as far as they are known. */
typedef struct {
    Vec source;
    Links source_links;
    Search search;
} WayTree;

/* The last disc of a way from the source. */
typedef struct {
    Disc disc;
    uint32_t node;   /* NO_INDEX for the source */
    uint32_t label;  /* NO_INDEX if the way cannot be unwound from here */
    Vec arrival;     /* the direction in which the disc is met */
    double distance; /* to there */
} Anchor;

static inline Anchor anchor_of(const WayTree *ways, const Graph *graph, uint32_t id)
{
    if (id == NO_INDEX)
        return (Anchor){{ways->source, 0}, NO_INDEX, NO_INDEX, {1, 0}, 0};
    const Label *label = &ways->search.labels.items[id];
    return (Anchor){node_disc(graph, label->node), label->node, id, heading_vec(label->heading),
                    label->distance};
}

/* The length of the way up to where it leaves the disc in this direction. */
static inline double anchor_distance(const Anchor *anchor, Vec direction)
{
    if (anchor->node == NO_INDEX)
        return 0;
    return anchor->distance + fabs(anchor->disc.radius * turn_between(anchor->arrival, direction));
}

/* Narrows `*wedge`, which holds `heading`, to the directions in which a way may leave the anchor
 * and go on for `length` without bending round more or less. False if memory ran out. */
bool bound_anchor(const WayTree *ways, Graph *graph, const Anchor *anchor, Vec heading,
                  double length, Wedge *wedge);

/* `*anchor` serves `from`, which sees `to`. Makes it serve `to`. False if memory ran out. */
bool drag_anchor(const WayTree *ways, Graph *graph, Vec from, Vec to, Anchor *anchor);

#endif
