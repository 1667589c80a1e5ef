/* The index behind every search. Boxes of one group and like size share a level, which is a grid
 * that suits them. A box that has moved waits until a search asks for its group. */
#ifndef GRAZE_BROADPHASE_GRID_H
#define GRAZE_BROADPHASE_GRID_H

#include "broadphase/grid_level.h"

/* Ids that wait to be inserted, linked through their entries. */
typedef struct {
    uint32_t first;
    uint32_t moving; /* how many were said to be moving when they joined */
} WaitingList;

/* Asked only of a level that is tangled. It must not change or search the grid. */
typedef BoundingCapsule (*CapsuleSource)(void *context, uint32_t id);

typedef struct {
    ARRAY(GridEntry) entries; /* by id */
    ARRAY(GridLevel) levels;
    uint64_t waiting[BROADPHASE_SETS]; /* for each set, the layers in which ids wait */
    uint64_t waiting_anywhere;
    bool regrouped; /* an id may have changed its group as it waited */
    bool untidy;    /* a level may want its cells chosen anew */
    IdList candidates;
    CapsuleSource capsule_of; /* the caller sets these two before it inserts a box */
    void *context;
    WaitingList lists[BROADPHASE_SETS][BROADPHASE_LAYERS]; /* valid only where ids wait */
} Grid;

/* What the grid needs to know of a box. */
typedef struct {
    Box bounds;
    Group group;
    bool is_box;  /* the bounds are the shape */
    bool slanted; /* the shape fills little of its bounds */
} GridItem;

void grid_clear(Grid *grid, Memory *memory);

/* Gives an entry to each id below `count`. */
bool grid_extend(Grid *grid, Memory *memory, size_t count);

/* Makes an id wait. It must have an entry, and not be waiting already. */
static inline void grid_defer(Grid *grid, uint32_t id, Group group, bool moving)
{
    uint64_t bit = (uint64_t)1 << group.layer;
    WaitingList *list = &grid->lists[group.set][group.layer];
    if (!(grid->waiting[group.set] & bit))
        *list = (WaitingList){NO_ID, 0};
    grid->entries.items[id].next_waiting = list->first;
    list->first = id;
    list->moving += moving;
    grid->waiting[group.set] |= bit;
    grid->waiting_anywhere |= bit;
}

/* May be true although nothing waits in the scope's sets. */
static inline bool grid_is_behind(const Grid *grid, size_t id_count, Scope scope)
{
    return ((grid->waiting_anywhere & scope.layers) | (id_count - grid->entries.count) |
            grid->regrouped) != 0;
}

/* How many of those that wait in the scope were moving. */
size_t grid_moving_backlog(const Grid *grid, Scope scope);

/* Takes a list of ids that must be inserted before a search of the scope. Returns its first, or
 * NO_ID if there is none left. The others follow by grid_next_waiting. */
uint32_t grid_take_waiting(Grid *grid, Scope scope);

static inline uint32_t grid_next_waiting(const Grid *grid, uint32_t id)
{
    return grid->entries.items[id].next_waiting;
}

/* Inserts or moves a box. After a batch of these, call grid_refit. */
bool grid_insert(Grid *grid, Memory *memory, uint32_t id, const GridItem *item);
void grid_refit(Grid *grid, Memory *memory);

/* Takes out a box, if it is there. One that is to change its group must be taken out first. */
void grid_remove(Grid *grid, uint32_t id);

typedef struct {
    Box bounds;
    double spacing; /* about the least gap between boxes; infinite if there are none */
    uint64_t layers;
} GridRegion;

/* Where the boxes of a scope lie. */
GridRegion grid_region(const Grid *grid, Scope scope);

/* For the searches: the level's tree, if it is tangled and has been searched often enough. */
const ObbTree *grid_tangled_tree(Grid *grid, Memory *memory, GridLevel *level);

static inline const ObbTree *grid_tree_for(Grid *grid, Memory *memory, Scope scope,
                                           GridLevel *level)
{
    bool wanted = __builtin_expect(level->tangle > 0, 0) && !(scope.sets & SCOPE_BY_BOUNDS);
    return wanted ? grid_tangled_tree(grid, memory, level) : NULL;
}

#endif
