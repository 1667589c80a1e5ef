/* How discs make room for each other. It knows nothing of a world. */
#ifndef GRAZE_STEP_CROWD_SPACING_H
#define GRAZE_STEP_CROWD_SPACING_H

#include "base/memory.h"
#include "geom/vec.h"

#include <stdint.h>

typedef struct {
    Vec center;
    float move_x, move_y; /* the move that it wishes for; afterwards, the one that it makes */
    float radius;
    float lightness;                /* the inverse of its mass */
    float pressure, later_pressure; /* on those ahead of it: now, and if it had its wish */
    uint32_t number;                /* the caller's */
} Disc;

typedef struct {
    uint32_t a, b;
} DiscPair;

typedef struct {
    float normal_x, normal_y; /* out of b */
    float depth;
} DiscContact;

/* Discs of the usual size lie in the order of their cells, and the large ones after them. The cells
 * are numbered row by row, and the numbers wrap round, so that far-flung discs cost no memory. */
typedef struct {
    ARRAY(Disc) discs;
    ARRAY(uint32_t) starts; /* of each cell's discs */
    ARRAY(DiscPair) pairs;
    ARRAY(DiscContact) contacts;
    Vec origin;
    double cell, scale;  /* the side of a cell, and its inverse */
    double usual_radius; /* the greatest that is not large */
    uint32_t row, mask;  /* cells in a row; cells in all, less 1 */
    uint32_t usual_count;
} Spacing;

void spacing_clear(Spacing *spacing, Memory *memory);

/* disc_grid.c */

/* Begins to sort `count` discs, whose centres lie in `bounds`. Then give each to spacing_count,
 * call spacing_allot, and put each in its spacing_place. False if memory ran out. */
bool spacing_begin(Spacing *spacing, Memory *memory, size_t count, Box bounds, double usual_radius);

static inline uint32_t spacing_cell(const Spacing *spacing, Vec point)
{
    Vec at = vec_scale(vec_sub(point, spacing->origin), spacing->scale);
    return ((uint32_t)(int64_t)at.y * spacing->row + (uint32_t)(int64_t)at.x) & spacing->mask;
}

/* Returns its bin. */
static inline uint32_t spacing_count(Spacing *spacing, Vec center, double radius)
{
    uint32_t bin =
        radius > spacing->usual_radius ? spacing->mask + 1 : spacing_cell(spacing, center);
    spacing->starts.items[bin + 2]++;
    return bin;
}

void spacing_allot(Spacing *spacing);

static inline Disc *spacing_place(Spacing *spacing, uint32_t bin)
{
    return &spacing->discs.items[spacing->starts.items[bin + 1]++];
}

/* Visits runs of discs, which hold all the usual ones that have their centres in `area`. */
typedef bool (*RunVisitor)(void *context, uint32_t first, uint32_t end);
bool spacing_search(const Spacing *spacing, Box area, RunVisitor visit, void *context);

/* Lists the pairs that are near enough to meet. */
bool spacing_find_pairs(Spacing *spacing, Memory *memory);

/* Discs are near when they are within this many times the sum of their radii. */
#define NEAR_DISCS 1.25

/* A disc is compared with no more than this many in one run of cells. */
enum { MOST_NEIGHBOURS = 48 };

/* spacing.c */

/* Cuts each wish down by how hard the disc already presses on those ahead of it. */
bool spacing_yield(Spacing *spacing, Memory *memory);

/* Changes the moves so that they part the discs that would overlap. */
void spacing_relax(Spacing *spacing);

#endif
