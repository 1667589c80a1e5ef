/* The pairs of bodies that meet and overlap. */
#ifndef GRAZE_WORLD_PAIRS_H
#define GRAZE_WORLD_PAIRS_H

#include "base/memory.h"
#include "world/body.h"

/* Two slots, the lesser in the high half: so pairs sort by id. */
typedef uint64_t Pair;
typedef ARRAY(Pair) PairList;

enum { PAIR_LIMIT = 1 << 23 };

typedef struct {
    PairList list;
    uint64_t total;
    size_t room;   /* pairs beyond this many are counted, but not listed */
    bool current;  /* no body has changed since `total` was found */
    bool complete; /* `list` has every pair of bodies that are not SLOT_UNPAIRED */
    bool sorted;
} Pairs;

static inline Pair pair_of(uint32_t a, uint32_t b)
{
    return a < b ? (Pair)a << 32 | b : (Pair)b << 32 | a;
}

static inline uint32_t pair_first(Pair pair)
{
    return (uint32_t)(pair >> 32);
}

static inline uint32_t pair_second(Pair pair)
{
    return (uint32_t)pair;
}

void pairs_clear(Pairs *pairs, Memory *memory);

/* For those that find pairs. */
bool pairs_add(World *world, const Pair *found, size_t count);

/* Sets pairs.total, in memory that is bounded by the number of bodies. */
bool world_count_pairs(World *world);

/* Sets pairs.total and pairs.list, in order. Also false if the total is over PAIR_LIMIT. */
bool world_list_pairs(World *world);

#endif
