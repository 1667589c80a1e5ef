/* The motion of the solid bodies in one step. All travel at once: each has a clock of its own, and
 * a queue of alarms takes their hits in the order of time. The bodies themselves stay where they
 * were, and so does the index, until every journey is over. */
#ifndef GRAZE_STEP_TOI_H
#define GRAZE_STEP_TOI_H

#include "mover/mover.h"

/* So few are cheaper to look at one by one than to search for. */
enum { FEW_JOURNEYS = 16 };

#define NO_JOURNEY UINT32_MAX

struct Journey {
    Body *body;
    Tolerance tolerance;
    Vec start;
    Vec shove;    /* how far it was put aside before it set out */
    Vec position; /* at `time` */
    double time;  /* the part of the step */
    Vec velocity; /* zero once it has arrived, or has had too many hits */
    SlideState course;
    double reach;     /* the furthest it can get from its start: no hit makes a body faster */
    SweepSegment leg; /* up to the next still body */
    uint32_t version; /* counts its changes of course */
    uint32_t hits;
    uint32_t nudges; /* since it arrived */
    uint32_t leaf;   /* its place in the tree, if it is fast */
    bool stuck;
    bool pinched; /* stuck by its skin alone, so it began free and must end free */
    bool fast;
    bool in_company; /* it came near another journey */
    bool recalled;   /* it went back to its start */
};

typedef struct {
    World *world;
    Journey *journeys;
    uint32_t count;
    double dt;
    /* The index knows only where a body started, so a search of it must be as wide as any body
     * there may go. The legs of fast bodies are kept in the world's tree instead. */
    uint32_t fast_count;
    double usual_reach; /* the greatest of the others */
    bool under_way;     /* every journey has set out */
    bool failed;
} Traffic;

/* A mover for a journey, which takes no notice of bodies that are marked as travelling. */
void journey_mover(const Traffic *traffic, const Journey *journey, double reach, Mover *mover);

/* Takes every journey to the end of the step. */
void traffic_run(Traffic *traffic);

/* Puts the bodies where their journeys ended, so that none overlaps another. */
void traffic_arrive(Traffic *traffic);

#endif
