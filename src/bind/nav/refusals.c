#include "bind/nav/refusals.h"

typedef struct {
    size_t count;
    uint64_t ids[];
} Refusals;

/* Setting entries runs no finalizer, which could search the world and so change the list. */
static lua_Integer list_found(lua_State *L, int world_index, BodyList *found, int list)
{
    bodies_sort(found);
    for (size_t i = 0; i < found->count; i++) {
        push_body(L, world_index, found->items[i]);
        lua_rawseti(L, list, (lua_Integer)i + 1);
    }
    return (lua_Integer)found->count;
}

void ask_filter(lua_State *L, int world_index, const QueryArguments *query)
{
    World *world = check_world(L, world_index);
    int list = lua_gettop(L);
    lua_Integer count = list_found(L, world_index, &object_of_world(world)->scratch.bodies, list);
    size_t refused = 0, kept = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, list, i);
        if (passes_filter(L, query))
            lua_pop(L, 1);
        else
            lua_rawseti(L, list, (lua_Integer)++refused);
    }
    Refusals *refusals = lua_newuserdatauv(L, sizeof *refusals + 2 * refused * sizeof(uint64_t), 0);
    check_not_collected(L, world);
    for (size_t i = 1; i <= refused; i++) {
        lua_rawgeti(L, list, (lua_Integer)i);
        const Body *body = check_body(L, -1);
        if (body->world == world)
            refusals->ids[kept++] = body->id;
        lua_pop(L, 1);
    }
    sort_keys(refusals->ids, refusals->ids + refused, kept);
    refusals->count = kept;
    lua_replace(L, list);
}

void take_refusals(lua_State *L, Selection *selection)
{
    const Refusals *refusals = lua_touserdata(L, -1);
    selection->refused = refusals->ids;
    selection->refused_count = refusals->count;
}
