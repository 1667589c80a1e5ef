#include "geom/sweep_line.h"

#include <string.h>

static bool stops_earlier(const SweepLine *line, int i, int j)
{
    return vec_before(line->points[line->events[i]], line->points[line->events[j]]);
}

static void swap_stops(SweepLine *line, int i, int j)
{
    uint16_t kept = line->events[i];
    line->events[i] = line->events[j];
    line->events[j] = kept;
}

static void sift_down(SweepLine *line, int at, int end)
{
    for (int child = 2 * at + 1; child < end; at = child, child = 2 * at + 1) {
        if (child + 1 < end && stops_earlier(line, child, child + 1))
            child++;
        if (!stops_earlier(line, at, child))
            return;
        swap_stops(line, at, child);
    }
}

/* A heap sort, as qsort may allocate, and orders ties differently from one library to the next. */
SweepLine sweep_line_begin(const Vec *points, int count, uint16_t *memory)
{
    SweepLine line = {points, count, memory, memory + count, 0};
    for (int i = 0; i < count; i++)
        memory[i] = (uint16_t)i;
    for (int i = count / 2 - 1; i >= 0; i--)
        sift_down(&line, i, count);
    for (int end = count - 1; end > 0; end--) {
        swap_stops(&line, 0, end);
        sift_down(&line, 0, end);
    }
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
