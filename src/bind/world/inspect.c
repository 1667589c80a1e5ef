#include "bind/world/inspect.h"

#include "bind/world/world.h"

enum { RAYS_KEPT = 256, VALUES_PER_RAY = 7 };

static int l_take_rays(lua_State *L)
{
    lua_newtable(L);
    World *world = check_world(L, 1);
    WorldObject *object = object_of_world(world);
    if (!ARRAY_RESERVE(&world->memory, &object->rays, RAYS_KEPT))
        return raise_no_memory(L);
    lua_Integer count = 0;
    for (size_t i = 0; i < object->rays.count; i++) {
        const CastRay *ray = &object->rays.items[i];
        double values[VALUES_PER_RAY] = {ray->from.x,         ray->from.y,   ray->to.x,
                                         ray->to.y,           ray->impact.t, ray->impact.normal.x,
                                         ray->impact.normal.y};
        for (int value = 0; value < VALUES_PER_RAY; value++) {
            lua_pushnumber(L, values[value]);
            lua_rawseti(L, -2, ++count);
        }
    }
    object->rays.count = 0;
    return 1;
}

void register_world_inspection(lua_State *L)
{
    if (lua_getfield(L, LUA_REGISTRYINDEX, WORLD_INSPECTION) == LUA_TNIL) {
        lua_newtable(L);
        lua_pushcfunction(L, l_take_rays);
        lua_setfield(L, -2, "take_rays");
        lua_newtable(L);
        lua_newtable(L);
        lua_pushliteral(L, "v");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
        lua_setfield(L, -2, "worlds");
        lua_setfield(L, LUA_REGISTRYINDEX, WORLD_INSPECTION);
    }
    lua_pop(L, 1);
}
