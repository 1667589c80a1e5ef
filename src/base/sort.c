#include "base/sort.h"

#include <string.h>

enum { FEW_ITEMS = 8, FEW_KEYS = 48, DIGIT_BITS = 9, DIGIT_VALUES = 1 << DIGIT_BITS };

static void insertion_sort(uint64_t *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t j = i;
        for (; j > 0 && keys[j - 1] > key; j--)
            keys[j] = keys[j - 1];
        keys[j] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift)
{
    uint32_t starts[DIGIT_VALUES] = {0};
    for (size_t i = 0; i < count; i++)
        starts[from[i] >> shift & (DIGIT_VALUES - 1)]++;
    uint32_t sum = 0;
    for (int digit = 0; digit < DIGIT_VALUES; digit++) {
        uint32_t here = starts[digit];
        starts[digit] = sum;
        sum += here;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & (DIGIT_VALUES - 1)]++] = from[i];
}

void sort_keys(uint64_t *keys, uint64_t *spare, size_t count)
{
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= keys[i] ^ keys[0];
    uint64_t *from = keys;
    uint64_t *to = spare;
    while (varying) {
        int shift = __builtin_ctzll(varying);
        sort_by_digit(from, to, count, shift);
        varying &= ~((uint64_t)(DIGIT_VALUES - 1) << shift);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys)
        memcpy(keys, from, count * sizeof *keys);
}

typedef struct {
    char *items;
    size_t size;
    SortBefore before;
    void *context;
} Sorting;

static bool is_before(const Sorting *sorting, size_t a, size_t b)
{
    return sorting->before(sorting->items + a * sorting->size, sorting->items + b * sorting->size,
                           sorting->context);
}

static inline void swap_bytes(char *a, char *b, size_t size)
{
    char kept[sizeof(uint64_t)];
    memcpy(kept, a, size);
    memmove(a, b, size);
    memcpy(b, kept, size);
}

static void swap(const Sorting *sorting, size_t a, size_t b)
{
    size_t size = sorting->size, done = 0;
    char *first = sorting->items + a * size, *second = sorting->items + b * size;
    for (; done + sizeof(uint64_t) <= size; done += sizeof(uint64_t))
        swap_bytes(first + done, second + done, sizeof(uint64_t));
    for (; done < size; done++)
        swap_bytes(first + done, second + done, 1);
}

static void sift_down(const Sorting *sorting, size_t first, size_t count, size_t parent)
{
    for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * parent + 1) {
        child += child + 1 < count && is_before(sorting, first + child, first + child + 1);
        if (!is_before(sorting, first + parent, first + child))
            return;
        swap(sorting, first + parent, first + child);
    }
}

static void heapsort_range(const Sorting *sorting, size_t first, size_t count)
{
    for (size_t parent = count / 2; parent-- > 0;)
        sift_down(sorting, first, count, parent);
    while (count-- > 1) {
        swap(sorting, first, first + count);
        sift_down(sorting, first, count, 0);
    }
}

/* Returns where the pivot ends up. The scans are bounded, so that any order is safe. */
static size_t partition(const Sorting *sorting, size_t first, size_t end)
{
    size_t low = first + 1, middle = first + (end - first) / 2, high = end - 1;
    if (is_before(sorting, middle, low))
        swap(sorting, middle, low);
    if (is_before(sorting, high, middle))
        swap(sorting, high, middle);
    swap(sorting, first, is_before(sorting, middle, low) ? low : middle);
    for (;;) {
        while (low <= high && is_before(sorting, low, first))
            low++;
        while (low <= high && is_before(sorting, first, high))
            high--;
        if (low >= high)
            break;
        swap(sorting, low++, high--);
    }
    swap(sorting, first, high);
    return high;
}

/* Introsort: quicksort, until a range has been split too often. */
static void sort_range(const Sorting *sorting, size_t first, size_t end, int splits_left)
{
    for (; end - first > FEW_ITEMS; splits_left--) {
        if (splits_left == 0) {
            heapsort_range(sorting, first, end - first);
            return;
        }
        size_t pivot = partition(sorting, first, end);
        sort_range(sorting, pivot + 1, end, splits_left - 1);
        end = pivot;
    }
    for (size_t i = first + 1; i < end; i++) {
        for (size_t j = i; j > first && is_before(sorting, j, j - 1); j--)
            swap(sorting, j, j - 1);
    }
}

void sort_items(void *items, size_t count, size_t size, SortBefore before, void *context)
{
    if (count > 1)
        sort_range(&(Sorting){items, size, before, context}, 0, count,
                   2 * (64 - __builtin_clzll(count)));
}
