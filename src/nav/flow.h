/* A field that leads a circle to one place from everywhere. It is worked out as far as it is read,
 * and every answer depends only on the world, the traveller and the target. A function that returns
 * false has run out of memory. */
#ifndef GRAZE_NAV_FLOW_H
#define GRAZE_NAV_FLOW_H

#include "nav/nav.h"
#include "nav/taut.h"

/* How a sample is reached: the last label on the way from the target. */
typedef struct {
    uint32_t label;  /* NO_INDEX if it sees the target */
    Heading heading; /* away from the target */
} Approach;

/* What a field knows of a sample. */
typedef struct {
    uint32_t stamp;
    bool reached;
    Approach best;
    Approach rival;      /* the best that sets off the other way */
    float trust;         /* how far from the sample `best` is nearly the best */
    float lead;          /* of `best` over `rival` */
    Heading left, right; /* between these headings, `best` bends round nothing more or less */
} Choice;

typedef struct {
    Vec centre;
    uint32_t slot;
    float lane;
} Follower;

typedef struct {
    Memory memory;
    Vec target;
    /* The rest is worked out from that. */
    uint64_t edition; /* of the graph; 0 for none */
    uint32_t stamp;   /* of the choices that hold */
    bool has_source;  /* there is room at or near the target */
    Box source_sees;
    WayTree ways;
    ARRAY(Choice) choices; /* by sample */
    /* Scratch. */
    ARRAY(Follower) followers;
    ARRAY(uint64_t) order;
} Flow;

typedef struct {
    Vec direction;   /* zero at the target, and where there is no way */
    double distance; /* infinite where there is no way */
    uint32_t node;   /* round which the way first bends, or NO_INDEX */
} FlowReading;

/* Allocates nothing. The field must stay at this address. */
void flow_init(Flow *flow, Reallocate reallocate, void *context);

void flow_clear(Flow *flow);

void flow_set_target(Flow *flow, Vec target);

/* A field is always read with the same world. Only with `measures` is the distance worked out. */
bool flow_read(Flow *flow, World *world, const Traveller *traveller, Vec point, bool measures,
               FlowReading *out);

/* For reading many points, while the world does not change. */
typedef struct {
    Flow *flow;
    Graph *graph;
    bool measures; /* distances are wanted */
} FlowReader;

/* Sets reader->graph. The field counts as out of date until the end, in case memory runs out. */
bool flow_begin_reading(FlowReader *reader, World *world, const Traveller *traveller);
bool flow_read_point(const FlowReader *reader, Vec point, FlowReading *out);

/* Always true. */
bool flow_end_reading(const FlowReader *reader);

#endif
