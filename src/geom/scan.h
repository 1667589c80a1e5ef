/* A line that passes over a ring of points from left to right, stopping at each. It knows the
 * edges that it cuts, from the top down. Edge i runs from point i to the next. */
#ifndef GRAZE_GEOM_SCAN_H
#define GRAZE_GEOM_SCAN_H

#include "geom/outline.h"
#include "geom/predicates.h"

typedef struct {
    const Vec *points;
    int count;
    uint16_t *stops; /* the points' numbers, in the order of vec_before */
    uint16_t *cut;
    int cut_count;
} Scan;

/* What happened at a point: at `place` in the list of cut edges, `ended` edges went out and
 * 2 - ended came in. */
typedef struct {
    int place, ended;
} ScanStep;

/* `memory` has room for 2 * count numbers. */
Scan scan_begin(const Vec *points, int count, uint16_t *memory);

/* Call it for each of scan->stops in turn, as long as no two edges met so far cross or touch. */
ScanStep scan_pass(Scan *scan, int point);

/* The first cut edge that does not pass above the point. */
int scan_place_of(const Scan *scan, Vec point);

static inline int scan_next(const Scan *scan, int point)
{
    return point + 1 == scan->count ? 0 : point + 1;
}

static inline int scan_previous(const Scan *scan, int point)
{
    return (point == 0 ? scan->count : point) - 1;
}

static inline Arrow scan_edge(const Scan *scan, int edge)
{
    return (Arrow){scan->points[edge], scan->points[scan_next(scan, edge)]};
}

#endif
