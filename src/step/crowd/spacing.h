/* How discs make room for each other. Each gives up some of its wish, by how hard it presses on
 * those ahead; then the moves are changed, pair by pair, so that they part the discs. */
#ifndef GRAZE_STEP_CROWD_SPACING_H
#define GRAZE_STEP_CROWD_SPACING_H

#include "step/crowd/discs.h"

/* The stages follow each other down the grid, a band apart, so few pairs are ever in hand. */
enum { SPACING_PASSES = 3, SPACING_BANDS = SPACING_PASSES + 1 };

typedef struct {
    DiscPairs pairs;
    ARRAY(f32x4) contacts;
} Band;

typedef struct {
    Band bands[SPACING_BANDS], rest;
} Spacing;

/* Either function may be NULL. */
typedef struct {
    void *context;
    const Vec *large_centers;
    bool (*meet)(void *context, uint32_t a, uint32_t b);
    /* Told of a run of discs that have yielded, and may add to their moves. */
    void (*yielded)(void *context, uint32_t first, uint32_t end);
} SpacingHooks;

void spacing_clear(Spacing *spacing, Memory *memory);

/* Turns the wishes into moves. False if memory ran out. */
bool spacing_solve(Spacing *spacing, Discs *discs, Memory *memory, const SpacingHooks *hooks);

#endif
