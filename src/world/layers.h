/* Layers are numbers here; the binding gives them names. There may be any number of them. */
#ifndef GRAZE_WORLD_LAYERS_H
#define GRAZE_WORLD_LAYERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LAYER_DEFAULT = 0, LAYER_LANES = 64, SHARED_LANE = LAYER_LANES - 1 };

/* A set of layers that never changes. Wherever one is asked for, NULL means every layer. */
typedef struct {
    uint64_t lanes; /* a bit for the lane of each layer */
    uint32_t count;
    uint32_t layers[];
} Mask;

/* The first layers have a lane each, and the rest share the last. */
static inline unsigned layer_lane(uint32_t layer)
{
    return layer < SHARED_LANE ? layer : SHARED_LANE;
}

static inline uint64_t lane_bit(unsigned lane)
{
    return (uint64_t)1 << lane;
}

static inline uint64_t mask_lanes(const Mask *mask)
{
    return mask ? mask->lanes : UINT64_MAX;
}

/* NULL if its lanes say all that the mask does. */
static inline const Mask *mask_beyond_lanes(const Mask *mask)
{
    return mask_lanes(mask) & lane_bit(SHARED_LANE) ? mask : NULL;
}

static inline bool mask_has(const Mask *mask, uint32_t layer)
{
    if (!mask)
        return true;
    if (layer < SHARED_LANE)
        return mask->lanes & lane_bit(layer);
    for (uint32_t i = 0; i < mask->count; i++) {
        if (mask->layers[i] == layer)
            return true;
    }
    return false;
}

/* For building a mask, in storage with room for one more layer. */
static inline void mask_append(Mask *mask, uint32_t layer)
{
    mask->lanes |= lane_bit(layer_lane(layer));
    mask->layers[mask->count++] = layer;
}

#endif
