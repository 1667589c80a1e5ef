/* The dispatch of a shape's fields and methods. */
#ifndef GRAZE_BIND_SHAPE_SHAPE_METATABLE_H
#define GRAZE_BIND_SHAPE_SHAPE_METATABLE_H

#include <lua.h>

/* The table at the top of the stack holds the methods, and is taken. */
void register_shape_type(lua_State *L);

#endif
