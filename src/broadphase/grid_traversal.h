/* Searches one level along a line, one strip of cells after another. */
#ifndef GRAZE_BROADPHASE_GRID_TRAVERSAL_H
#define GRAZE_BROADPHASE_GRID_TRAVERSAL_H

#include "broadphase/grid.h"

/* `tree` is that of grid_tree_for. */
void traverse_level(Traversal *traversal, const GridEntry *entries, const GridLevel *level,
                    const ObbTree *tree);

#endif
