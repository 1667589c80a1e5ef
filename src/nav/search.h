/* Shortest ways through the graph from one point. A function that returns false has run out of
 * memory, and the search must then be begun again. */
#ifndef GRAZE_NAV_SEARCH_H
#define GRAZE_NAV_SEARCH_H

#include "nav/frontier.h"
#include "nav/graph.h"

/* In radians: places on an arc are kept as floats. */
#define TURN_SLACK 0x1p-20

/* One way of reaching an arc. An arc may keep several, as each is the best for some of its rim. */
typedef struct {
    double distance;
    uint32_t node;
    uint32_t parent; /* NO_INDEX if it comes straight from the source */
    uint32_t next;   /* that has been followed from the same arc, plus 1 */
    float arrive, radius;
    Heading heading;
} Label;

#define REACHED_SLACK 0x1p-19F

/* What a search knows of an arc. */
typedef struct {
    uint32_t first; /* label that has been followed, plus 1 */
    /* Of its shortest label, which turns most others away at a glance. The distance is too long by
     * REACHED_SLACK of itself and of three radii. */
    float distance, arrive;
} Reached;

/* All zero, but for `memory`, is a new one. */
typedef struct {
    Memory *memory;
    ARRAY(Label) labels;
    ARRAY(Reached) arcs;
    Frontier frontier;
    Vec goal;
    float greed; /* times the distance to `goal` is added to a label's key */
} Search;

void search_clear(Search *search);

/* Starts from the point whose links are in graph->found. */
bool search_begin(Search *search, const Graph *graph, Vec source, Vec goal, double greed);

/* No label with a lesser key is still to be followed. */
static inline double search_frontier(const Search *search)
{
    return frontier_least(&search->frontier);
}

/* Follows the links of some more labels, and leaves those in frontier.round. */
bool search_advance(Search *search, Graph *graph);

/* How far a way turns on an arc between two places. Below 0 if it would have to go back. */
static inline double turn_on_arc(uint32_t node, double arrive, double leave)
{
    return node & 1 ? arrive - leave : leave - arrive;
}

/* No way is shorter that ends backwards along a link that a point has. */
static inline float least_by_link(const Search *search, const Link *link)
{
    float distance =
        link->to / 2 < search->arcs.count ? search->arcs.items[link->to / 2].distance : INFINITY;
    return (distance + link->length) * (1 - 2 * REACHED_SLACK) - 4 * REACHED_SLACK * link->radius;
}

/* The length of the way by a label, and then backwards along a link that a point has to its arc.
 * Infinite if that would not be taut. */
static inline double distance_by_link(const Graph *graph, const Label *label, const Link *link)
{
    double turn = turn_on_arc(label->node, label->arrive, link->arrive);
    if (label->node != (link->to ^ 1) || turn < -TURN_SLACK)
        return INFINITY;
    return label->distance + graph->arcs.items[link->to / 2].radius * fabs(turn) + link->length;
}

#endif
