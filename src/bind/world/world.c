/* graze.World, and the methods that put shapes in it and take them out. */
#include "bind/shape/body_fields.h"
#include "bind/shape/layers.h"
#include "bind/world/movement.h"
#include "bind/world/world_object.h"
#include "step/step.h"

/* graze.World() */
static int l_world(lua_State *L)
{
    luaL_argcheck(L, lua_isnoneornil(L, 1), 1, "a World needs no cell size or bounds");
    push_new_world(L);
    return 1;
}

static void move_shape(void *context, uint32_t from, uint32_t to)
{
    lua_State *L = context;
    push_slot(L, -1, from);
    lua_rawseti(L, -2, (lua_Integer)to + 1);
}

/* Leaves the old table to the loops that know its slots. This may run finalizers. */
static void take_back_shapes(lua_State *L, World *world)
{
    if (!object_of_world(world)->shapes_lent || !world_wants_packing(world))
        return;
    lua_createtable(L, (int)world->bodies.count, 0);
    push_shape_table(L, 1);
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        push_slot(L, -1, slot);
        lua_rawseti(L, -3, (lua_Integer)slot + 1);
    }
    lua_pop(L, 1);
    lua_setiuservalue(L, 1, WORLD_SHAPES_SLOT);
    object_of_world(world)->shapes_lent = false;
}

static void close_gaps(lua_State *L, World *world)
{
    if (object_of_world(world)->shapes_lent || !world_wants_packing(world))
        return;
    size_t slots = world->bodies.count;
    push_shape_table(L, 1);
    world_pack(world, move_shape, L);
    for (size_t slot = world->bodies.count; slot < slots; slot++)
        release_slot(L, -1, (uint32_t)slot);
    lua_pop(L, 1);
}

/* A world that has been dropped holds its shapes until it is collected. Collecting now keeps the
 * answer from depending on when that would have been. */
static void check_free(lua_State *L, const World *world, const Body *body)
{
    if (body->world && body->world != world)
        lua_gc(L, LUA_GCCOLLECT);
    luaL_argcheck(L, body->world != world, 2, "the shape is already in this world");
    luaL_argcheck(L, !body->world, 2,
                  "the shape is in another world; remove it from that one, or add shape:copy()");
}

/* world:add(shape[, fields]) -> shape */
static int l_add(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    Body *body = check_body(L, 2);
    BodyDraft draft = {0};
    if (!lua_isnoneornil(L, 3))
        check_body_draft(L, 3, &draft);
    take_back_shapes(L, world);
    check_free(L, world, body);
    check_coasting_world(L, 1);
    close_gaps(L, world);
    if (world->bodies.count >= WORLD_BODY_LIMIT)
        return luaL_error(L, "a world's limit is %d shapes", WORLD_BODY_LIMIT);
    hold_next_shape(L, 1, world, 2);
    if (!world_add(world, body))
        return raise_no_memory(L);
    apply_body_draft(L, 2, body, &draft);
    lua_settop(L, 2);
    return finish(L, world, 1);
}

/* world:remove(shape) -> whether it was there */
static int l_remove(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    Body *body = check_body(L, 2);
    take_back_shapes(L, world);
    bool present = body->world == world;
    if (present) {
        world_remove(world, body);
        object_of_world(world)->removals++;
        push_shape_table(L, 1);
        if (!(world->states.items[body->slot] & SLOT_NOTED))
            release_slot(L, -1, body->slot);
        close_gaps(L, world);
    }
    lua_pushboolean(L, present);
    return 1;
}

/* world:has(shape) -> boolean */
static int l_has(lua_State *L)
{
    const World *world = check_coasting_world(L, 1);
    lua_pushboolean(L, check_body(L, 2)->world == world);
    return 1;
}

/* world:shapes([mask]) -> array */
static int l_shapes(lua_State *L)
{
    const World *world = check_coasting_world(L, 1);
    MaskBuffer buffer;
    const Mask *mask = opt_query_mask(L, 2, &buffer);
    push_shape_table(L, 1);
    lua_createtable(L, mask ? 0 : (int)world->count, 0);
    lua_Integer count = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = world->bodies.items[slot];
        if (body && (!mask || mask_has(mask, body->layer))) {
            push_slot(L, -2, slot);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

/* world:step(dt) */
static int l_step(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    if (!world_step(world, check_size(L, 2, "dt")))
        return raise_no_memory(L);
    return finish(L, world, 0);
}

/* world:memory() -> bytes */
static int l_memory(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)check_coasting_world(L, 1)->memory.bytes);
    return 1;
}

void register_world(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"add", l_add},   {"remove", l_remove}, {"has", l_has}, {"shapes", l_shapes},
        {"step", l_step}, {"memory", l_memory}, {NULL, NULL},
    };
    register_layers(L);
    register_world_inspection(L);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    luaL_setfuncs(L, world_query_methods, 0);
    luaL_setfuncs(L, world_pair_methods, 0);
    register_movement(L);
    register_world_type(L);
    lua_pushcfunction(L, l_world);
    lua_setfield(L, -2, "World");
}
