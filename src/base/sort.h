/* Sorts that allocate nothing and give one order on every system, which qsort does not promise. */
#ifndef GRAZE_BASE_SORT_H
#define GRAZE_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef bool (*SortBefore)(const void *a, const void *b, void *context);

/* In n log n time. Equal items may change places. */
void sort_items(void *items, size_t count, size_t size, SortBefore before, void *context);

/* The same for whole numbers, in linear time. `spare` has room for `count` keys. */
void sort_keys(uint64_t *keys, uint64_t *spare, size_t count);

/* The bits of floats of 0 or more sort as they do. */
static inline uint32_t key_bits(float key)
{
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits;
}

/* How many of the sorted keys are less than this one. */
static inline size_t lower_bound(const uint64_t *keys, size_t count, uint64_t key)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The place of a key among sorted ones, or `count` if it is not there. */
static inline size_t find_key(const uint64_t *keys, size_t count, uint64_t key)
{
    size_t place = lower_bound(keys, count, key);
    return place < count && keys[place] == key ? place : count;
}

#endif
