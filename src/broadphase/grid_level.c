#include "broadphase/grid_level.h"

#include <string.h>

enum {
    SLENDER = 16,        /* a box this many times longer than it is thick is wide or tall */
    LEAST_EXPONENT = -8, /* keeps the number of any cell within 64 bits */
    RESIZE_COST = 32,    /* patience used up by an insertion or removal; a move uses 1 */
    BUCKETS_PER_ENTRY = 2,
    CROWDED = 3,  /* a box shares its bucket with more than this many: try smaller cells */
    TANGLED = 24, /* and with more than this many slanted ones, in the smallest: use a tree */
    FEW_ENTRIES = 6,
    SPARSEST_TILES = 64, /* cells to a tile */
    BUCKETS_PER_TILE = 8,
};

/* Grades grow fourfold. They part at 10, 40, 160 and so on, away from the usual sizes of tiles. */
static double grade_limit(int grade)
{
    return ldexp(10, 2 * grade + LEAST_EXPONENT - 4);
}

SizeClass size_class_of(Box bounds)
{
    Vec size = box_size(bounds);
    int exponent;
    (void)frexp(max_of(max_of(size.x, size.y) / grade_limit(0), 0.5), &exponent);
    Form form = FORM_SQUAT;
    if (size.x > SLENDER * size.y)
        form = FORM_WIDE;
    else if (size.y > SLENDER * size.x)
        form = FORM_TALL;
    else if (looks_like_tile(bounds))
        form = FORM_TILE;
    return (SizeClass){(exponent + 1) / 2, form};
}

static void set_cell(GridLevel *level, Vec size)
{
    double least = ldexp(1, LEAST_EXPONENT);
    level->per_cell = (Vec){1 / max_of(size.x, least), 1 / max_of(size.y, least)};
}

bool level_init(GridLevel *level, Memory *memory)
{
    int grade = level->size_class.grade;
    Form form = level->size_class.form;
    double side = 1.25 * grade_limit(grade);
    level->largest =
        (Vec){form == FORM_TALL ? side / 8 : side, form == FORM_WIDE ? side / 8 : side};
    level->smallest = grade > 0 ? side / 8 : 0;
    level->bounds = box_empty();
    level->stride = 1;
    level->window = 1;
    set_cell(level, level->largest);
    return ARRAY_PUSH(memory, &level->buckets, NO_ID);
}

static double overhang_of(double end, int64_t cell)
{
    return end - (double)(cell + 1) + (fabs(end) + fabs((double)cell) + 1) * 0x1p-48;
}

/* The bucket for a box with these bounds, which the level grows to hold. */
static uint32_t make_room(GridLevel *level, Box bounds)
{
    Vec start = level_place(level, bounds.min);
    Vec end = level_place(level, bounds.max);
    int64_t column = cell_at(start.x);
    int64_t row = cell_at(start.y);
    level->overhang.x = max_of(level->overhang.x, overhang_of(end.x, column));
    level->overhang.y = max_of(level->overhang.y, overhang_of(end.y, row));
    level->bounds = box_union(level->bounds, bounds);
    return level_bucket(level, column, row);
}

static void link_entry(GridLevel *level, GridEntry *entries, uint32_t id, uint32_t bucket)
{
    uint32_t next = level->buckets.items[bucket];
    entries[id].next = next;
    entries[id].previous = NO_ID;
    entries[id].bucket = bucket;
    if (next != NO_ID)
        entries[next].previous = id;
    level->buckets.items[bucket] = id;
}

static void unlink_entry(GridLevel *level, GridEntry *entries, uint32_t id)
{
    const GridEntry *entry = &entries[id];
    if (entry->previous == NO_ID)
        level->buckets.items[entry->bucket] = entry->next;
    else
        entries[entry->previous].next = entry->next;
    if (entry->next != NO_ID)
        entries[entry->next].previous = entry->previous;
}

void level_insert(GridLevel *level, GridEntry *entries, uint32_t id)
{
    link_entry(level, entries, id, make_room(level, entries[id].bounds));
    level->count++;
    level->patience -= RESIZE_COST;
}

void level_remove(GridLevel *level, GridEntry *entries, uint32_t id)
{
    unlink_entry(level, entries, id);
    level->patience -= RESIZE_COST;
    if (--level->count == 0)
        level->bounds = box_empty();
}

void level_move(GridLevel *level, GridEntry *entries, uint32_t id, Box bounds)
{
    entries[id].bounds = bounds;
    level->patience--;
    uint32_t bucket = make_room(level, bounds);
    if (bucket == entries[id].bucket)
        return;
    unlink_entry(level, entries, id);
    link_entry(level, entries, id, bucket);
}

typedef struct {
    uint32_t first;   /* of a list, through GridEntry.next */
    Vec reach;        /* the greatest width and height */
    uint32_t slanted; /* how many are */
} Contents;

