/* Keeps the materials of bodies. Bodies that are alike share one, and the usual one takes no room.
 */
#ifndef GRAZE_BIND_SHAPE_MATERIAL_H
#define GRAZE_BIND_SHAPE_MATERIAL_H

#include "bind/shape/shape.h"

void register_materials(lua_State *L);

/* Gives the shape at `index` a copy of the material. The caller must then call body_changed. */
void set_material(lua_State *L, int index, const Material *material);

#endif
