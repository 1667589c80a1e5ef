#include "nav/frontier.h"

#include <math.h>
#include <string.h>

enum { ROUND_FROM_BUCKETS = 16, BUCKETS_AT_ONCE = 64 };

void frontier_clear(Frontier *frontier, Memory *memory)
{
    ARRAY_FREE(memory, &frontier->round);
    ARRAY_FREE(memory, &frontier->waiting);
    ARRAY_FREE(memory, &frontier->buckets);
    ARRAY_FREE(memory, &frontier->older);
    frontier->least = NO_KEY;
}

void frontier_begin(Frontier *frontier, float floor, float stride)
{
    frontier->round.count = frontier->waiting.count = frontier->buckets.count = 0;
    frontier->least = NO_KEY;
    frontier->floor = key_bits(floor);
    frontier->stride = stride;
}

float frontier_least(const Frontier *frontier)
{
    float key;
    memcpy(&key, &frontier->least, sizeof key);
    return frontier->least == NO_KEY ? INFINITY : key;
}

bool frontier_add_buckets(Frontier *frontier, Memory *memory, size_t last)
{
    size_t count = frontier->buckets.count, needed = last + BUCKETS_AT_ONCE;
    if (!ARRAY_RESERVE(memory, &frontier->buckets, needed))
        return false;
    memset(frontier->buckets.items + count, 0, (needed - count) * sizeof *frontier->buckets.items);
    frontier->buckets.count = needed;
    return true;
}

static void take_from_buckets(Frontier *frontier)
{
    uint32_t *buckets = frontier->buckets.items, *round = frontier->round.items;
    size_t bucket = (frontier->least - frontier->floor) >> BUCKET_BITS, taken = 0;
    for (; bucket < frontier->buckets.count; bucket++) {
        uint32_t next = buckets[bucket];
        for (; next && taken < ROUND_FROM_BUCKETS; next = frontier->older.items[next - 1])
            round[taken++] = next - 1;
        if ((buckets[bucket] = next))
            break;
    }
    frontier->round.count = taken;
    frontier->least = bucket < frontier->buckets.count
                          ? frontier->floor + (uint32_t)(bucket << BUCKET_BITS)
                          : NO_KEY;
}

static void take_stride(Frontier *frontier)
{
    size_t count = frontier->waiting.count, taken = 0;
    Waiting *waiting = frontier->waiting.items;
    uint32_t *round = frontier->round.items;
    uint32_t limit = key_bits(frontier_least(frontier) + frontier->stride), least = NO_KEY;
    for (size_t i = 0; i < count; i++) {
        Waiting item = waiting[i];
        uint32_t is_taken = item.key <= limit, left = item.key | (0 - is_taken);
        round[taken] = item.label;
        waiting[i - taken] = item;
        least = left < least ? left : least;
        taken += is_taken;
    }
    frontier->least = least;
    frontier->round.count = taken;
    frontier->waiting.count = count - taken;
}

bool frontier_take(Frontier *frontier, Memory *memory)
{
    if (!ARRAY_RESERVE(memory, &frontier->round, frontier->waiting.count + ROUND_FROM_BUCKETS))
        return false;
    if (frontier->stride > 0)
        take_stride(frontier);
    else
        take_from_buckets(frontier);
    return true;
}
