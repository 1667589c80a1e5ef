/* Sorts that allocate nothing and give one order on every system, which qsort does not promise. */
#ifndef GRAZE_BASE_SORT_H
#define GRAZE_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef bool (*SortBefore)(const void *a, const void *b, void *context);

/* In n log n time. Equal items may change places. */
void sort_items(void *items, size_t count, size_t size, SortBefore before, void *context);

/* The same for whole numbers, in linear time. `spare` has room for `count` keys. */
void sort_keys(uint64_t *keys, uint64_t *spare, size_t count);

#endif
