/* A grid of bodies of like size. A body lies in the one cell that holds the least corner of its
 * bounds, and may hang over into others. The endless plane is wrapped on to a table of chains. */
#ifndef GRAZE_BROADPHASE_GRID_LEVEL_H
#define GRAZE_BROADPHASE_GRID_LEVEL_H

#include "geom/vec.h"
#include "world/slots.h"

enum { NO_SHELF = UINT16_MAX, WINDOW_LIMIT = 8 };

/* Bodies that hang over by less than this part of a cell are tiles, each in a cell of its own. */
#define TILE_OVERHANG 0x1p-14

typedef enum { FORM_SQUAT, FORM_WIDE, FORM_TALL, FORM_TILE } Form;

/* Bodies of one class may share a shelf. Each grade is four times the size of the last. */
typedef struct {
    int grade;
    Form form;
} SizeClass;

/* The index's record of one body. */
typedef struct {
    Box bounds;
    bool is_rect; /* so the bounds are the shape */
    uint16_t shelf;
    uint32_t next, previous;
    uint32_t chain;
    uint32_t next_waiting;
} Card;

typedef struct {
    uint64_t lane_bit;
    bool sensors;
    uint32_t count;
    Box bounds; /* holds every body, and may be larger */
    Vec origin, per_cell;
    Vec overhang; /* in cells: every body ends less than this far beyond its own */
    uint64_t stride;
    int64_t window;         /* no two cells in a square of this side share a chain */
    ARRAY(uint32_t) chains; /* a power of two of them */
    SizeClass size_class;
    Vec largest;      /* the size of the largest body that may stay */
    double smallest;  /* and the longer side of the smallest */
    int64_t patience; /* changes to go until the cells are chosen anew */
} Shelf;

/* A point measured in cells. It is rounded, but keeps the order of points. */
static inline Vec shelf_place(const Shelf *shelf, Vec point)
{
    return (Vec){(point.x - shelf->origin.x) * shelf->per_cell.x,
                 (point.y - shelf->origin.y) * shelf->per_cell.y};
}

static inline int64_t cell_at(double place)
{
    int64_t whole = (int64_t)place;
    return whole - (place < (double)whole);
}

/* Cells of one row or one column share no chain, unless there are more of them than chains. */
static inline uint32_t shelf_chain(const Shelf *shelf, int64_t column, int64_t row)
{
    return (uint32_t)(((uint64_t)row * shelf->stride + (uint64_t)column) &
                      (shelf->chains.count - 1));
}

static inline bool shelf_holds_tiles(const Shelf *shelf)
{
    return max_of(shelf->overhang.x, shelf->overhang.y) < TILE_OVERHANG;
}

SizeClass size_class_of(Box bounds);

/* A square at a multiple of its side. These are kept apart, so that rays can march among them. */
static inline bool looks_like_tile(Box bounds)
{
    Vec size = box_size(bounds);
    if (size.x != size.y || size.x < 0x1p-4)
        return false;
    Vec place = {bounds.min.x / size.x, bounds.min.y / size.y};
    return place.x == (double)(int64_t)place.x && place.y == (double)(int64_t)place.y;
}

/* Whether a body may stay. This is looser than the size class, so that none flits to and fro. */
static inline bool shelf_suits(const Shelf *shelf, Box bounds)
{
    Vec size = box_size(bounds);
    return size.x <= shelf->largest.x && size.y <= shelf->largest.y &&
           max_of(size.x, size.y) >= shelf->smallest &&
           (shelf->size_class.form != FORM_TILE || looks_like_tile(bounds));
}

/* For a shelf that is zero but for its lane_bit, sensors and size_class. */
bool shelf_init(Shelf *shelf, Memory *memory);

/* The card must hold the body's bounds. */
void shelf_insert(Shelf *shelf, Card *cards, uint32_t slot);
void shelf_remove(Shelf *shelf, Card *cards, uint32_t slot);
void shelf_move(Shelf *shelf, Card *cards, uint32_t slot, Box bounds);

/* Fits the cells to the bodies, if enough has changed. Without memory it only stays slower. */
void shelf_tidy(Shelf *shelf, Card *cards, Memory *memory);

#endif
