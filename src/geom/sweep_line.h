/* A line that passes over a ring of points from left to right, stopping at each. It knows the
 * edges that it cuts, from the top down. Edge i runs from point i to the next. */
#ifndef GRAZE_GEOM_SWEEP_LINE_H
#define GRAZE_GEOM_SWEEP_LINE_H

#include "geom/outline.h"
#include "geom/predicates.h"

typedef struct {
    const Vec *points;
    int count;
    uint16_t *events; /* the points' numbers, in the order of vec_before */
    uint16_t *active;
    int active_count;
} SweepLine;

/* What happened at a point: at `place` in the list of active edges, `ended` edges went out and
 * 2 - ended came in. */
typedef struct {
    int place, ended;
} SweepEvent;

/* `memory` has room for 2 * count numbers. */
SweepLine sweep_line_begin(const Vec *points, int count, uint16_t *memory);

/* Call it for each of line->events in turn, as long as no two edges met so far cross or touch. */
SweepEvent sweep_line_pass(SweepLine *line, int point);

/* The first active edge that does not pass above the point. */
int sweep_line_place_of(const SweepLine *line, Vec point);

static inline int sweep_line_next(const SweepLine *line, int point)
{
    return point + 1 == line->count ? 0 : point + 1;
}

static inline int sweep_line_previous(const SweepLine *line, int point)
{
    return (point == 0 ? line->count : point) - 1;
}

static inline Arrow sweep_line_edge(const SweepLine *line, int edge)
{
    return (Arrow){line->points[edge], line->points[sweep_line_next(line, edge)]};
}

#endif
