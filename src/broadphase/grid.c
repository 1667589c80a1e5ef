#include "broadphase/grid.h"

/* Building a tree costs, for each entry, about as much as this many exact tests. */
enum { TREE_COST = 8 };

void grid_clear(Grid *grid, Memory *memory)
{
    for (size_t i = 0; i < grid->levels.count; i++) {
        ARRAY_FREE(memory, &grid->levels.items[i].buckets);
        obb_tree_clear(&grid->levels.items[i].tree, memory);
    }
    ARRAY_FREE(memory, &grid->levels);
    ARRAY_FREE(memory, &grid->entries);
    ARRAY_FREE(memory, &grid->candidates);
    *grid = (Grid){0};
}

bool grid_extend(Grid *grid, Memory *memory, size_t count)
{
    if (!ARRAY_RESERVE(memory, &grid->entries, count) ||
        !ARRAY_RESERVE(memory, &grid->candidates, count + 1))
        return false;
    for (; grid->entries.count < count; grid->entries.count++)
        grid->entries.items[grid->entries.count].level = NO_LEVEL;
    return true;
}

size_t grid_moving_backlog(const Grid *grid, Scope scope)
{
    size_t backlog = 0;
    for (int set = 0; set < BROADPHASE_SETS; set++) {
        uint64_t layers = scope.sets >> set & 1 ? grid->waiting[set] & scope.layers : 0;
        for (; layers; layers &= layers - 1)
            backlog += grid->lists[set][__builtin_ctzll(layers)].moving;
    }
    return backlog;
}

uint32_t grid_take_waiting(Grid *grid, Scope scope)
{
    if (grid->regrouped)
        scope = (Scope){UINT64_MAX, UINT32_MAX};
    uint64_t anywhere = 0;
    for (int set = 0; set < BROADPHASE_SETS; set++) {
        uint64_t layers = grid->waiting[set] & scope.layers;
        if (layers && scope.sets >> set & 1) {
            int layer = __builtin_ctzll(layers);
            grid->waiting[set] &= ~((uint64_t)1 << layer);
            return grid->lists[set][layer].first;
        }
        anywhere |= grid->waiting[set];
    }
    grid->waiting_anywhere = anywhere;
    grid->regrouped = false;
    return NO_ID;
}

void grid_remove(Grid *grid, uint32_t id)
{
    if (id >= grid->entries.count || grid->entries.items[id].level == NO_LEVEL)
        return;
    GridEntry *entry = &grid->entries.items[id];
    GridLevel *level = &grid->levels.items[entry->level];
    if (level->tree.nodes.count > 0)
        obb_tree_remove(&level->tree, entry->leaf);
    level_remove(level, grid->entries.items, id);
    entry->level = NO_LEVEL;
}

/* A box that is only just too large for a grade joins it, as each level costs every search. */
static GridLevel *find_level(const Grid *grid, const GridItem *item, SizeClass size_class)
{
    GridLevel *own = NULL;
    for (size_t i = 0; i < grid->levels.count; i++) {
        GridLevel *level = &grid->levels.items[i];
        if (level->layer_bit != (uint64_t)1 << item->group.layer ||
            level->set_bit != 1U << item->group.set || level->size_class.form != size_class.form)
            continue;
        if (level->size_class.grade == size_class.grade)
            own = level;
        else if (level->size_class.grade < size_class.grade && level_suits(level, item->bounds))
            return level;
    }
    return own;
}

static GridLevel *level_for(Grid *grid, Memory *memory, const GridItem *item)
{
    SizeClass size_class = size_class_of(item->bounds);
    GridLevel *level = find_level(grid, item, size_class);
    if (level)
        return level;
    if (!ARRAY_RESERVE(memory, &grid->levels, grid->levels.count + 1))
        return NULL;
    level = &grid->levels.items[grid->levels.count];
    *level = (GridLevel){.layer_bit = (uint64_t)1 << item->group.layer,
                         .set_bit = 1U << item->group.set,
                         .size_class = size_class};
    if (!level_init(level, memory))
        return NULL;
    grid->levels.count++;
    return level;
}

