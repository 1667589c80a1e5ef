/* The few kinds of command that all drawing comes down to. */
#ifndef GRAZE_HOST_RENDER_COMMANDS_H
#define GRAZE_HOST_RENDER_COMMANDS_H

#include <stdbool.h>

#include "geom/vec.h"
#include "host/render/pixels.h"

/* Whole pixels; the right and bottom edges are outside. */
typedef struct {
    int left, top, right, bottom;
} Area;

/* An upright rectangle. Its edges move to whole pixels, so that neighbours leave no seam. */
typedef struct {
    Vec min, max;
    double outline; /* the width of an outline just inside the edge; 0 fills */
    Pixel color;
    Pixel bottom_color; /* differs from color in a gradient */
} BoxCommand;

/* A parallelogram whose colour changes from the side corner-across to the opposite one. */
typedef struct {
    Vec corner, across, down;
    Pixel top, bottom;
} GradientCommand;

/* A circle whose colour changes from the centre to the rim. */
typedef struct {
    Vec center;
    double radius;
    Pixel inner, outer;
} RadialCommand;

/* A filled circle. */
typedef struct {
    Vec center;
    double radius;
    Pixel color;
} DiscCommand;

/* The points within radius of a turned rectangle: a ring, a line, a capsule or a rounded box. */
typedef struct {
    Vec center;
    Vec axis; /* unit length, along half.x */
    Vec half;
    double radius;
    double outline;
    Pixel color;
} RoundCommand;

/* A filled polygon; its corners follow it in a list. */
typedef struct {
    int count;
    Pixel color;
} PolygonCommand;

/* Part of a bitmap, laid on a parallelogram. */
typedef struct {
    Vec corner, across, down; /* where the source's top left, top right and bottom left go */
    Area source;
    Pixel tint;
    Pixel color_key; /* the colour to leave out, or 0 */
    int slot;        /* of the bitmap's asset, or from slot_of_canvas */
    bool nearest;
} SpriteCommand;

/* One line of text; its UTF-8 bytes follow it in a list. */
typedef struct {
    Vec start; /* on the baseline */
    Vec axis;  /* unit length, along the baseline */
    double size;
    int slot; /* of the font's asset */
    int length;
    Pixel color;
} TextCommand;

enum { MAX_CANVASES = 512, MAX_PASS_DEPTH = 8 };

/* The commands up to its COMMAND_END draw an off-screen canvas. */
typedef struct {
    int index, width, height;
    bool is_scaled; /* rendered as finely as what it is drawn in */
} CanvasCommand;

/* The commands up to its COMMAND_END draw a mask, within these bounds, for those that follow. */
typedef struct {
    Vec min, max;
    bool outside;
} MaskCommand;

static inline int slot_of_canvas(int index)
{
    return -1 - index;
}

static inline int canvas_in_slot(int slot)
{
    return -1 - slot;
}

/* Rounds down, into low..high, where low is 0 or more. */
static inline int floor_within(double value, int low, int high)
{
    return (int)clamp(value, low, high);
}

/*
 * The first pixel whose centre is past an edge, within low..high. The bias keeps the last bits of
 * an edge at exactly half a pixel from sending two neighbours different ways.
 */
static inline int pixel_edge(double edge, int low, int high)
{
    return floor_within(edge + 0.50001, low, high);
}

static inline bool area_is_empty(Area area)
{
    return area.left >= area.right || area.top >= area.bottom;
}

static inline Area area_within(Area area, Area clip)
{
    Area both = {area.left > clip.left ? area.left : clip.left,
                 area.top > clip.top ? area.top : clip.top,
                 area.right < clip.right ? area.right : clip.right,
                 area.bottom < clip.bottom ? area.bottom : clip.bottom};
    return area_is_empty(both) ? (Area){0, 0, 0, 0} : both;
}

/* The pixels of clip whose centres lie between two corners. */
static inline Area area_between(Vec min, Vec max, Area clip)
{
    return (Area){
        pixel_edge(min.x, clip.left, clip.right), pixel_edge(min.y, clip.top, clip.bottom),
        pixel_edge(max.x, clip.left, clip.right), pixel_edge(max.y, clip.top, clip.bottom)};
}

/* The pixels of clip that a smooth edge can tint, for a command that reaches so far from a centre.
 */
static inline Area area_around(Vec center, Vec reach, Area clip)
{
    return area_between((Vec){center.x - reach.x - 0.5, center.y - reach.y - 0.5},
                        (Vec){center.x + reach.x + 0.5, center.y + reach.y + 0.5}, clip);
}

#endif
