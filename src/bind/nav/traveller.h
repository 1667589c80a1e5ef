/* The options of world:path and world:flow. */
#ifndef GRAZE_BIND_NAV_TRAVELLER_H
#define GRAZE_BIND_NAV_TRAVELLER_H

#include "bind/world/query_options.h"
#include "nav/nav.h"

typedef struct {
    double radius;
    const Mask *mask; /* lasts as long as the state */
    bool snap;
} TravelOptions;

/* Replaces the argument, which must exist, by the options of a query with the same `ignore` and
 * `filter`; or by nil, if it has neither. Only a path has `snap`. */
TravelOptions check_travel_options(lua_State *L, int index, bool for_path);

/* For what that left at `index`. `query` must outlive the result. May run finalizers. */
Traveller traveller_of(lua_State *L, int index, const World *world, TravelOptions options,
                       QueryArguments *query);

/* Leaves out the obstacles that the query's filter turns down, and pushes what ask_filter makes. */
void ask_about_obstacles(lua_State *L, int world_index, const QueryArguments *query,
                         Traveller *traveller);

#endif
