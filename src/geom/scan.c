#include "geom/scan.h"

#include <string.h>

static bool stops_earlier(const Scan *scan, int i, int j)
{
    return vec_before(scan->points[scan->stops[i]], scan->points[scan->stops[j]]);
}

static void swap_stops(Scan *scan, int i, int j)
{
    uint16_t kept = scan->stops[i];
    scan->stops[i] = scan->stops[j];
    scan->stops[j] = kept;
}

static void sift_down(Scan *scan, int at, int end)
{
    for (int child = 2 * at + 1; child < end; at = child, child = 2 * at + 1) {
        if (child + 1 < end && stops_earlier(scan, child, child + 1))
            child++;
        if (!stops_earlier(scan, at, child))
            return;
        swap_stops(scan, at, child);
    }
}

/* A heap sort, as qsort may allocate, and orders ties differently from one library to the next. */
Scan scan_begin(const Vec *points, int count, uint16_t *memory)
{
    Scan scan = {points, count, memory, memory + count, 0};
    for (int i = 0; i < count; i++)
        memory[i] = (uint16_t)i;
    for (int i = count / 2 - 1; i >= 0; i--)
        sift_down(&scan, i, count);
    for (int end = count - 1; end > 0; end--) {
        swap_stops(&scan, 0, end);
        sift_down(&scan, 0, end);
    }
    return scan;
}

int scan_place_of(const Scan *scan, Vec point)
{
    int low = 0, high = scan->cut_count;
    while (low < high) {
        int middle = (low + high) / 2;
        Arrow edge = scan_edge(scan, scan->cut[middle]);
        if (vec_before(edge.to, edge.from))
            edge = arrow_reversed(edge);
        if (!vec_equal(edge.to, point) && side_of(edge, point) > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ScanStep scan_pass(Scan *scan, int point)
{
    int previous = scan_previous(scan, point);
    Vec here = scan->points[point];
    Vec before = scan->points[previous], after = scan->points[scan_next(scan, point)];
    ScanStep step = {scan_place_of(scan, here), vec_before(before, here) + vec_before(after, here)};
    uint16_t *at = scan->cut + step.place;
    size_t rest = (size_t)(scan->cut_count - step.place);
    if (step.ended == 1) {
        *at = (uint16_t)(vec_before(before, here) ? point : previous);
    } else if (step.ended == 2) {
        memmove(at, at + 2, (rest - 2) * sizeof *at);
        scan->cut_count -= 2;
    } else {
        memmove(at + 2, at, rest * sizeof *at);
        scan->cut_count += 2;
        bool next_is_upper = side_of((Arrow){here, after}, before) > 0;
        at[0] = (uint16_t)(next_is_upper ? point : previous);
        at[1] = (uint16_t)(next_is_upper ? previous : point);
    }
    return step;
}
