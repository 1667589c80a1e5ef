/* Keeps the graph true to the world, by dropping what a change bears on. */
#include "nav/graph.h"

/* With more changed places than this, they are joined into larger ones. */
enum { CHANGE_LIMIT = 32 };

typedef struct {
    Box places[CHANGE_LIMIT], all;
    size_t count;
} Changes;

static void drop_fan(Graph *graph, Fan *fan)
{
    memory_free(graph->walls.memory, fan->links, fan->count * sizeof *fan->links);
    *fan = (Fan){0};
}

static void drop_fans(Graph *graph, Arc *arc)
{
    drop_fan(graph, &arc->fans[0]);
    drop_fan(graph, &arc->fans[1]);
    arc->seen = box_empty();
}

static void drop_arcs(Graph *graph, Wall *wall)
{
    for (uint32_t id = wall->has_arcs ? wall->arcs : NO_INDEX; id != NO_INDEX;) {
        Arc *arc = &graph->arcs.items[id];
        uint32_t next = arc->next;
        drop_fans(graph, arc);
        arc->next = graph->spare_arcs;
        graph->spare_arcs = id + 1;
        id = next;
    }
    wall->has_arcs = false;
}

static void drop_sample(Graph *graph, Sample *sample)
{
    drop_fan(graph, &sample->fan);
    memory_free(graph->walls.memory, sample->walls, sample->wall_count * sizeof *sample->walls);
    *sample = (Sample){.seen = box_empty(), .square = sample->square};
}

void graph_drop_samples(Graph *graph)
{
    for (size_t i = 0; i < graph->samples.count; i++)
        drop_sample(graph, &graph->samples.items[i]);
    ARRAY_FREE(graph->walls.memory, &graph->samples);
    ARRAY_FREE(graph->walls.memory, &graph->sample_table);
    graph->edition++;
}

void graph_clear(Graph *graph)
{
    Memory *memory = graph->walls.memory;
    graph_drop_samples(graph);
    for (size_t i = 0; i < graph->arcs.count; i++)
        drop_fans(graph, &graph->arcs.items[i]);
    walls_clear(&graph->walls);
    ARRAY_FREE(memory, &graph->arcs);
    ARRAY_FREE(memory, &graph->near);
    ARRAY_FREE(memory, &graph->blockers);
    ARRAY_FREE(memory, &graph->cuts);
    ARRAY_FREE(memory, &graph->queue);
    ARRAY_FREE(memory, &graph->open);
    ARRAY_FREE(memory, &graph->shadows);
    ARRAY_FREE(memory, &graph->legs);
    ARRAY_FREE(memory, &graph->keys);
    ARRAY_FREE(memory, &graph->found);
    ARRAY_FREE(memory, &graph->sorted);
    graph->spare_arcs = 0;
}

static void note_change(Changes *changes, Box box)
{
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < changes->count; i++) {
        Box place = changes->places[i];
        double growth = box_span(box_union(place, box)) - box_span(place) - box_span(box);
        if (growth < least) {
            least = growth;
            best = i;
        }
    }
    if (least > 0 && changes->count < CHANGE_LIMIT)
        changes->places[changes->count++] = box;
    else
        changes->places[best] = box_union(changes->places[best], box);
    changes->all = box_union(changes->all, box);
}

/* Round the changes that touch the box. */
static Box changes_in(const Changes *changes, Box box)
{
    Box found = box_empty();
    for (size_t i = 0; i < changes->count && box_touches(changes->all, box); i++) {
        if (box_touches(changes->places[i], box))
            found = box_union(found, changes->places[i]);
    }
    return found;
}

static bool box_is_empty(Box box)
{
    return box.min.x > box.max.x;
}

static void make_stale(Graph *graph, const Changes *changes)
{
    for (size_t i = 0; i < graph->arcs.count; i++) {
        Arc *arc = &graph->arcs.items[i];
        Box changed = changes_in(changes, arc->seen);
        for (int sense = 0; sense < 2 && !box_is_empty(changed); sense++) {
            arc->fans[sense].known = false;
            arc->stale[sense] = box_union(arc->stale[sense], changed);
        }
    }
    for (size_t i = 0; i < graph->samples.count; i++) {
        Sample *sample = &graph->samples.items[i];
        Box changed = changes_in(changes, sample->seen);
        if (box_is_empty(changed))
            continue;
        sample->fan.known = false;
        sample->stale = box_union(sample->stale, changed);
        if (box_touches(changed, box_grow(sample->square, SAMPLE_MARGIN * graph->walls.radius)))
            drop_sample(graph, sample);
    }
}

/* Squares start at the size of a wall, or up to four times that where walls lie far apart. */
static double sample_size_for(const Walls *walls)
{
    double size = max_of(walls_typical_size(walls), ldexp(2, ilogb(walls->radius * 1.5)));
    Box bounds = box_empty();
    for (const Bvh *tree = walls->trees; tree < walls->trees + TREE_COUNT; tree++)
        bounds = tree->leaves.count > 0 ? box_union(bounds, tree->nodes.items[1]) : bounds;
    double share =
        walls->count > 0 ? box_size(bounds).x * box_size(bounds).y / (double)walls->count : 0;
    return share > 8 * size * size ? 4 * size : share > 2 * size * size ? 2 * size : size;
}

/* The arcs that a changed wall may cut are changes too, for the links that lead to them. */
static bool note_walls(Graph *graph, const IdList *changed, Changes *changes)
{
    for (size_t i = 0; i < changed->count; i++) {
        Wall *wall = &graph->walls.all.items[changed->items[i]];
        Box bounds = wall_bounds(wall);
        note_change(changes, bounds);
        drop_arcs(graph, wall);
        if (!walls_near(&graph->walls, box_grow(bounds, graph->walls.radius), &graph->near))
            return false;
        for (size_t j = 0; j < graph->near.count; j++) {
            Wall *other = &graph->walls.all.items[graph->near.items[j]];
            if (!other->has_arcs || !box_touches(corner_bounds(&graph->walls, other), bounds))
                continue;
            note_change(changes, corner_bounds(&graph->walls, other));
            drop_arcs(graph, other);
        }
    }
    return true;
}

bool graph_update(Graph *graph, const World *world, const Selection *selection)
{
    Walls *walls = &graph->walls;
    bool was_empty = walls->count == 0;
    if (!walls_update(walls, world, selection))
        return false;
    double size = sample_size_for(walls);
    if (size != graph->sample_size || (was_empty && walls->count > 0))
        graph_drop_samples(graph);
    graph->sample_size = size;
    if (was_empty || walls->added.count + walls->removed.count == 0)
        return true;

    Changes changes = {.all = box_empty()};
    graph->edition++;
    if (!note_walls(graph, &walls->removed, &changes) ||
        !note_walls(graph, &walls->added, &changes))
        return false;
    make_stale(graph, &changes);
    return true;
}