static bool add_leaf(Grid *grid, Memory *memory, ObbTree *tree, uint32_t id)
{
    grid->entries.items[id].leaf = (uint32_t)tree->leaves.count;
    ObbLeaf leaf = {grid->capsule_of(grid->context, id), id};
    return ARRAY_PUSH(memory, &tree->leaves, leaf);
}

/* A tree that many changes have outgrown is dropped. */
static void add_to_tree(Grid *grid, Memory *memory, GridLevel *level, uint32_t id)
{
    if (obb_tree_loose_count(&level->tree) > level->tangle ||
        !add_leaf(grid, memory, &level->tree, id))
        obb_tree_clear(&level->tree, memory);
}

bool grid_insert(Grid *grid, Memory *memory, uint32_t id, const GridItem *item)
{
    GridEntry *entry = &grid->entries.items[id];
    GridLevel *level;
    entry->is_box = item->is_box;
    entry->slanted = item->slanted;
    if (entry->level != NO_LEVEL && level_suits(&grid->levels.items[entry->level], item->bounds)) {
        level = &grid->levels.items[entry->level];
        level_move(level, grid->entries.items, id, item->bounds);
        if (level->tree.nodes.count > 0)
            obb_tree_remove(&level->tree, entry->leaf);
    } else {
        level = level_for(grid, memory, item);
        if (!level)
            return false;
        grid_remove(grid, id);
        entry->bounds = item->bounds;
        entry->level = (uint16_t)(level - grid->levels.items);
        level_insert(level, grid->entries.items, id);
    }
    if (level->tree.nodes.count > 0)
        add_to_tree(grid, memory, level, id);
    grid->untidy |= level->patience < 0;
    return true;
}

void grid_refit(Grid *grid, Memory *memory)
{
    for (size_t i = 0; grid->untidy && i < grid->levels.count; i++)
        level_refit(&grid->levels.items[i], grid->entries.items, memory);
    grid->untidy = false;
}

GridRegion grid_region(const Grid *grid, Scope scope)
{
    GridRegion region = {box_empty(), INFINITY, 0};
    for (size_t i = 0; i < grid->levels.count; i++) {
        const GridLevel *level = &grid->levels.items[i];
        if (level->count == 0 || !scope_has_level(scope, level))
            continue;
        double per_gap = max_of(level->per_cell.x, level->per_cell.y) * (level->tangle + 1);
        region.bounds = box_union(region.bounds, level->bounds);
        region.spacing = min_of(region.spacing, 1 / per_gap);
        region.layers |= level->layer_bit;
    }
    return region;
}

static bool build_tree(Grid *grid, Memory *memory, GridLevel *level)
{
    ObbTree *tree = &level->tree;
    tree->leaves.count = 0;
    for (size_t bucket = 0; bucket < level->buckets.count; bucket++) {
        uint32_t id = level->buckets.items[bucket];
        for (; id != NO_ID; id = grid->entries.items[id].next) {
            if (!add_leaf(grid, memory, tree, id))
                return false;
        }
    }
    if (!obb_tree_build(tree, memory))
        return false;
    for (uint32_t i = 0; i < tree->leaves.count; i++)
        grid->entries.items[tree->leaves.items[i].id].leaf = i;
    return true;
}

/* The tree is built once the searches have wasted as much as that costs. */
const ObbTree *grid_tangled_tree(Grid *grid, Memory *memory, GridLevel *level)
{
    ObbTree *tree = &level->tree;
    level->waste += tree->nodes.count > 0 ? obb_tree_loose_count(tree) / 8 : level->tangle;
    if (level->waste > (uint64_t)level->count * TREE_COST) {
        level->waste = 0;
        if (!build_tree(grid, memory, level))
            obb_tree_clear(tree, memory);
    }
    return tree->nodes.count > 0 ? tree : NULL;
}
