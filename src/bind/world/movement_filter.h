/* What move, check and walk share: their arguments, and the calls of a filter. */
#ifndef GRAZE_BIND_WORLD_MOVEMENT_FILTER_H
#define GRAZE_BIND_WORLD_MOVEMENT_FILTER_H

#include "bind/world/world.h"
#include "mover/movement.h"

/* The shape at 2, which must be in the world, and a body of its own. */
static inline Body *check_mover(lua_State *L, const World *world)
{
    Body *body = check_member(L, 2, world);
    luaL_argcheck(L, !body->attached, 2, "the shape is attached to a body; move shape.body");
    return body;
}

/* The arguments dx and dy, which must leave the body within the limit. */
static inline Vec check_delta(lua_State *L, int index, const Body *body)
{
    Vec delta = check_vec(L, index, "dx", "dy"), end = vec_add(body_position(body), delta);
    luaL_argcheck(L, within_limit(end.x), index, "dx would take x beyond the limit of 1e15");
    luaL_argcheck(L, within_limit(end.y), index + 1, "dy would take y beyond the limit of 1e15");
    return delta;
}

/* Lists as hits the bodies that the filter has yet to judge, if any. False if memory ran out. */
typedef bool (*Planner)(World *world, Body *body, Vec delta, const FilterResults *filter,
                        void *context);

/* Plans the move of the shape at 2 in the world at 1, asking the function on top of the stack about
 * each shape that it meets. The last plan is made after the last call of the filter. False if that
 * has removed the shape, or attached it. */
bool plan_with_filter(lua_State *L, World *world, Body *body, Planner plan, void *context);

#endif
