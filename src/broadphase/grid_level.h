/* A grid of boxes of like size. A box lies in the one cell that holds the least corner of its
 * bounds, and may hang over into others. The endless plane is wrapped on to a table of buckets. */
#ifndef GRAZE_BROADPHASE_GRID_LEVEL_H
#define GRAZE_BROADPHASE_GRID_LEVEL_H

#include "broadphase/obb_tree.h"

enum { NO_LEVEL = UINT16_MAX, WINDOW_LIMIT = 8 };

/* Boxes that hang over by less than this part of a cell are tiles, each in a cell of its own. */
#define TILE_OVERHANG 0x1p-14

typedef enum { FORM_SQUAT, FORM_WIDE, FORM_TALL, FORM_TILE } Form;

/* Boxes of one class may share a level. Each grade is four times the size of the last. */
typedef struct {
    int grade;
    Form form;
} SizeClass;

/* The grid's record of one box. */
typedef struct {
    Box bounds;
    bool is_box, slanted; /* see GridItem */
    uint16_t level;
    uint32_t next, previous;
    uint32_t bucket;
    uint32_t next_waiting;
    uint32_t leaf; /* its place in the level's tree, if that has one */
} GridEntry;

typedef struct {
    uint64_t layer_bit;
    unsigned set_bit;
    uint32_t count;
    /* Long slanted shapes side by side have bounds that no cells can part. Then this is about how
     * many share a bucket; otherwise it is 0. */
    uint32_t tangle;
    Box bounds; /* holds every box, and may be larger */
    Vec origin, per_cell;
    Vec overhang; /* in cells: every box ends less than this far beyond its own */
    uint64_t stride;
    int64_t window;          /* no two cells in a square of this side share a bucket */
    ARRAY(uint32_t) buckets; /* a power of two of them */
    SizeClass size_class;
    Vec largest;      /* the size of the largest box that may stay */
    double smallest;  /* and the longer side of the smallest */
    int64_t patience; /* changes to go until the cells are chosen anew */
    ObbTree tree;     /* of a tangled level; without nodes until it is built */
    uint64_t waste;   /* tests that a new tree would have spared */
} GridLevel;

static inline bool scope_has_level(Scope scope, const GridLevel *level)
{
    return (scope.layers & level->layer_bit) && (scope.sets & level->set_bit);
}

/* A point measured in cells. It is rounded, but keeps the order of points. */
static inline Vec level_place(const GridLevel *level, Vec point)
{
    return (Vec){(point.x - level->origin.x) * level->per_cell.x,
                 (point.y - level->origin.y) * level->per_cell.y};
}

static inline int64_t cell_at(double place)
{
    int64_t whole = (int64_t)place;
    return whole - (place < (double)whole);
}

/* Cells of one row or one column share no bucket, unless there are more of them than buckets. */
static inline uint32_t level_bucket(const GridLevel *level, int64_t column, int64_t row)
{
    return (uint32_t)(((uint64_t)row * level->stride + (uint64_t)column) &
                      (level->buckets.count - 1));
}

static inline bool level_holds_tiles(const GridLevel *level)
{
    return max_of(level->overhang.x, level->overhang.y) < TILE_OVERHANG;
}

SizeClass size_class_of(Box bounds);

/* A square at a multiple of its side. These are kept apart, so that rays can step from cell to
 * cell. */
static inline bool looks_like_tile(Box bounds)
{
    Vec size = box_size(bounds);
    if (size.x != size.y || size.x < 0x1p-4)
        return false;
    Vec place = {bounds.min.x / size.x, bounds.min.y / size.y};
    return place.x == (double)(int64_t)place.x && place.y == (double)(int64_t)place.y;
}

/* Whether a box may stay. This is looser than the size class, so that none flits to and fro. */
static inline bool level_suits(const GridLevel *level, Box bounds)
{
    Vec size = box_size(bounds);
    return size.x <= level->largest.x && size.y <= level->largest.y &&
           max_of(size.x, size.y) >= level->smallest &&
           (level->size_class.form != FORM_TILE || looks_like_tile(bounds));
}

/* For a level that is zero but for its layer_bit, set_bit and size_class. */
bool level_init(GridLevel *level, Memory *memory);

/* The entry must hold the box's bounds. */
void level_insert(GridLevel *level, GridEntry *entries, uint32_t id);
void level_remove(GridLevel *level, GridEntry *entries, uint32_t id);
void level_move(GridLevel *level, GridEntry *entries, uint32_t id, Box bounds);

/* Fits the cells to the boxes, if enough has changed. Without memory it only stays slower. */
void level_refit(GridLevel *level, GridEntry *entries, Memory *memory);

#endif
