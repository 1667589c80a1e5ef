/* The pairs that touch among a list of boxes of any sizes. */
#ifndef GRAZE_BROADPHASE_BOX_PAIRS_H
#define GRAZE_BROADPHASE_BOX_PAIRS_H

#include "broadphase/scope.h"

/* Takes some pairs, as places in the list, and may overwrite them. False stops the search. */
typedef bool (*PairVisitor)(void *context, const Pair *pairs, size_t count);

/* Visits each pair once, in no promised order. It keeps no memory. False if that ran out. */
bool box_pairs(Memory *memory, const Box *boxes, size_t count, PairVisitor visit, void *context);

#endif
