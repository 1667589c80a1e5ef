#include "nav/nav.h"

#include "nav/room.h"

/* A point keeps this far from walls, or it would slip through the seam between two tiles. */
#define RADIUS_OF_POINT 0x1p-12

static void free_graph(World *world, KeptGraph **kept)
{
    if (!*kept)
        return;
    graph_clear(&(*kept)->graph);
    ARRAY_FREE(&world->memory, &(*kept)->layers);
    ARRAY_FREE(&world->memory, &(*kept)->ignored);
    ARRAY_FREE(&world->memory, &(*kept)->refused);
    memory_free(&world->memory, *kept, sizeof **kept);
    *kept = NULL;
}

static void clear_nav(World *world, void *state)
{
    Nav *nav = state;
    for (int i = 0; i < GRAPH_LIMIT; i++)
        free_graph(world, &nav->graphs[i]);
    search_clear(&nav->search);
    search_clear(&nav->search_back);
    sight_scratch_clear(&nav->sight, &world->memory);
    ARRAY_FREE(&world->memory, &nav->points);
}

Nav *world_nav(World *world)
{
    static const PartType type = {PART_NAV, sizeof(Nav), clear_nav, NULL, NULL};
    Nav *nav = world_part(world, &type);
    if (nav)
        nav->search.memory = nav->search_back.memory = &world->memory;
    return nav;
}

static bool has_same_mask(const KeptGraph *kept, const Mask *mask)
{
    if (!mask || !kept->masked)
        return !mask && !kept->masked;
    return kept->layers.count == mask->count &&
           (mask->count == 0 ||
            memcmp(kept->layers.items, mask->layers, mask->count * sizeof *mask->layers) == 0);
}

static bool has_same_ids(const ShapeIds *kept, const uint64_t *ids, size_t count)
{
    return kept->count == count &&
           (count == 0 || memcmp(kept->items, ids, count * sizeof *ids) == 0);
}

static bool leaves_out_same(const KeptGraph *kept, const Selection *selection)
{
    const QueryOptions *options = &selection->options;
    return has_same_ids(&kept->ignored, options->ignored, options->ignored_count) &&
           has_same_ids(&kept->refused, selection->refused, selection->refused_count);
}

/* Leaving out other shapes is a small change to a graph. So paths that each ignore their own walker
 * share one, and a field whose filter has changed its mind keeps its own. */
static KeptGraph **find_graph(Nav *nav, const Traveller *traveller, const void *field)
{
    KeptGraph **similar = NULL;
    for (KeptGraph **kept = nav->graphs; kept < nav->graphs + GRAPH_LIMIT; kept++) {
        if (!*kept || (*kept)->radius != traveller->radius ||
            !has_same_mask(*kept, traveller->selection.options.mask))
            continue;
        if (leaves_out_same(*kept, &traveller->selection))
            return kept;
        if ((*kept)->field == field)
            similar = kept;
    }
    return similar;
}

static KeptGraph **make_graph(World *world, Nav *nav, const Traveller *traveller)
{
    KeptGraph **place = nav->graphs;
    for (KeptGraph **kept = place; *place && kept < nav->graphs + GRAPH_LIMIT; kept++) {
        if (!*kept || (*kept)->last_use < (*place)->last_use)
            place = kept;
    }
    free_graph(world, place);
    KeptGraph *kept = *place = memory_allocate(&world->memory, sizeof *kept);
    if (!kept)
        return NULL;
    const Mask *mask = traveller->selection.options.mask;
    kept->radius = traveller->radius;
    kept->masked = mask != NULL;
    kept->graph.walls.memory = &world->memory;
    kept->graph.walls.radius =
        traveller->radius > 0 ? max_of(traveller->radius, 0x1p-60) : RADIUS_OF_POINT;
    kept->graph.edition = ++nav->uses << 32;
    for (uint32_t i = 0; mask && i < mask->count; i++) {
        if (!ARRAY_PUSH(&world->memory, &kept->layers, mask->layers[i])) {
            free_graph(world, place);
            return NULL;
        }
    }
    return place;
}

uint64_t world_revision(const World *world, const Mask *mask)
{
    uint64_t sum = 0;
    for (uint64_t bits = mask_bits(mask); bits; bits &= bits - 1)
        sum += world->revisions[__builtin_ctzll(bits)];
    return sum;
}

static bool keep_ids(World *world, ShapeIds *kept, const uint64_t *ids, size_t count)
{
    kept->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!ARRAY_PUSH(&world->memory, kept, ids[i]))
            return false;
    }
    return true;
}

static bool update_graph(World *world, KeptGraph *kept, const Selection *selection)
{
    const QueryOptions *options = &selection->options;
    return keep_ids(world, &kept->ignored, options->ignored, options->ignored_count) &&
           keep_ids(world, &kept->refused, selection->refused, selection->refused_count) &&
           graph_update(&kept->graph, world, selection);
}

Graph *world_graph(World *world, const Traveller *traveller, const void *field)
{
    Nav *nav = world_nav(world);
    KeptGraph **place = nav ? find_graph(nav, traveller, field) : NULL;
    if (!nav || (!place && !(place = make_graph(world, nav, traveller))))
        return NULL;
    KeptGraph *kept = *place;
    const Selection *selection = &traveller->selection;
    uint64_t revision = world_revision(world, selection->options.mask);
    bool current = kept->current && kept->revision == revision && leaves_out_same(kept, selection);
    if (!current && !update_graph(world, kept, selection)) {
        free_graph(world, place);
        return NULL;
    }
    kept->current = true;
    kept->revision = revision;
    kept->field = field ? field : kept->field;
    kept->last_use = ++nav->uses;
    return &kept->graph;
}

/* Walls are only the edges of shapes, so the world is asked about the inside. */
static Place place_among_shapes(World *world, const Traveller *traveller, Vec point)
{
    BodyList found = {0};
    Shape dot = shape_circle(point.x, point.y, 0);
    Among which = {traveller->selection.options.mask, 1 << SET_SOLID | 1 << SET_DYNAMIC};
    Place place =
        world_query_box(world, (Box){point, point}, which, &found) ? PLACE_FREE : PLACE_NO_MEMORY;
    for (size_t i = 0; place == PLACE_FREE && i < found.count; i++) {
        const Body *shape = found.items[i];
        if (is_obstacle(shape, &traveller->selection) && shape_touches(&dot, SHAPE_OF(shape)))
            place = PLACE_BLOCKED;
    }
    ARRAY_FREE(&world->memory, &found);
    return place;
}

Place graph_place(Graph *graph, World *world, const Traveller *traveller, double reach, Vec *point)
{
    if (!walls_near(&graph->walls, box_grow((Box){*point, *point}, reach), &graph->near))
        return PLACE_NO_MEMORY;
    if (!find_room(&graph->walls, &graph->near, reach, point))
        return PLACE_BLOCKED;
    return place_among_shapes(world, traveller, *point);
}