/* Takes every box out of the buckets, and measures them afresh. */
static Contents take_all(GridLevel *level, GridEntry *entries)
{
    Contents contents = {NO_ID, {0, 0}, 0};
    level->bounds = box_empty();
    for (size_t bucket = 0; bucket < level->buckets.count; bucket++) {
        for (uint32_t id = level->buckets.items[bucket]; id != NO_ID;) {
            GridEntry *entry = &entries[id];
            uint32_t next = entry->next;
            Vec size = box_size(entry->bounds);
            contents.reach =
                (Vec){max_of(contents.reach.x, size.x), max_of(contents.reach.y, size.y)};
            level->bounds = box_union(level->bounds, entry->bounds);
            contents.slanted += entry->slanted;
            entry->next = contents.first;
            contents.first = id;
            id = next;
        }
    }
    return contents;
}

/* The side of the largest square of cells in which none share a bucket. */
static int64_t widest_window(const GridLevel *level)
{
    uint64_t size = level->buckets.count;
    uint64_t apart = size;
    int64_t side = 1;
    for (; side < WINDOW_LIMIT; side++) {
        uint64_t offset = (uint64_t)side * level->stride & (size - 1);
        offset = offset < size - offset ? offset : size - offset;
        apart = offset < apart ? offset : apart;
        if (apart <= (uint64_t)side)
            break;
    }
    return side;
}

/* Rows lie end to end if they fit. If not, the golden ratio spreads them most evenly. */
static void choose_stride(GridLevel *level)
{
    Vec extent = box_size(level->bounds);
    double columns = max_of(extent.x * level->per_cell.x + 2, WINDOW_LIMIT);
    double rows = extent.y * level->per_cell.y + 1;
    double buckets = (double)level->buckets.count;
    level->stride = (uint64_t)(columns * rows <= buckets ? columns : buckets * 0.381966) | 1;
    level->window = widest_window(level);
}

/* Returns how many others a box shares its bucket with, on average. */
static double insert_all(GridLevel *level, GridEntry *entries, uint32_t list)
{
    choose_stride(level);
    level->overhang = (Vec){0, 0};
    memset(level->buckets.items, 0xff, level->buckets.count * sizeof *level->buckets.items);
    size_t used = 0;
    while (list != NO_ID) {
        uint32_t id = list;
        uint32_t bucket = make_room(level, entries[id].bounds);
        list = entries[id].next;
        used += level->buckets.items[bucket] == NO_ID;
        link_entry(level, entries, id, bucket);
    }
    return used > 0 ? (double)level->count / (double)used - 1 : 0;
}

static void choose_bucket_count(GridLevel *level, Memory *memory, double least)
{
    size_t count = 1;
    while (level->count > FEW_ENTRIES && (double)count < least)
        count *= 2;
    if (ARRAY_RESERVE(memory, &level->buckets, count))
        level->buckets.count = count;
}

/* Whether cells of the size of the largest box would hold each box whole. */
static bool fit_tiles(GridLevel *level, const GridEntry *entries, Contents contents)
{
    set_cell(level, contents.reach);
    /* A little early, so that no rounding puts a tile in the cell before its own. */
    level->origin = vec_sub(level->bounds.min, vec_scale(contents.reach, TILE_OVERHANG / 4));
    level->overhang = (Vec){0, 0};
    for (uint32_t id = contents.first; id != NO_ID; id = entries[id].next) {
        make_room(level, entries[id].bounds);
        if (!level_holds_tiles(level))
            return false;
    }
    return true;
}

/* Cells start at the spacing that the boxes would have if they were spread evenly, and shrink
 * towards the boxes' own size for as long as they prove crowded. */
static void fit_scattered(GridLevel *level, GridEntry *entries, Contents contents)
{
    Vec extent = box_size(level->bounds);
    double spacing =
        max_of(sqrt(extent.x * extent.y / level->count), max_of(extent.x, extent.y) / level->count);
    double least = max_of(min_of(contents.reach.x, contents.reach.y), ldexp(1, LEAST_EXPONENT));
    level->origin = (Vec){0, 0};
    for (;;) {
        set_cell(level,
                 (Vec){max_of(contents.reach.x, spacing), max_of(contents.reach.y, spacing)});
        double crowding = insert_all(level, entries, contents.first);
        if (crowding <= CROWDED || level->count <= FEW_ENTRIES || spacing <= least) {
            bool tangled = crowding * contents.slanted > (double)TANGLED * level->count;
            level->tangle = tangled ? (uint32_t)crowding : 0;
            return;
        }
        spacing /= sqrt(crowding + 1);
        contents = take_all(level, entries);
    }
}

void level_refit(GridLevel *level, GridEntry *entries, Memory *memory)
{
    if (level->patience >= 0)
        return;
    level->patience = (int64_t)level->count * RESIZE_COST / 2 + (int64_t)FEW_ENTRIES * RESIZE_COST;
    if (level->count == 0)
        return;
    Contents contents = take_all(level, entries);
    level->tangle = 0;
    bool tiles = fit_tiles(level, entries, contents);
    Vec end = level_place(level, level->bounds.max);
    double cells = (end.x + 3) * (end.y + 1);
    if (tiles && cells <= (double)level->count * SPARSEST_TILES) {
        choose_bucket_count(level, memory, min_of(cells, (double)level->count * BUCKETS_PER_TILE));
        insert_all(level, entries, contents.first);
    } else {
        choose_bucket_count(level, memory, (double)level->count * BUCKETS_PER_ENTRY);
        fit_scattered(level, entries, contents);
    }
    if (level->tangle == 0)
        obb_tree_clear(&level->tree, memory);
}
