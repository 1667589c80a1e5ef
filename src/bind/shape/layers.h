/* The names of layers. A Lua state numbers them as it meets them, with "default" as 0. */
#ifndef GRAZE_BIND_SHAPE_LAYERS_H
#define GRAZE_BIND_SHAPE_LAYERS_H

#include "world/layers.h"

#include <lauxlib.h>

enum { MASK_NAME_LIMIT = 1024 };

/* Room on the C stack for the mask of one query. */
typedef union {
    Mask mask;
    uint32_t room[sizeof(Mask) / sizeof(uint32_t) + MASK_NAME_LIMIT];
} MaskBuffer;

void register_layers(lua_State *L);

void push_layer_name(lua_State *L, uint32_t layer);

/* False if nothing has used the name at `index`. */
bool find_layer(lua_State *L, int index, uint32_t *layer);

/* The values of the fields `layer` and `mask`. Such a mask lasts as long as the state. */
uint32_t check_layer_field(lua_State *L, int index);
const Mask *check_mask_field(lua_State *L, int index);

/* A new list of names, or nil for every layer. */
void push_mask(lua_State *L, const Mask *mask);

/* An argument that is a name, a list of names or nothing. Allocates nothing. */
const Mask *opt_query_mask(lua_State *L, int index, MaskBuffer *buffer);

#endif
