/* Sorts that allocate nothing, which qsort does not promise. */
#ifndef GRAZE_BASE_SORT_H
#define GRAZE_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

/* `spare` has room for `count` keys. */
void sort_keys(uint64_t *keys, uint64_t *spare, size_t count);

/* For a few hundred numbers at most. */
void sort_numbers(double *numbers, size_t count);

#endif
