/* The pairs of shapes that meet and overlap. */
#ifndef GRAZE_WORLD_PAIRS_H
#define GRAZE_WORLD_PAIRS_H

#include "world/world.h"

enum { PAIR_LIMIT = 1 << 23 };

/* Sets pairs.total, in memory that is bounded by the number of bodies. */
bool world_count_pairs(World *world);

/* Sets pairs.total and pairs.list, in order. Also false if the total is over PAIR_LIMIT. */
bool world_list_pairs(World *world);

/* The same, but it may leave out pairs of two quiet shapes, of which a crowd has very many. */
bool world_list_loud_pairs(World *world);

/* The same, but it may leave out pairs that are not of these layers. */
bool world_list_pairs_of(World *world, LayerPair layers);

static inline bool pair_has_layers(const World *world, Pair pair, LayerPair layers)
{
    return layers_match(layers, world->layers[pair_first(pair)], world->layers[pair_second(pair)]);
}

#endif
