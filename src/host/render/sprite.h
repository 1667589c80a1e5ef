/* Chooses how a sprite is sampled. */
#ifndef GRAZE_HOST_RENDER_SPRITE_H
#define GRAZE_HOST_RENDER_SPRITE_H

#include "host/render/renderer.h"

/* The sprite is in the target's pixels, and its source lies inside the bitmap. */
void render_sprite(Renderer *renderer, SpriteCommand sprite, Bitmap *bitmap);

static inline SpriteCommand fit_sprite(Fit fit, SpriteCommand sprite)
{
    sprite.corner = fit_point(fit, sprite.corner);
    sprite.across = fit_point(fit, sprite.across);
    sprite.down = fit_point(fit, sprite.down);
    return sprite;
}

#endif
