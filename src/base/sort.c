#include "base/sort.h"

#include <string.h>

enum { FEW_KEYS = 48, DIGIT_BITS = 9, DIGIT_VALUES = 1 << DIGIT_BITS };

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

void sort_numbers(double *numbers, size_t count)
{
    for (size_t gap = 13; gap > 0; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            double number = numbers[i];
            size_t j = i;
            for (; j >= gap && numbers[j - gap] > number; j -= gap)
                numbers[j] = numbers[j - gap];
            numbers[j] = number;
        }
    }
}
