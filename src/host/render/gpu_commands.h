/* Commands as quads. Every shape samples one bitmap of discs, so that they all share a batch. */
#ifndef GRAZE_HOST_RENDER_GPU_COMMANDS_H
#define GRAZE_HOST_RENDER_GPU_COMMANDS_H

#include "host/render/renderer.h"

/* Renders the bitmap of discs. False when memory is short. */
bool gpu_prepare_shapes(void);

void gpu_fill(Renderer *renderer, Area area, Pixel color);
void gpu_disc(Renderer *renderer, const DiscCommand *disc);
void gpu_round(Renderer *renderer, const RoundCommand *round);
void gpu_radial(Renderer *renderer, const RadialCommand *radial);
void gpu_sprite(Renderer *renderer, const SpriteCommand *sprite, Bitmap *bitmap, Area area);
void gpu_composite(Renderer *renderer, Bitmap *surface, Area area);

#endif
