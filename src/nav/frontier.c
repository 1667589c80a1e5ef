#include "nav/frontier.h"

#include "base/sort.h"

void frontier_clear(Frontier *frontier, Memory *memory)
{
    ARRAY_FREE(memory, &frontier->waiting);
    ARRAY_FREE(memory, &frontier->round);
    frontier->taken = 0;
}

void frontier_begin(Frontier *frontier, float stride)
{
    frontier->waiting.count = frontier->round.count = frontier->taken = 0;
    frontier->stride = stride;
    frontier->limit = 0;
    frontier->least_waiting = UINT64_MAX;
}

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void sift_up(uint64_t *heap, size_t place, uint64_t item)
{
    for (; place > 0 && item < heap[(place - 1) / 4]; place = (place - 1) / 4)
        heap[place] = heap[(place - 1) / 4];
    heap[place] = item;
}

bool frontier_add(Frontier *frontier, Memory *memory, float key, uint32_t label)
{
    uint64_t item = float_key(key, label);
    if (item < frontier->limit) {
        frontier->least_in_round = lesser(frontier->least_in_round, item);
        return ARRAY_PUSH(memory, &frontier->round, item);
    }
    if (!ARRAY_RESERVE(memory, &frontier->waiting, frontier->waiting.count + 4))
        return false;
    uint64_t *waiting = frontier->waiting.items;
    size_t place = frontier->waiting.count++;
    if (frontier->stride > 0) {
        frontier->least_waiting = lesser(frontier->least_waiting, item);
        waiting[place] = item;
        return true;
    }
    for (size_t i = 1; i < 4; i++)
        waiting[place + i] = UINT64_MAX; /* so that each has four children */
    sift_up(waiting, place, item);
    return true;
}

static uint64_t pop_heap(Frontier *frontier)
{
    size_t count = --frontier->waiting.count, place = 0;
    uint64_t *heap = frontier->waiting.items, first = heap[0], last = heap[count];
    heap[count] = UINT64_MAX;
    for (size_t child = 1; child < count; child = 4 * place + 1) {
        size_t one = child + (heap[child + 1] < heap[child]);
        size_t other = child + 2 + (heap[child + 3] < heap[child + 2]);
        size_t least = one + (other - one) * (heap[other] < heap[one]);
        heap[place] = heap[least];
        place = least;
    }
    sift_up(heap, place, last);
    return first;
}

static bool begin_round(Frontier *frontier, Memory *memory)
{
    size_t count = frontier->waiting.count, in_round = 0;
    if (!ARRAY_RESERVE(memory, &frontier->round, count))
        return false;
    uint64_t *round = frontier->round.items, *waiting = frontier->waiting.items;
    uint64_t limit = float_key(item_key(frontier->least_waiting) + frontier->stride, UINT32_MAX);
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        uint64_t item = round[in_round] = waiting[i], is_in = item < limit;
        waiting[i - in_round] = item;
        least = lesser(least, item | (0 - is_in));
        in_round += is_in;
    }
    frontier->least_in_round = frontier->least_waiting;
    frontier->least_waiting = least;
    frontier->limit = limit;
    frontier->round.count = in_round;
    frontier->waiting.count = count - in_round;
    frontier->taken = 0;
    return true;
}

bool frontier_take(Frontier *frontier, Memory *memory, uint32_t *label, uint32_t *soon)
{
    if (frontier->stride == 0) {
        *label = (uint32_t)pop_heap(frontier);
        *soon = frontier->waiting.count > 0 ? (uint32_t)frontier->waiting.items[0] : *label;
        return true;
    }
    if (frontier->taken == frontier->round.count && !begin_round(frontier, memory))
        return false;
    size_t place = frontier->taken++;
    *label = (uint32_t)frontier->round.items[place];
    *soon = (uint32_t)frontier->round.items[place + 2 < frontier->round.count ? place + 2 : place];
    return true;
}
