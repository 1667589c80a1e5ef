#include "broadphase/linear_scan.h"
#include "world/search.h"

typedef struct {
    int64_t left, top, right, bottom;
} Window;

/* Each of these appends to `out`, which has room for one more than the bodies on the shelf. */
typedef struct {
    const Card *cards;
    Body *const *bodies;
    Box area;
} Gathering;

/* Without branches: which of the bodies near a place touch it cannot be predicted. */
static bool touches(const Box *a, const Box *b)
{
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.y <= b->max.y) &
           (b->min.y <= a->max.y);
}

/* Walks several chains abreast, as one loop is predicted better than many short ones. */
static Body **gather_chains(const Gathering *gathering, uint32_t *chains, size_t count, Body **out)
{
    while (count > 0) {
        size_t unfinished = 0;
        for (size_t i = 0; i < count; i++) {
            const Card *card = &gathering->cards[chains[i]];
            *out = gathering->bodies[chains[i]];
            out += touches(&card->bounds, &gathering->area);
            chains[unfinished] = card->next;
            unfinished += card->next != NO_SLOT;
        }
        count = unfinished;
    }
    return out;
}

static Body **gather_few_cells(const Gathering *gathering, const Shelf *shelf, Window window,
                               Body **out)
{
    uint32_t chains[WINDOW_LIMIT * WINDOW_LIMIT];
    size_t count = 0;
    for (int64_t row = window.top; row <= window.bottom; row++) {
        for (int64_t column = window.left; column <= window.right; column++) {
            uint32_t first = shelf->chains.items[shelf_chain(shelf, column, row)];
            chains[count] = first;
            count += first != NO_SLOT;
        }
    }
    return gather_chains(gathering, chains, count, out);
}

/* A chain may turn up in several rows, so a body counts only in its own. */
static Body **gather_many_cells(const Gathering *gathering, const Shelf *shelf, Window window,
                                Body **out)
{
    for (int64_t row = window.top; row <= window.bottom; row++) {
        for (int64_t column = window.left; column <= window.right; column++) {
            uint32_t slot = shelf->chains.items[shelf_chain(shelf, column, row)];
            for (; slot != NO_SLOT; slot = gathering->cards[slot].next) {
                const Box *bounds = &gathering->cards[slot].bounds;
                if (touches(bounds, &gathering->area) &&
                    cell_at(shelf_place(shelf, bounds->min).y) == row)
                    *out++ = gathering->bodies[slot];
            }
        }
    }
    return out;
}

static Body **gather_all_cells(const Gathering *gathering, const Shelf *shelf, Body **out)
{
    for (size_t chain = 0; chain < shelf->chains.count; chain++) {
        uint32_t slot = shelf->chains.items[chain];
        for (; slot != NO_SLOT; slot = gathering->cards[slot].next) {
            *out = gathering->bodies[slot];
            out += touches(&gathering->cards[slot].bounds, &gathering->area);
        }
    }
    return out;
}

static Body **gather_shelf(const Gathering *gathering, const Shelf *shelf, Body **out)
{
    if (shelf->chains.count == 1)
        return gather_all_cells(gathering, shelf, out);
    Vec start = shelf_place(shelf, box_nearest(shelf->bounds, gathering->area.min));
    Vec end = shelf_place(shelf, box_nearest(shelf->bounds, gathering->area.max));
    Window window = {cell_at(start.x - shelf->overhang.x), cell_at(start.y - shelf->overhang.y),
                     cell_at(end.x), cell_at(end.y)};
    int64_t columns = window.right - window.left + 1;
    int64_t rows = window.bottom - window.top + 1;
    if (columns <= shelf->window && rows <= shelf->window)
        return gather_few_cells(gathering, shelf, window, out);
    if ((double)columns * (double)rows < (double)shelf->chains.count)
        return gather_many_cells(gathering, shelf, window, out);
    return gather_all_cells(gathering, shelf, out);
}

static void keep_those_in_mask(BodyList *list, const Mask *mask)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (mask_has(mask, list->items[i]->layer))
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

bool world_gather_in(World *world, Box area, const Mask *mask, Scope scope)
{
    if (sifting_pays(world, scope))
        return world_sift(world, area, NULL, mask, scope);
    if (!world_prepare_search(world, scope))
        return false;
    const Index *index = &world->index;
    Gathering gathering = {index->cards.items, world->bodies.items, area};
    Body **out = world->found.items;
    for (size_t i = 0; i < index->shelves.count; i++) {
        const Shelf *shelf = &index->shelves.items[i];
        if (scope_has_shelf(scope, shelf) && box_touches(shelf->bounds, area))
            out = gather_shelf(&gathering, shelf, out);
    }
    world->found.count = (size_t)(out - world->found.items);
    if (mask_beyond_lanes(mask))
        keep_those_in_mask(&world->found, mask);
    return true;
}

bool world_gather(World *world, Box area, const Mask *mask)
{
    return world_gather_in(world, area, mask, scope_of(mask));
}
