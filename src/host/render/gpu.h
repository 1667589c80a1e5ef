/* The renderer that batches triangles for a graphics card, through SDL's renderer. */
#ifndef GRAZE_HOST_RENDER_GPU_H
#define GRAZE_HOST_RENDER_GPU_H

#include <SDL.h>

#include "host/render/renderer.h"

/* False if the window can have no accelerated renderer. */
bool gpu_open(SDL_Window *window);
void gpu_close(void);

/* Starts a black frame. */
Renderer *gpu_begin(void);

/* Shows the frame. False if the card refused any of it, such as too large a bitmap. */
bool gpu_end(void);

/* For the renderer's own files. */

typedef struct {
    Vec at;
    Vec texel; /* in the bitmap's pixels */
    Pixel color;
} Vertex;

/* The corners go round the quad. */
void gpu_quad(Bitmap *bitmap, bool nearest, const Vertex corners[4]);

void gpu_fill(Renderer *renderer, Area area, Pixel color);
void gpu_disc(Renderer *renderer, const DiscCommand *disc);
void gpu_round(Renderer *renderer, const RoundCommand *round);
void gpu_sprite(Renderer *renderer, const SpriteCommand *sprite, Bitmap *bitmap, Area area);

/* Renders the bitmap of discs that the three above use. False when memory is short. */
bool gpu_prepare_shapes(void);

#endif
