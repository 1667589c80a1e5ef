/* world:path, world:flow and world:visible. They add to the table of inspect.h:
 *     fields        for every live field, weakly, a number that grows with each one made
 *     export_field  function(field) -> what field_export gives
 *     paths         by world, weakly. If the overlay puts a list here, the first paths that are
 *                   found are added to it. */
#ifndef GRAZE_BIND_NAV_NAV_H
#define GRAZE_BIND_NAV_NAV_H

#include <lua.h>

/* Adds them to the methods on top of the stack. */
void register_nav(lua_State *L);

#endif
