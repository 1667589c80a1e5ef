/* What the host's overlay may see, as a table in the registry that scripts are not given:
 *     worlds      every live world, weakly, under a number that grows with each one made
 *     take_rays   function(world) -> {x1, y1, x2, y2, t, nx, ny, ...}: the first rays cast since
 *                 the last call. A world keeps none until this has been called. */
#ifndef GRAZE_BIND_WORLD_INSPECT_H
#define GRAZE_BIND_WORLD_INSPECT_H

#include <lua.h>

void register_world_inspection(lua_State *L);

#endif
