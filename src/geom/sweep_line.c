#include "geom/sweep_line.h"

#include "base/sort.h"

#include <string.h>

static bool stops_earlier(const void *a, const void *b, void *context)
{
    const SweepLine *line = context;
    uint16_t i = *(const uint16_t *)a, j = *(const uint16_t *)b;
    return vec_equal(line->points[i], line->points[j])
               ? i < j
               : vec_before(line->points[i], line->points[j]);
}

SweepLine sweep_line_begin(const Vec *points, int count, uint16_t *memory)
{
    SweepLine line = {points, count, memory, memory + count, 0};
    for (int i = 0; i < count; i++)
        memory[i] = (uint16_t)i;
    sort_items(memory, (size_t)count, sizeof *memory, stops_earlier, &line);
    return line;
}

int sweep_line_place_of(const SweepLine *line, Vec point)
{
    int low = 0, high = line->active_count;
    while (low < high) {
        int middle = (low + high) / 2;
        Arrow edge = sweep_line_edge(line, line->active[middle]);
        if (vec_before(edge.to, edge.from))
            edge = arrow_reversed(edge);
        if (!vec_equal(edge.to, point) && side_of(edge, point) > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

SweepEvent sweep_line_pass(SweepLine *line, int point)
{
    int previous = sweep_line_previous(line, point);
    Vec here = line->points[point];
    Vec before = line->points[previous], after = line->points[sweep_line_next(line, point)];
    SweepEvent step = {sweep_line_place_of(line, here),
                       vec_before(before, here) + vec_before(after, here)};
    uint16_t *at = line->active + step.place;
    size_t rest = (size_t)(line->active_count - step.place);
    if (step.ended == 1) {
        *at = (uint16_t)(vec_before(before, here) ? point : previous);
    } else if (step.ended == 2) {
        memmove(at, at + 2, (rest - 2) * sizeof *at);
        line->active_count -= 2;
    } else {
        memmove(at + 2, at, rest * sizeof *at);
        line->active_count += 2;
        bool next_is_upper = side_of((Arrow){here, after}, before) > 0;
        at[0] = (uint16_t)(next_is_upper ? point : previous);
        at[1] = (uint16_t)(next_is_upper ? previous : point);
    }
    return step;
}
