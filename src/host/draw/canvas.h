/* Records what a frame draws, through the camera, to be painted later or never. */
#ifndef GRAZE_HOST_DRAW_CANVAS_H
#define GRAZE_HOST_DRAW_CANVAS_H

#include <lua.h>

#include "geom/shape.h"
#include "host/render/command_list.h"

/* A trial's marks are recorded, to meet the same limits, but are never painted. */
typedef enum { LAYER_SCENE, LAYER_OVERLAY, LAYER_TRIAL, LAYER_COUNT } Layer;

/* A scene's width or height. */
int check_scene_side(lua_State *L, int index);

/* The list last committed. */
const MarkList *canvas_shown(Layer layer);

/* Changes whenever what canvas_shown gives would look different. */
uint64_t canvas_version(void);

/* Raises unless a frame is being drawn. False if its marks are not wanted: then record none. */
bool canvas_wanted(lua_State *L);

/* The part of the world that the camera sees, and a little more. */
Box canvas_view(void);

/* All in world units. They skip what cannot be seen, and raise if a frame draws too much. */
void canvas_box(lua_State *L, BoxMark box);
void canvas_circle(lua_State *L, Vec center, double radius, Pixel color, double outline);
void canvas_round(lua_State *L, RoundMark round);
void canvas_capsule(lua_State *L, Vec from, Vec to, double radius, Pixel color, double outline);
void canvas_polygon(lua_State *L, Vec (*corner)(const void *, int), const void *polygon, int count,
                    Pixel color, double outline);
void canvas_shape(lua_State *L, const Shape *shape, Pixel color, double outline);
void canvas_sprite(lua_State *L, const SpriteMark *sprite);
void canvas_text(lua_State *L, TextMark text, const char *bytes, double width);

/* In scene pixels. */
void canvas_clear(lua_State *L, Pixel color);
void canvas_clip(lua_State *L, Box box);

#endif
