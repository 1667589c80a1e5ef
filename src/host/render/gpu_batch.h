/* Gathers quads into few calls of SDL's renderer, and keeps the card's copies of bitmaps. */
#ifndef GRAZE_HOST_RENDER_GPU_BATCH_H
#define GRAZE_HOST_RENDER_GPU_BATCH_H

#include <SDL.h>

#include "host/render/renderer.h"

/* Quads are drawn with this renderer's clip and blend. */
void gpu_batch_open(SDL_Renderer *sdl, Renderer *renderer);
void gpu_batch_close(void);

/* False if the card has refused anything since the last call. */
bool gpu_batch_end_frame(void);

typedef struct {
    Vec at;
    Vec texel; /* in the bitmap's pixels */
    Pixel color;
} Vertex;

/* The corners go round the quad. */
void gpu_quad(Bitmap *bitmap, bool nearest, const Vertex corners[4]);

void gpu_flush(Renderer *renderer);
void gpu_set_target(Renderer *renderer, Bitmap *surface);

#endif
