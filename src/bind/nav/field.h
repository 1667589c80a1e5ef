/* Flow fields as Lua values. */
#ifndef GRAZE_BIND_NAV_FIELD_H
#define GRAZE_BIND_NAV_FIELD_H

#include <lua.h>
#include <stdbool.h>

void register_field_type(lua_State *L);

/* world:flow(x, y[, options]) -> field */
int l_flow(lua_State *L);

bool test_field(lua_State *L, int index);

/* Pushes a field that has no world until field_import. */
void push_new_field(lua_State *L);

/* Pushes all that a field is: {world, x, y, {radius =, mask =, ignore =, filter =}}. */
void field_export(lua_State *L, int index);

/* Raises if the table is not one that field_export could have made. */
void field_import(lua_State *L, int index, int table_index);

#endif
