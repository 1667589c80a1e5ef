/* The painter that batches triangles for a graphics card, through SDL's renderer. */
#ifndef GRAZE_HOST_RENDER_GPU_H
#define GRAZE_HOST_RENDER_GPU_H

#include <SDL.h>

#include "host/render/renderer.h"

/* False if the window can have no accelerated renderer. */
bool gpu_open(SDL_Window *window);
void gpu_close(void);

/* Starts a black frame. */
Painter *gpu_begin(void);

/* Shows the frame. False if the card refused any of it, such as too large a picture. */
bool gpu_end(void);

/* For the painter's own files. */

typedef struct {
    Vec at;
    Vec texel; /* in the picture's pixels */
    Pixel color;
} Corner;

/* The corners go round the quad. */
void gpu_quad(Picture *picture, bool nearest, const Corner corners[4]);

void gpu_fill(Painter *painter, Area area, Pixel color);
void gpu_disc(Painter *painter, const DiscMark *disc);
void gpu_round(Painter *painter, const RoundMark *round);
void gpu_sprite(Painter *painter, const SpriteMark *sprite, Picture *picture, Area area);

/* Paints the picture of discs that the three above use. False when memory is short. */
bool gpu_prepare_shapes(void);

#endif
