/* What a renderer does: the processor's, or the graphics card's. */
#ifndef GRAZE_HOST_RENDER_RENDERER_H
#define GRAZE_HOST_RENDER_RENDERER_H

#include "host/render/bitmap.h"
#include "host/render/command_list.h"
#include "host/vm/watchdog.h"

/* Works in the pixels of its target, and renders nothing outside clip. */
typedef struct Renderer Renderer;
struct Renderer {
    int width, height;
    Area clip;
    Blend blend;
    /* The area lies inside clip and is not empty. */
    void (*fill)(Renderer *renderer, Area area, Pixel color);
    /* A row of the target, to write to. NULL for a renderer that has none in memory. */
    Pixel *(*row)(Renderer *renderer, int y);
    void (*disc)(Renderer *renderer, const DiscCommand *disc);
    void (*round)(Renderer *renderer, const RoundCommand *round);
    void (*radial)(Renderer *renderer, const RadialCommand *radial);
    /* The source lies inside the bitmap; area is the part of clip that the sprite can cover. */
    void (*sprite)(Renderer *renderer, const SpriteCommand *sprite, Bitmap *bitmap, Area area);
    /* Blends in the same pixels of a surface that is as large as the target. */
    void (*composite)(Renderer *renderer, Bitmap *surface, Area area);
    /* Sets width and height too. NULL is the screen. */
    void (*set_target)(Renderer *renderer, Bitmap *surface);
    /* Finishes what was put off. Called before the target, clip, blend or a bitmap in use changes.
     */
    void (*flush)(Renderer *renderer);
    double deadline; /* by watchdog_clock; render_list sets it */
};

/* Where a scene lies in a target: as large as fits, in the middle. */
typedef struct {
    Vec offset;
    double scale;
} Fit;

static inline Fit fit_scene(int scene_width, int scene_height, int width, int height)
{
    double scale = min_of((double)width / scene_width, (double)height / scene_height);
    return (Fit){{floor((width - scene_width * scale) / 2 + 0.01),
                  floor((height - scene_height * scale) / 2 + 0.01)},
                 scale};
}

static inline bool renderer_is_late(const Renderer *renderer)
{
    return watchdog_clock() > renderer->deadline;
}

static inline Vec fit_point(Fit fit, Vec point)
{
    return (Vec){point.x * fit.scale + fit.offset.x, point.y * fit.scale + fit.offset.y};
}

static inline bool sprite_is_upright(const SpriteCommand *sprite)
{
    return sprite->across.y == sprite->corner.y && sprite->down.x == sprite->corner.x;
}

/* Upright, or turned by quarters. */
static inline bool sprite_is_square_on(const SpriteCommand *sprite)
{
    return sprite_is_upright(sprite) ||
           (sprite->across.x == sprite->corner.x && sprite->down.y == sprite->corner.y);
}

/* The corner opposite sprite->corner, free of rounding when the sprite is square on. */
static inline Vec sprite_far_corner(const SpriteCommand *sprite)
{
    if (sprite_is_upright(sprite))
        return (Vec){sprite->across.x, sprite->down.y};
    return (Vec){sprite->down.x + (sprite->across.x - sprite->corner.x),
                 sprite->across.y + (sprite->down.y - sprite->corner.y)};
}

static inline Box sprite_bounds(const SpriteCommand *sprite)
{
    return box_union(box_around(sprite->across, sprite->down),
                     box_around(sprite->corner, sprite_far_corner(sprite)));
}

/* How far a round command reaches from its centre, across and down. */
static inline Vec round_reach(const RoundCommand *round)
{
    double x = fabs(round->axis.x);
    double y = fabs(round->axis.y);
    return (Vec){x * round->half.x + y * round->half.y + round->radius,
                 y * round->half.x + x * round->half.y + round->radius};
}

#endif
