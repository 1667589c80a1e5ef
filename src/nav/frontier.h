/* The labels whose links have not been followed, by keys of 0 or more. They are taken in rounds, so
 * that the memory for many is fetched at once. A search of everything takes all that are within a
 * stride of the least. A search for one goal takes the least few, which it keeps in narrow buckets.
 * A function that returns false has run out of memory. */
#ifndef GRAZE_NAV_FRONTIER_H
#define GRAZE_NAV_FRONTIER_H

#include "base/memory.h"
#include "base/sort.h"

#include <stdint.h>

/* Keys are kept as the bits of floats, which are in the same order. */
typedef struct {
    uint32_t key, label;
} Waiting;

typedef struct {
    ARRAY(uint32_t) round; /* the labels that were taken last */
    uint32_t least;        /* key, or NO_KEY */
    float stride;          /* 0 for buckets */
    ARRAY(Waiting) waiting;
    ARRAY(uint32_t) buckets; /* the newest label of each, plus 1 */
    ARRAY(uint32_t) older;   /* by label: the next in its bucket, plus 1 */
    uint32_t floor;          /* the key at which the buckets begin */
} Frontier;

#define NO_KEY UINT32_MAX

/* The keys of a bucket differ only in their last bits: by a thousandth at most. */
enum { BUCKET_BITS = 13 };

void frontier_clear(Frontier *frontier, Memory *memory);

/* No key will be less than `floor`, but by rounding. */
void frontier_begin(Frontier *frontier, float floor, float stride);

/* No key is less. Infinite if there are none. */
float frontier_least(const Frontier *frontier);

bool frontier_add_buckets(Frontier *frontier, Memory *memory, size_t last);

/* Adds the labels from `first` on. They are numbered from 0, with no gaps. */
static inline bool frontier_add(Frontier *frontier, Memory *memory, const float *keys,
                                uint32_t first, size_t count)
{
    uint32_t least = frontier->least, floor = frontier->floor;
    if (frontier->stride > 0) {
        if (!ARRAY_RESERVE(memory, &frontier->waiting, frontier->waiting.count + count))
            return false;
        for (uint32_t i = 0; i < count; i++) {
            least = key_bits(keys[i]) < least ? key_bits(keys[i]) : least;
            frontier->waiting.items[frontier->waiting.count++] =
                (Waiting){key_bits(keys[i]), first + i};
        }
    } else {
        if (!ARRAY_RESERVE(memory, &frontier->older, first + count))
            return false;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t bits = key_bits(keys[i]) > floor ? key_bits(keys[i]) : floor;
            size_t bucket = (bits - floor) >> BUCKET_BITS;
            if (bucket >= frontier->buckets.count &&
                !frontier_add_buckets(frontier, memory, bucket))
                return false;
            least = bits < least ? bits : least;
            frontier->older.items[first + i] = frontier->buckets.items[bucket];
            frontier->buckets.items[bucket] = first + i + 1;
        }
    }
    frontier->least = least;
    return true;
}

/* Sets `round`. There must be a label. */
bool frontier_take(Frontier *frontier, Memory *memory);

#endif
