/* Sprites on the processor, by the cheapest of three ways: copied, stretched or warped. */
#ifndef GRAZE_HOST_RENDER_SOFTWARE_SPRITE_H
#define GRAZE_HOST_RENDER_SOFTWARE_SPRITE_H

#include "host/render/software_target.h"

void software_sprite(Renderer *renderer, const SpriteCommand *sprite, Bitmap *bitmap, Area area);

#endif
