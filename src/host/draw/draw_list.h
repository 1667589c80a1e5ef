/* Records what a frame draws, through the camera, to be rendered later or never. */
#ifndef GRAZE_HOST_DRAW_DRAW_LIST_H
#define GRAZE_HOST_DRAW_DRAW_LIST_H

#include <lua.h>

#include "geom/shape.h"
#include "host/draw/recording.h"

/* The part of the world that the camera sees, and a little more. */
Box draw_list_view(void);

/* All in world units. They skip what cannot be seen, and raise if a frame draws too much. */
void draw_list_box(lua_State *L, BoxCommand box);
void draw_list_circle(lua_State *L, Vec center, double radius, Pixel color, double outline);
void draw_list_radial(lua_State *L, RadialCommand radial);
void draw_list_round(lua_State *L, RoundCommand round);
void draw_list_capsule(lua_State *L, Vec from, Vec to, double radius, Pixel color, double outline);
void draw_list_polygon(lua_State *L, Vec (*corner)(const void *, int), const void *polygon,
                       int count, Pixel color, double outline);
void draw_list_shape(lua_State *L, const Shape *shape, Pixel color, double outline);
void draw_list_sprite(lua_State *L, const SpriteCommand *sprite);
void draw_list_text(lua_State *L, TextCommand text, const char *bytes, double width);

void draw_list_blend(lua_State *L, Blend blend);

/* In scene pixels. */
void draw_list_clear(lua_State *L, Pixel color);
void draw_list_clip(lua_State *L, Box box);

#endif
