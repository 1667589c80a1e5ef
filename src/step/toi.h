/* The motion of the solid bodies in one step. All travel at once: each has a clock of its own, and
 * a queue of events takes their hits in the order of time. The bodies themselves stay where they
 * were, and so does the index, until all have arrived. */
#ifndef GRAZE_STEP_TOI_H
#define GRAZE_STEP_TOI_H

#include "base/queue.h"
#include "step/swept_sensors.h"

/* So few are cheaper to look at one by one than to search for. */
enum { FEW_BODIES = 16 };

#define NO_PARTNER UINT32_MAX

/* The next thing to happen to a body. It holds only if its partner has not been deflected since. */
typedef struct {
    double time;
    uint32_t partner, partner_version; /* NO_PARTNER for the end of its segment */
    Body *shape, *partner_shape;       /* the two that meet */
    Vec normal;                        /* out of the partner */
} ToiEvent;

typedef struct {
    Body *body;
    Tolerance tolerance;
    Vec start;
    Vec shove;    /* how far it was put aside before it set out */
    Vec position; /* at `time` */
    double time;  /* the part of the step */
    Vec velocity; /* zero once it has arrived, or has had too many hits */
    SlideState slide;
    double reach;         /* the furthest it can get from its start: no hit makes a body faster */
    SweepSegment segment; /* up to the next still body */
    ToiEvent event;
    uint32_t version; /* counts its deflections */
    uint32_t hits;
    uint32_t nudges; /* since it arrived */
    uint32_t leaf;   /* its place in the tree, if it is fast */
    bool stuck;
    bool pinched; /* stuck by its skin alone, so it began free and must end free */
    bool fast;
    bool had_neighbour; /* it came near another body */
    bool recalled;      /* it went back to its start */
} ToiBody;

typedef struct {
    ARRAY(ToiBody) bodies;
    IdList numbers; /* by slot: its place in `bodies` plus 1; all zero between steps */
    Queue queue;    /* of events: the time, the body's place and its version */
    Bvh tree;       /* of the fast bodies */
    BodyList found;
    IdList
        requests; /* a stack of pairs: a body that is to make room, and the one that asks it to */
} ToiScratch;

typedef struct {
    World *world;
    ToiScratch *scratch;
    MoverScratch *mover_scratch;
    SweptSensors *swept;
    ToiBody *bodies;
    uint32_t count;
    double dt;
    /* The index knows only where a body started, so a search of it must be as wide as any body
     * there may go. The segments of fast bodies are kept in the tree instead. */
    uint32_t fast_count;
    double usual_reach; /* the greatest of the others */
    bool under_way;     /* every body has set out */
    bool failed;
} ToiSolver;

/* A mover for a body, which takes no notice of those in `numbers`. */
void toi_mover(const ToiSolver *solver, const ToiBody *toi, double reach, Mover *mover);

/* Takes every body to the end of the step. */
void toi_run(ToiSolver *solver);

/* Puts the bodies where their ways ended, so that none overlaps another. */
void toi_depenetrate(ToiSolver *solver);

#endif
