#include "world/cast_hits.h"

static void sift_down(Sighting *heap, size_t count, size_t parent, Sighting sighting)
{
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && sighting_before(&heap[child], &heap[child + 1]))
            child++;
        if (!sighting_before(&sighting, &heap[child]))
            break;
        heap[parent] = heap[child];
        parent = child;
    }
    heap[parent] = sighting;
}

void sightings_sort(Sightings *sightings)
{
    Sighting *heap = sightings->items;
    size_t count = sightings->count;
    for (size_t parent = count / 2; parent-- > 0;)
        sift_down(heap, count, parent, heap[parent]);
    while (count-- > 1) {
        Sighting last = heap[count];
        heap[count] = heap[0];
        sift_down(heap, count, 0, last);
    }
}
