/* The labels whose links have not been followed, by keys of 0 or more. A search for one goal takes
 * them in order, from a heap. A search of everything takes them in rounds, each of those within a
 * stride of the least: that costs less, and tells what to fetch ahead. */
#ifndef GRAZE_NAV_FRONTIER_H
#define GRAZE_NAV_FRONTIER_H

#include "base/memory.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* An item is the bits of a float key, and then a label: whole numbers compare without a branch. */
typedef struct {
    ARRAY(uint64_t) waiting; /* a four-way heap, or all that are not in the round */
    ARRAY(uint64_t) round;
    size_t taken; /* of the round */
    float stride; /* 0 for the heap */
    uint64_t limit, least_in_round, least_waiting;
} Frontier;

void frontier_clear(Frontier *frontier, Memory *memory);

void frontier_begin(Frontier *frontier, float stride);

static inline float item_key(uint64_t item)
{
    uint32_t bits = (uint32_t)(item >> 32);
    float key;
    memcpy(&key, &bits, sizeof key);
    return key;
}

/* No key is less. Infinite if there are none. */
static inline double frontier_least(const Frontier *frontier)
{
    if (frontier->taken < frontier->round.count)
        return item_key(frontier->least_in_round);
    if (frontier->waiting.count == 0)
        return INFINITY;
    return item_key(frontier->stride > 0 ? frontier->least_waiting : frontier->waiting.items[0]);
}

/* These are false if memory ran out. */

bool frontier_add(Frontier *frontier, Memory *memory, float key, uint32_t label);

/* There must be one. *soon is a label that will be taken soon, or else the same. */
bool frontier_take(Frontier *frontier, Memory *memory, uint32_t *label, uint32_t *soon);

#endif
