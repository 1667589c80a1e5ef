/* Discs in the order of a grid's cells, and the pairs among them. The cells are numbered row by
 * row, and the numbers wrap round, so that far-flung discs cost no memory. Discs that are too large
 * for a cell come last. */
#ifndef GRAZE_STEP_CROWD_DISCS_H
#define GRAZE_STEP_CROWD_DISCS_H

#include "base/f32x4.h"
#include "base/memory.h"
#include "geom/vec.h"

/* Discs are near when they are within this many times the sum of their radii. */
#define NEAR_DISCS 1.25F

/* A cell is 2^CELL_BITS units wide. */
enum { CELL_BITS = 13 };

/* In units, and wrapped round: only a difference means anything. */
typedef struct {
    uint32_t x, y;
} Place;

/* The parts of a disc. Its move is first the one that it wishes for, and then the one it makes. */
enum { MOVE_X, MOVE_Y, RADIUS, LIGHTNESS };

/* On those ahead of it: now, and if it had some of its wish. */
typedef struct {
    float now, later;
} Pressure;

/* By disc. The arrays have SPARE_DISCS more, of no size, which vectors may read and write. */
typedef struct {
    ARRAY(Place) places;
    ARRAY(f32x4) values;
    ARRAY(Pressure) pressures;
    ARRAY(uint32_t) bins;    /* while they are sorted, by number; then each one's cell */
    ARRAY(uint32_t) numbers; /* the caller's */
    ARRAY(uint32_t) starts;  /* by cell: its first disc */
    uint32_t count, usual_count;
    Vec origin;
    double scale;        /* units to a pixel */
    float unit;          /* its inverse */
    float usual_radius;  /* the greatest that is not large */
    uint32_t row, cells; /* how many in a row, and in all: a power of two */
    bool wraps;          /* places do, so two that seem near may be far apart */
} Discs;

enum { SPARE_DISCS = 8 };

/* Both arrays have room for SPARE_DISCS more than the count. */
typedef struct {
    ARRAY(uint32_t) a, b;
    size_t count;
} DiscPairs;

void discs_clear(Discs *discs, Memory *memory);

/* To sort discs whose centres lie in `bounds`: call this, discs_bin for each, discs_sort, and
 * then discs_set for each rank. */
bool discs_begin(Discs *discs, Memory *memory, size_t count, Box bounds, float usual_radius,
                 float greatest_radius);

static inline uint32_t discs_cell(const Discs *discs, Vec point, Place *place)
{
    int64_t x = (int64_t)((point.x - discs->origin.x) * discs->scale);
    int64_t y = (int64_t)((point.y - discs->origin.y) * discs->scale);
    *place = (Place){(uint32_t)x, (uint32_t)y};
    return ((uint32_t)(y >> CELL_BITS) * discs->row + (uint32_t)(x >> CELL_BITS)) &
           (discs->cells - 1);
}

static inline void discs_bin(const Discs *discs, uint32_t number, Vec center, float radius)
{
    Place place;
    discs->bins.items[number] =
        radius > discs->usual_radius ? discs->cells : discs_cell(discs, center, &place);
}

void discs_sort(Discs *discs);

static inline void discs_set(const Discs *discs, uint32_t rank, Vec center, f32x4 values)
{
    Place place;
    discs->bins.items[rank] = discs_cell(discs, center, &place);
    discs->places.items[rank] = place;
    discs->values.items[rank] = values;
}

/* From b to a. */
static inline Vec discs_between(const Discs *discs, uint32_t a, uint32_t b)
{
    Place from = discs->places.items[b], to = discs->places.items[a];
    return vec_scale((Vec){(int32_t)(to.x - from.x), (int32_t)(to.y - from.y)}, discs->unit);
}

/* Visits runs of discs, which hold all the usual ones that have their centres in `area`. */
typedef bool (*RunVisitor)(void *context, uint32_t first, uint32_t end);
bool discs_search(const Discs *discs, Box area, RunVisitor visit, void *context);

/* These list pairs that are near, in an order that depends on the discs alone.
 * False if memory ran out. */

/* Those of the usual discs from `first` up to `end` with later ones, up to a row and a cell on. */
bool discs_pair_onward(const Discs *discs, Memory *memory, uint32_t first, uint32_t end,
                       DiscPairs *out);

/* All the others: where the cells wrap round, and of the large discs, whose centres are given. */
bool discs_pair_rest(const Discs *discs, Memory *memory, const Vec *large_centers, DiscPairs *out);

#endif
