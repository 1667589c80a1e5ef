/* A flow field is known exactly at samples: one free point in each square of a quadtree, with its
 * links to the graph. They do not depend on the target, so all fields of a graph share them. */
#ifndef GRAZE_NAV_SAMPLES_H
#define GRAZE_NAV_SAMPLES_H

#include "nav/graph.h"

/* With more samples than this, a field starts afresh. */
enum { SAMPLE_LIMIT = 1 << 19 };

/* Rounds down. */
static inline int64_t square_number(double place)
{
    int64_t whole = (int64_t)clamp(place, -0x1p62, 0x1p62);
    return whole - (place < (double)whole);
}

/* The number of the sample for the square round a point, or NO_INDEX if memory ran out. Each level
 * has squares of half the side. Its fan may not be known yet. */
uint32_t graph_sample(Graph *graph, Vec point, unsigned level);

static inline IdList sample_walls(const Sample *sample)
{
    return (IdList){sample->walls, sample->wall_count, sample->wall_count};
}

#endif
