/* What a world keeps for paths and fields: a graph for each of the last few kinds of traveller. */
#ifndef GRAZE_NAV_NAV_H
#define GRAZE_NAV_NAV_H

#include "nav/search.h"
#include "nav/visibility.h"

enum { GRAPH_LIMIT = 16 };

/* Who must get through, and past what. The options `solid` and `margin` play no part. */
typedef struct {
    double radius;
    Selection selection;
} Traveller;

typedef ARRAY(uint64_t) ShapeIds;

typedef struct {
    Graph graph;
    double radius;
    bool masked, current;
    const void *field; /* that last read it, if any: no one else may change what it leaves out */
    IdList layers;
    ShapeIds ignored, refused;
    uint64_t revision, last_use;
} KeptGraph;

typedef ARRAY(Vec) Points;

typedef struct {
    KeptGraph *graphs[GRAPH_LIMIT];
    uint64_t uses;
    /* Scratch. */
    Search search, search_back;
    Points points;
    SightScratch sight;
} Nav;

/* NULL if memory ran out. */
Nav *world_nav(World *world);

/* The graph for a traveller, true to the world as it is now; or NULL if memory ran out. No two
 * graphs of a world ever have the same edition. `field` stands for the field that asks, or is NULL.
 */
Graph *world_graph(World *world, const Traveller *traveller, const void *field);

/* It changes whenever an obstacle on these layers may have. */
uint64_t world_revision(const World *world, const Mask *mask);

typedef enum { PLACE_FREE, PLACE_BLOCKED, PLACE_NO_MEMORY } Place;

/* Moves the point to the nearest place within `reach` where the traveller fits. A point inside an
 * obstacle has none. */
Place graph_place(Graph *graph, World *world, const Traveller *traveller, double reach, Vec *point);

/* How far a body that rests against a wall may have sunk into it. */
static inline double resting_reach(const Graph *graph, const Traveller *traveller)
{
    return traveller->radius > 0 ? min_of(0x1p-15, traveller->radius * 0x1p-11)
                                 : 2 * graph->walls.radius;
}

/* How far a place may be moved to make room. */
static inline double snap_reach(const Graph *graph)
{
    return 4 * graph->walls.radius;
}

#endif
