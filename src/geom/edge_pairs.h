/* The edges of a moving core that may meet those of another, found by descending both cores' box
 * trees at once. Two round outlines of n edges take about sqrt(n) steps. */
#ifndef GRAZE_GEOM_EDGE_PAIRS_H
#define GRAZE_GEOM_EDGE_PAIRS_H

#include "geom/shape_core.h"

typedef struct EdgePairSearch {
    Vec delta;     /* the mover's move */
    double margin; /* edges meet when they come this near */
    double before; /* the part of the move that matters; `visit` may lower it */
    /* `time` is 0 or more, and no later than the edges meet. */
    void (*visit)(struct EdgePairSearch *search, Edge mine, Edge theirs, double time);
} EdgePairSearch;

/* Visits at least the pairs that meet by `before`, whatever the rounding, the earlier ones early.
 */
void cores_search_edge_pairs(const Core *mover, const Core *wall, EdgePairSearch *search);

/* Whether the search is quicker than a loop over the edges. */
static inline bool cores_are_large(const Core *a, const Core *b)
{
    return a->count + b->count > 96;
}

#endif
