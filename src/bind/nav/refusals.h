/* Paths and sight run no Lua, so a filter is asked beforehand. */
#ifndef GRAZE_BIND_NAV_REFUSALS_H
#define GRAZE_BIND_NAV_REFUSALS_H

#include "bind/world/query_options.h"
#include "nav/selection.h"

/* Asks the filter about each of the world's scratch.bodies, in the order of id, and replaces the
 * empty table on top of the stack by a userdata that lists those it turned down. Make the table
 * before the search, as that may run finalizers. The filter may do anything. */
void ask_filter(lua_State *L, int world_index, const QueryArguments *query);

/* For such a userdata on top of the stack, which must stay. */
void take_refusals(lua_State *L, Selection *selection);

#endif
