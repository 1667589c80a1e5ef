#include "world/crowd_sweep.h"

#if defined(__x86_64__) && !defined(GRAZE_PORTABLE)
#include <immintrin.h>
#define HAVE_AVX2 1
#endif

void sweep_begin(Sweep *sweep, const Mark *marks, size_t count, int cell_shift, int32_t *edges)
{
    int32_t *lefts = edges;
    int32_t *tops = lefts + count + SWEEP_LANES;
    int32_t *bottoms = tops + count + SWEEP_LANES;
    for (size_t i = 0; i < count; i++) {
        lefts[i] = marks[i].x;
        tops[i] = marks[i].y;
        bottoms[i] = marks[i].y + marks[i].h;
    }
    for (size_t i = count; i < count + SWEEP_LANES; i++)
        lefts[i] = tops[i] = bottoms[i] = INT32_MAX;
    sweep->marks = marks;
    sweep->count = count;
    sweep->lefts = lefts;
    sweep->tops = tops;
    sweep->bottoms = bottoms;
    sweep->within_cell = (1 << cell_shift) - 1;
    sweep->mark = 0;
    sweep->first = 1;
}

bool sweep_next(Sweep *sweep)
{
    size_t mark = sweep->mark, first = sweep->first, found = 0;
    while (mark < sweep->count && found < SWEEP_BATCH) {
        int32_t right = sweep->marks[mark].x + sweep->marks[mark].w;
        uint32_t lanes = 0;
        for (size_t i = 0; i < SWEEP_LANES; i++)
            lanes |= (uint32_t)((sweep->lefts[first + i] <= right) &
                                (sweep->tops[first + i] <= sweep->bottoms[mark]) &
                                (sweep->bottoms[first + i] >= sweep->tops[mark]))
                     << i;
        sweep->suspects[found] = (Suspects){(uint32_t)mark, (uint32_t)first, lanes};
        found += lanes != 0;
        if (sweep->lefts[first + SWEEP_LANES - 1] <= (right | sweep->within_cell))
            first += SWEEP_LANES;
        else
            first = ++mark + 1;
    }
    sweep->mark = mark;
    sweep->first = first;
    sweep->suspect_count = found;
    return found > 0;
}
