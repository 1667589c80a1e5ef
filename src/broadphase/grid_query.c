/* Searches of the grid by a box, still or moving. */
#include "broadphase/broadphase.h"
#include "broadphase/grid_traversal.h"

typedef struct {
    int64_t left, top, right, bottom;
} Window;

/* Each of these appends to `out`, which has room for one more than the boxes on the level. */
typedef struct {
    const GridEntry *entries;
    Box area;
} BoxQuery;

/* Without branches: which of the boxes near a place touch it cannot be predicted. */
static bool touches(const Box *a, const Box *b)
{
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.y <= b->max.y) &
           (b->min.y <= a->max.y);
}

/* Walks several buckets abreast, as one loop is predicted better than many short ones. */
static uint32_t *query_buckets(const BoxQuery *query, uint32_t *buckets, size_t count,
                               uint32_t *out)
{
    while (count > 0) {
        size_t unfinished = 0;
        for (size_t i = 0; i < count; i++) {
            const GridEntry *entry = &query->entries[buckets[i]];
            *out = buckets[i];
            out += touches(&entry->bounds, &query->area);
            buckets[unfinished] = entry->next;
            unfinished += entry->next != NO_ID;
        }
        count = unfinished;
    }
    return out;
}

static uint32_t *query_few_cells(const BoxQuery *query, const GridLevel *level, Window window,
                                 uint32_t *out)
{
    uint32_t buckets[WINDOW_LIMIT * WINDOW_LIMIT];
    size_t count = 0;
    for (int64_t row = window.top; row <= window.bottom; row++) {
        for (int64_t column = window.left; column <= window.right; column++) {
            uint32_t first = level->buckets.items[level_bucket(level, column, row)];
            buckets[count] = first;
            count += first != NO_ID;
        }
    }
    return query_buckets(query, buckets, count, out);
}

/* A bucket may turn up in several rows, so a box counts only in its own. */
static uint32_t *query_many_cells(const BoxQuery *query, const GridLevel *level, Window window,
                                  uint32_t *out)
{
    for (int64_t row = window.top; row <= window.bottom; row++) {
        for (int64_t column = window.left; column <= window.right; column++) {
            uint32_t id = level->buckets.items[level_bucket(level, column, row)];
            for (; id != NO_ID; id = query->entries[id].next) {
                const Box *bounds = &query->entries[id].bounds;
                if (touches(bounds, &query->area) &&
                    cell_at(level_place(level, bounds->min).y) == row)
                    *out++ = id;
            }
        }
    }
    return out;
}

static uint32_t *query_all_cells(const BoxQuery *query, const GridLevel *level, uint32_t *out)
{
    for (size_t bucket = 0; bucket < level->buckets.count; bucket++) {
        uint32_t id = level->buckets.items[bucket];
        for (; id != NO_ID; id = query->entries[id].next) {
            *out = id;
            out += touches(&query->entries[id].bounds, &query->area);
        }
    }
    return out;
}

static uint32_t *query_level(const BoxQuery *query, const GridLevel *level, uint32_t *out)
{
    if (level->buckets.count == 1)
        return query_all_cells(query, level, out);
    Vec start = level_place(level, box_nearest(level->bounds, query->area.min));
    Vec end = level_place(level, box_nearest(level->bounds, query->area.max));
    Window window = {cell_at(start.x - level->overhang.x), cell_at(start.y - level->overhang.y),
                     cell_at(end.x), cell_at(end.y)};
    int64_t columns = window.right - window.left + 1;
    int64_t rows = window.bottom - window.top + 1;
    if (columns <= level->window && rows <= level->window)
        return query_few_cells(query, level, window, out);
    if ((double)columns * (double)rows < (double)level->buckets.count)
        return query_many_cells(query, level, window, out);
    return query_all_cells(query, level, out);
}

typedef struct {
    const BoxQuery *query;
    uint32_t *out;
} Collector;

static double collect(void *context, uint32_t id)
{
    Collector *collector = context;
    *collector->out = id;
    collector->out += touches(&collector->query->entries[id].bounds, &collector->query->area);
    return 1;
}

static __attribute__((noinline)) uint32_t *query_tree(BoxQuery query, const ObbTree *tree,
                                                      Box within, uint32_t *out)
{
    Collector collector = {&query, out};
    Box area = {box_nearest(within, query.area.min), box_nearest(within, query.area.max)};
    Traversal traversal = traversal_of(area, (Vec){0, 0}, collect, &collector);
    obb_tree_traverse(tree, &traversal);
    return collector.out;
}

void grid_query_box(Grid *grid, Memory *memory, Scope scope, Box area)
{
    BoxQuery query = {grid->entries.items, area};
    uint32_t *out = grid->candidates.items;
    for (size_t i = 0; i < grid->levels.count; i++) {
        GridLevel *level = &grid->levels.items[i];
        if (!scope_has_level(scope, level) || !box_touches(level->bounds, area))
            continue;
        const ObbTree *tree = grid_tree_for(grid, memory, scope, level);
        out = tree ? query_tree(query, tree, box_grow(level->bounds, box_span(level->bounds)), out)
                   : query_level(&query, level, out);
    }
    grid->candidates.count = (size_t)(out - grid->candidates.items);
}

void grid_query_swept(Grid *grid, Memory *memory, Scope scope, Box box, Vec delta, IdVisitor visit,
                      void *context)
{
    Traversal traversal = traversal_of(box, delta, visit, context);
    for (size_t i = 0; i < grid->levels.count; i++) {
        GridLevel *level = &grid->levels.items[i];
        if (scope_has_level(scope, level))
            traverse_level(&traversal, grid->entries.items, level,
                           grid_tree_for(grid, memory, scope, level));
    }
}
