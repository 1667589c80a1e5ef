#include "geom/sweep_line.h"

#include "base/sort.h"

#include <string.h>

enum { FEW_POINTS = 12, FEW_EDGES = 32 };

static bool stops_earlier(const void *a, const void *b, void *context)
{
    const SweepLine *line = context;
    uint16_t i = *(const uint16_t *)a, j = *(const uint16_t *)b;
    return vec_equal(line->points[i], line->points[j])
               ? i < j
               : vec_before(line->points[i], line->points[j]);
}

static int column_of(double x, double left, double scale, int count)
{
    return (int)clamp((x - left) * scale, 0, count - 1);
}

/* Deals the points, in order, into as many columns. Sets `ends` to where each column ends. */
static void deal_points(const SweepLine *line, uint16_t *ends)
{
    const Vec *points = line->points;
    int count = line->count;
    double left = INFINITY, right = -INFINITY;
    for (int i = 0; i < count; i++) {
        left = min_of(left, points[i].x);
        right = max_of(right, points[i].x);
        ends[i] = 0;
    }
    double scale = count / max_of(right - left, 0x1p-900);
    for (int i = 0; i < count; i++)
        ends[column_of(points[i].x, left, scale, count)]++;
    for (int column = 0, start = 0; column < count; column++) {
        int size = ends[column];
        ends[column] = (uint16_t)start;
        start += size;
    }
    for (int i = 0; i < count; i++)
        line->events[ends[column_of(points[i].x, left, scale, count)]++] = (uint16_t)i;
}

/* A bucket sort: once the crowded columns are in order, no point has far to go. */
static void sort_events(SweepLine *line, uint16_t *spare)
{
    uint16_t *events = line->events;
    deal_points(line, spare);
    for (int column = 0, start = 0; column < line->count; start = spare[column++]) {
        if (spare[column] - start > FEW_POINTS)
            sort_items(events + start, (size_t)(spare[column] - start), sizeof *events,
                       stops_earlier, line);
    }
    for (int i = 1; i < line->count; i++) {
        uint16_t event = events[i];
        int place = i;
        for (; place > 0 && vec_before(line->points[event], line->points[events[place - 1]]);
             place--)
            events[place] = events[place - 1];
        events[place] = event;
    }
}

SweepLine sweep_line_begin(const Vec *points, int count, uint16_t *memory)
{
    SweepLine line = {points, count, memory, memory + count, 0};
    sort_events(&line, line.active);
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
        if (!vec_equal(edge.to, point) && is_inside_edge(edge, point))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first place of either edge. One of them must be active. */
static int find_edges(const SweepLine *line, int one, int other)
{
    int place = 0;
    while ((line->active[place] != one) & (line->active[place] != other))
        place++;
    return place;
}

SweepEvent sweep_line_pass(SweepLine *line, int point)
{
    int previous = sweep_line_previous(line, point);
    Vec here = line->points[point];
    Vec before = line->points[previous], after = line->points[sweep_line_next(line, point)];
    bool from_before = vec_before(before, here);
    SweepEvent step = {.ended = from_before + vec_before(after, here)};
    step.place = step.ended > 0 && line->active_count <= FEW_EDGES
                     ? find_edges(line, previous, point)
                     : sweep_line_place_of(line, here);
    uint16_t *at = line->active + step.place;
    size_t rest = (size_t)(line->active_count - step.place);
    if (step.ended == 1) {
        *at = (uint16_t)(from_before ? point : previous);
    } else if (step.ended == 2) {
        memmove(at, at + 2, (rest - 2) * sizeof *at);
        line->active_count -= 2;
    } else {
        memmove(at + 2, at, rest * sizeof *at);
        line->active_count += 2;
        bool next_is_upper = is_inside_edge((Arrow){here, after}, before);
        at[0] = (uint16_t)(next_is_upper ? point : previous);
        at[1] = (uint16_t)(next_is_upper ? previous : point);
    }
    return step;
}
