/* The argument of a query that says which shapes count: a mask, or a table of options. */
#ifndef GRAZE_BIND_WORLD_QUERY_OPTIONS_H
#define GRAZE_BIND_WORLD_QUERY_OPTIONS_H

#include "bind/shape/layers.h"
#include "bind/world/world.h"

typedef struct {
    QueryOptions options;
    int filter_index; /* of the function on the stack, or 0 */
    uint64_t ids[8];
    MaskBuffer mask;
} QueryArguments;

/* The calls that once took only a mask still read a table as one wherever they did: if it is empty,
 * or a list with other keys too. */
typedef enum { OPTIONS_FIRST, MASK_FIRST } TableRule;

/* Whether the table is a mask, and not options. Raises if it is a list with one of the options in
 * it too, which would go unheeded. */
bool is_layer_list(lua_State *L, int index, const char *const *options);

void check_query_table(lua_State *L, int index, const World *world, TableRule rule,
                       QueryArguments *out);

/* For options, it leaves values on the stack, which must stay, and may run finalizers. */
static inline void check_query_options(lua_State *L, int index, const World *world, TableRule rule,
                                       QueryArguments *out)
{
    out->options = (QueryOptions){0};
    out->filter_index = 0;
    int type = lua_type(L, index);
    if (type == LUA_TTABLE)
        check_query_table(L, index, world, rule, out);
    else if (type > LUA_TNIL)
        out->options.mask = opt_query_mask(L, index, &out->mask);
}

/* Asks the filter, if there is one, about the shape on top of the stack. The filter may do
 * anything, so read what a search has found before the first call. */
bool passes_filter(lua_State *L, const QueryArguments *query);

#endif
