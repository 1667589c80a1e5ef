/* A merge sort of indices. Its comparison may raise a Lua error, or be left by the watchdog. */
#ifndef GRAZE_HOST_VM_STABLE_SORT_H
#define GRAZE_HOST_VM_STABLE_SORT_H

#include <stdbool.h>

typedef bool (*Precedes)(void *context, int a, int b);

/* `spare` has room for count / 2. Runs that are in order already cost one comparison an item. */
void stable_sort(int *items, int *spare, int count, Precedes precedes, void *context);

#endif
