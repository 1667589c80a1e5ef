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

#endif
