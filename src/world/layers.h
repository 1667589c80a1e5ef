/* Layers are numbers here; the binding gives them names. There may be any number of them. */
#ifndef GRAZE_WORLD_LAYERS_H
#define GRAZE_WORLD_LAYERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LAYER_DEFAULT = 0, LAYER_BITS = 64, SHARED_BIT = LAYER_BITS - 1 };

/* A set of layers that never changes. Wherever one is asked for, NULL means every layer. */
typedef struct {
    uint64_t bits; /* those of its layers */
    uint32_t count;
    uint32_t layers[];
} Mask;

/* The first layers have a bit each, and the rest share the last. */
static inline unsigned layer_bit_number(uint32_t layer)
{
    return layer < SHARED_BIT ? layer : SHARED_BIT;
}

static inline uint64_t layer_bit(uint32_t layer)
{
    return (uint64_t)1 << layer_bit_number(layer);
}

static inline uint64_t mask_bits(const Mask *mask)
{
    return mask ? mask->bits : UINT64_MAX;
}

/* NULL if its bits say all that the mask does. */
static inline const Mask *mask_beyond_bits(const Mask *mask)
{
    return mask_bits(mask) & layer_bit(SHARED_BIT) ? mask : NULL;
}

static inline bool mask_has(const Mask *mask, uint32_t layer)
{
    if (!mask)
        return true;
    if (layer < SHARED_BIT)
        return mask->bits & layer_bit(layer);
    for (uint32_t i = 0; i < mask->count; i++) {
        if (mask->layers[i] == layer)
            return true;
    }
    return false;
}

#define ANY_LAYER UINT32_MAX

/* Stands for the pairs with one shape on each of these layers. Either may be ANY_LAYER. */
typedef struct {
    uint32_t a, b;
} LayerPair;

#define ANY_LAYERS ((LayerPair){ANY_LAYER, ANY_LAYER})

static inline bool layers_are_any(LayerPair layers)
{
    return layers.a == ANY_LAYER && layers.b == ANY_LAYER;
}

static inline bool layers_match_in_order(LayerPair layers, uint32_t a, uint32_t b)
{
    return (layers.a == ANY_LAYER || layers.a == a) && (layers.b == ANY_LAYER || layers.b == b);
}

static inline bool layers_match(LayerPair layers, uint32_t a, uint32_t b)
{
    return layers_match_in_order(layers, a, b) || layers_match_in_order(layers, b, a);
}

/* For building a mask, in storage with room for one more layer. */
static inline void mask_append(Mask *mask, uint32_t layer)
{
    mask->bits |= layer_bit(layer);
    mask->layers[mask->count++] = layer;
}

#endif
