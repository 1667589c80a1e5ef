/* Turns a list of marks into calls on a painter: the processor's, or the graphics card's. */
#ifndef GRAZE_HOST_RENDER_RENDERER_H
#define GRAZE_HOST_RENDER_RENDERER_H

#include "host/render/bitmap.h"
#include "host/render/command_list.h"
#include "host/vm/watchdog.h"

/* Works in the pixels of its target, and paints nothing outside clip. */
typedef struct Painter Painter;
struct Painter {
    int width, height;
    Area clip;
    /* The area lies inside clip and is not empty. */
    void (*fill)(Painter *painter, Area area, Pixel color);
    void (*disc)(Painter *painter, const DiscMark *disc);
    void (*round)(Painter *painter, const RoundMark *round);
    /* The source lies inside the picture; area is the part of clip that the sprite can cover. */
    void (*sprite)(Painter *painter, const SpriteMark *sprite, Picture *picture, Area area);
    /* Finishes what was put off. Called before clip, or a picture in use, changes. */
    void (*flush)(Painter *painter);
    double deadline; /* by watchdog_clock; paint_list sets it */
};

/* Where a scene lies in a target: as large as fits, in the middle. */
typedef struct {
    Vec offset;
    double scale;
} Fit;

Fit fit_scene(int scene_width, int scene_height, int width, int height);

enum { PAINTED_WHOLE = -1 };

/* Gives up after this many seconds (0: never), and then gives the owner whose marks took longest.
 */
int paint_list(Painter *painter, const MarkList *list, double seconds);

static inline bool painter_is_late(const Painter *painter)
{
    return watchdog_clock() > painter->deadline;
}

/* The parts of paint_list that have files of their own. */
void paint_polygon(Painter *painter, const PolygonMark *polygon, Fit fit);
void paint_text(Painter *painter, const TextMark *text, Fit fit);
void paint_sprite(Painter *painter, SpriteMark sprite, Picture *picture);

static inline Vec fit_point(Fit fit, Vec point)
{
    return (Vec){point.x * fit.scale + fit.offset.x, point.y * fit.scale + fit.offset.y};
}

static inline bool sprite_is_upright(const SpriteMark *sprite)
{
    return sprite->across.y == sprite->corner.y && sprite->down.x == sprite->corner.x;
}

/* Upright, or turned by quarters. */
static inline bool sprite_is_square_on(const SpriteMark *sprite)
{
    return sprite_is_upright(sprite) ||
           (sprite->across.x == sprite->corner.x && sprite->down.y == sprite->corner.y);
}

/* The corner opposite sprite->corner, free of rounding when the sprite is square on. */
static inline Vec sprite_far_corner(const SpriteMark *sprite)
{
    if (sprite_is_upright(sprite))
        return (Vec){sprite->across.x, sprite->down.y};
    return (Vec){sprite->down.x + (sprite->across.x - sprite->corner.x),
                 sprite->across.y + (sprite->down.y - sprite->corner.y)};
}

static inline Box sprite_bounds(const SpriteMark *sprite)
{
    return box_union(box_around(sprite->across, sprite->down),
                     box_around(sprite->corner, sprite_far_corner(sprite)));
}

/* How far a round mark reaches from its centre, across and down. */
static inline Vec round_reach(const RoundMark *round)
{
    double x = fabs(round->axis.x);
    double y = fabs(round->axis.y);
    return (Vec){x * round->half.x + y * round->half.y + round->radius,
                 y * round->half.x + x * round->half.y + round->radius};
}

#endif
