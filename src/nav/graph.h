/* The tangent graph of some walls: its nodes are the arcs round their corners, each in two senses,
 * and its links are the clear tangents between those. It is worked out piece by piece as searches
 * need it, and a change to the walls has only the directions in which it lies looked at again. No
 * answer depends on what has been worked out before. A function that returns false has run out of
 * memory.
 */
#ifndef GRAZE_NAV_GRAPH_H
#define GRAZE_NAV_GRAPH_H

#include "base/queue.h"
#include "nav/walls.h"

/* A node is twice the number of an arc, plus 1 for anticlockwise. Places on an arc are angles,
 * clockwise from its start. */
typedef struct {
    uint32_t to;
    float length;
    float leave, arrive;
    float radius; /* of the arc that it meets */
    Heading heading;
} Link;

typedef ARRAY(Link) Links;

/* The links from one node or point, in an order that only their geometry decides. */
typedef struct {
    Link *links;
    uint32_t count;
    bool known; /* if not, any links that it has are right but for where it is stale */
} Fan;

/* A part of the rim round a corner that is in no wall: a quarter turn at most. */
typedef struct {
    Vec centre;
    double radius;
    Fan fans[2];
    Box seen;     /* no wall outside this bears on its fans */
    Vec from, to; /* unit vectors from the centre, clockwise */
    uint32_t wall;
    uint32_t next; /* round the same corner, or among the spare ones */
    Box stale[2];  /* holds the changes that each fan has missed */
    bool roomy; /* the tangents at its ends are clear up to where they meet, and so is all within */
    double lanes; /* see corner_lanes.h: their width, in this edition of the graph */
    uint64_t lanes_edition;
} Arc;

/* As a part of the radius. Most bodies that are in a wall are less deep than this. */
#define SAMPLE_MARGIN 0.25

/* A point that stands for a square of the plane in every flow field: see samples.h. */
typedef struct {
    Vec point;
    Fan fan;
    uint32_t *walls; /* those within SAMPLE_MARGIN of the square */
    uint32_t wall_count;
    bool free;        /* there is room in the square, at `point` */
    double clearance; /* squared, from `point` to those walls */
    Box square;
    Box seen, stale;
} Sample;

typedef struct {
    int64_t column, row;
    uint32_t level;
    uint32_t sample; /* plus 1; 0 for an empty entry */
} SampleEntry;

/* The directions from one to another, clockwise. */
typedef struct {
    Vec from, to;
} Wedge;

typedef struct {
    double low, high; /* slopes against the middle of a wedge */
} Span;

/* A tangent that is to be a link, unless it is blocked. */
typedef struct {
    Tangent tangent;
    double slope;
    uint32_t node;
    uint32_t next; /* in about the same direction, plus 1 */
    bool blocked;
} Leg;

/* A run of walls that may block the legs of some slopes. */
typedef struct {
    Span span;
    double near; /* it blocks no shorter leg */
    uint32_t run;
} Blocker;

typedef struct {
    Walls walls;
    uint64_t edition; /* grows whenever something is dropped */
    ARRAY(Arc) arcs;
    uint32_t spare_arcs; /* plus 1 */
    ARRAY(Sample) samples;
    ARRAY(SampleEntry) sample_table;
    double sample_size;
    /* Scratch. */
    IdList near;
    ARRAY(Vec) cuts;
    Queue queue;
    ARRAY(Span) open, shadows;
    ARRAY(Leg) legs;
    ARRAY(Blocker) blockers;
    ARRAY(uint64_t) keys;
    Links found, sorted;
} Graph;

static inline Disc node_disc(const Graph *graph, uint32_t node)
{
    const Arc *arc = &graph->arcs.items[node / 2];
    return (Disc){arc->centre, node & 1 ? -arc->radius : arc->radius};
}

/* In radians: a tangent along a flat wall meets the very ends of two arcs. */
#define ANGLE_SLACK 0x1p-27

static inline bool arc_holds(const Arc *arc, Vec outward)
{
    return vec_cross(arc->from, outward) >= -ANGLE_SLACK &&
           vec_cross(outward, arc->to) >= -ANGLE_SLACK &&
           vec_dot(outward, vec_add(arc->from, arc->to)) > 0;
}

/* The same for the tangent from a point. That may be a hair inside the flat wall beside the arc,
 * and then touches the rim short of the arc, but no deeper in that wall than it is itself. */
static inline bool arc_holds_for_point(const Graph *graph, const Arc *arc, Vec outward)
{
    const Wall *wall = &graph->walls.all.items[arc->wall];
    double miss = min_of(vec_cross(arc->from, outward), vec_cross(outward, arc->to));
    return (miss >= -ANGLE_SLACK ||
            miss * miss * arc->radius <= 2 * (wall->radius - wall->reach)) &&
           vec_dot(outward, vec_add(arc->from, arc->to)) > 0;
}

/* What is stale of a fan that has never been made. */
static inline Box box_everywhere(void)
{
    return (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
}

/* No wall outside this bears on the arcs round the first end of the wall. */
static inline Box corner_bounds(const Walls *walls, const Wall *wall)
{
    return box_grow((Box){wall->a, wall->a}, wall->radius + walls->radius);
}

/* graph.c */

void graph_clear(Graph *graph);

/* If memory runs out, the graph must be cleared. */
bool graph_update(Graph *graph, const World *world, const Selection *selection);

void graph_drop_samples(Graph *graph);

/* corner_arcs.c */

/* Works out the arcs round the first end of a wall. This moves the array of arcs. */
bool graph_make_arcs(Graph *graph, uint32_t wall);

/* fan.c. These too move the array of arcs. */

bool graph_make_fan(Graph *graph, uint32_t node);

bool graph_make_sample_fan(Graph *graph, Sample *sample);

/* Sets graph->found to the links from a free point, and *seen to what bears on them. */
bool graph_look_round(Graph *graph, Vec point, Box *seen);

/* Gives the fan a copy of graph->found. */
bool graph_keep_found(Graph *graph, Fan *fan);

#endif
