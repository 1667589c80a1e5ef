/* The options of an image, read once and then laid on any number of places. */
#ifndef GRAZE_HOST_DRAW_SPRITE_STYLE_H
#define GRAZE_HOST_DRAW_SPRITE_STYLE_H

#include "host/draw/options.h"
#include "host/render/commands.h"

enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4, FLIP_ALL = 7 };

/* What may differ between the sprites of one call. */
typedef struct {
    Vec at;
    int frame; /* from 1 */
    int flips;
    Vec axis; /* the cosine and sine of its angle */
    double scale;
    Pixel tint;
} Sprite;

typedef struct {
    int slot;
    Area first_frame;
    int step_x, step_y, columns, frame_count;
    Vec size; /* as asked for; below 0 for the frame's own */
    Vec scale, origin;
    Pixel color_key;
    bool nearest;
    Sprite sprite; /* as the options give it, at 0, 0 */
} SpriteStyle;

/* A file or a canvas. */
typedef struct {
    int slot, width, height;
} Image;

SpriteStyle read_sprite_style(const Options *options, Image image);

/* Raises unless the sheet has this frame. The image's path is argument 1. */
void check_frame(lua_State *L, const SpriteStyle *style, double frame);

Pixel fade_by(Pixel color, double opacity);

void record_sprite(lua_State *L, const SpriteStyle *style, const Sprite *sprite);

#endif
