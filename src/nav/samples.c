#include "nav/samples.h"

#include "nav/room.h"

static SampleEntry *find_entry(const Graph *graph, SampleEntry key)
{
    size_t mask = graph->sample_table.count - 1;
    uint64_t hash = (uint64_t)key.column * 0x9e3779b97f4a7c15 +
                    (uint64_t)key.row * 0xc2b2ae3d27d4eb4f +
                    (uint64_t)key.level * 0x165667b19e3779f9;
    for (size_t i = (size_t)(hash >> 40) & mask;; i = (i + 1) & mask) {
        SampleEntry *entry = &graph->sample_table.items[i];
        if (entry->sample == 0 ||
            (entry->column == key.column && entry->row == key.row && entry->level == key.level))
            return entry;
    }
}

static bool grow_table(Graph *graph)
{
    SampleEntry *old = graph->sample_table.items;
    size_t old_count = graph->sample_table.count, count = old_count ? 2 * old_count : 64;
    SampleEntry *entries = memory_allocate(graph->walls.memory, count * sizeof *entries);
    if (!entries)
        return false;
    graph->sample_table.items = entries;
    graph->sample_table.count = graph->sample_table.capacity = count;
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].sample)
            *find_entry(graph, old[i]) = old[i];
    }
    memory_free(graph->walls.memory, old, old_count * sizeof *old);
    return true;
}

static bool survey(Graph *graph, Sample *sample)
{
    Box square = sample->square;
    Box area = box_grow(square, SAMPLE_MARGIN * graph->walls.radius);
    if (!walls_near(&graph->walls, area, &graph->near))
        return false;
    size_t size = graph->near.count * sizeof *sample->walls;
    if (size > 0) {
        sample->walls = memory_allocate(graph->walls.memory, size);
        if (!sample->walls)
            return false;
        memcpy(sample->walls, graph->near.items, size);
    }
    sample->wall_count = (uint32_t)graph->near.count;
    sample->point = vec_midpoint(square.min, square.max);
    sample->free = find_room(&graph->walls, &graph->near, box_size(square).x / 2, &sample->point);
    sample->clearance = INFINITY;
    for (uint32_t i = 0; i < sample->wall_count; i++) {
        const Wall *wall = &graph->walls.all.items[sample->walls[i]];
        Vec nearest = segment_nearest(wall->a, wall->b, sample->point);
        double gap = max_of(vec_distance(nearest, sample->point) - wall->radius, 0);
        sample->clearance = min_of(sample->clearance, gap * gap);
    }
    sample->seen = area;
    sample->stale = box_everywhere();
    return true;
}

uint32_t graph_sample(Graph *graph, Vec point, unsigned level)
{
    if (2 * graph->samples.count >= graph->sample_table.count && !grow_table(graph))
        return NO_INDEX;
    double size = graph->sample_size / (1 << level);
    SampleEntry key = {square_number(point.x / size), square_number(point.y / size), level, 0};
    SampleEntry *entry = find_entry(graph, key);
    if (entry->sample == 0) {
        Vec min = {(double)key.column * size, (double)key.row * size};
        Sample sample = {.seen = box_empty(), .square = {min, {min.x + size, min.y + size}}};
        if (!ARRAY_PUSH(graph->walls.memory, &graph->samples, sample))
            return NO_INDEX;
        key.sample = (uint32_t)graph->samples.count;
        *entry = key;
    }
    Sample *sample = &graph->samples.items[entry->sample - 1];
    bool surveyed = sample->seen.min.x <= sample->seen.max.x;
    return surveyed || survey(graph, sample) ? entry->sample - 1 : NO_INDEX;
}
