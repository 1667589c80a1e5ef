/* A grid of bodies of like size. A body lies in the one cell that holds the least corner of its
 * bounds, so a search looks back by `reach`. The endless plane is wrapped on to a table of chains.
 */
#ifndef GRAZE_WORLD_SHELF_H
#define GRAZE_WORLD_SHELF_H

#include "geom/vec.h"
#include "world/memory.h"

#include <stdint.h>

#define NO_SLOT UINT32_MAX

enum { NO_SHELF = UINT16_MAX };

/* The index's record of one body. */
typedef struct {
    Box bounds;
    uint32_t next;
    uint32_t previous; /* a slot; for the first of a chain, the chain's number */
    uint32_t next_waiting;
    uint16_t shelf;
    bool first;
} Card;

typedef struct {
    uint64_t lane_bit;
    Box bounds;   /* holds every body, and may be larger */
    Vec reach;    /* no body is wider or taller */
    Vec cell;     /* powers of two */
    Vec per_cell; /* 1 / cell */
    uint64_t stride;
    ARRAY(uint32_t) chains; /* a power of two of them */
    uint32_t count;
    int size_class;
    int64_t patience; /* changes to go until the cells are chosen anew */
} Shelf;

static inline int64_t cell_at(double coordinate, double per_cell)
{
    double scaled = coordinate * per_cell;
    int64_t whole = (int64_t)scaled;
    return whole - (scaled < (double)whole);
}

/* Cells of one row or one column share no chain, unless there are more of them than chains. */
static inline uint32_t shelf_chain(const Shelf *shelf, int64_t column, int64_t row)
{
    return (uint32_t)(((uint64_t)row * shelf->stride + (uint64_t)column) &
                      (shelf->chains.count - 1));
}

/* Bodies with the same number may share a shelf. */
int shelf_size_class(Box bounds);

bool shelf_init(Shelf *shelf, Memory *memory, uint64_t lane_bit, int size_class);

/* The card must hold the body's bounds. */
void shelf_insert(Shelf *shelf, Card *cards, uint32_t slot);
void shelf_remove(Shelf *shelf, Card *cards, uint32_t slot);
void shelf_move(Shelf *shelf, Card *cards, uint32_t slot, Box bounds);

/* Fits the cells to the bodies, if enough has changed. Without memory it only stays slower. */
void shelf_tidy(Shelf *shelf, Card *cards, Memory *memory);

#endif
