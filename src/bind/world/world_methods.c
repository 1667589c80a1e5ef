#include "bind/world/world_methods.h"

#include "bind/nav/nav.h"
#include "bind/shape/body_fields.h"
#include "bind/shape/layers.h"
#include "bind/solver/joint.h"
#include "bind/world/inspect.h"
#include "bind/world/movement.h"
#include "bind/world/pairs_and_events.h"
#include "bind/world/queries.h"
#include "bind/world/world.h"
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

/* A shape that cannot be added keeps its fields. */
static void set_fields_to_add(lua_State *L, const World *world, Body *body, int fields_index)
{
    BodyDraft draft = {0};
    check_body_draft(L, fields_index, &draft);
    if (body->world)
        check_free(L, world, body);
    apply_body_draft(L, 2, body, &draft);
}

/* The shape at 2, with the fields at `fields_index`. */
static inline void add_shape(lua_State *L, World *world, int fields_index)
{
    Body *body = check_body(L, 2);
    if (!lua_isnoneornil(L, fields_index))
        set_fields_to_add(L, world, body, fields_index);
    take_back_shapes(L, world);
    if (body->world)
        check_free(L, world, body);
    check_not_collected(L, world);
    close_gaps(L, world);
    if (world->bodies.count >= WORLD_BODY_LIMIT)
        luaL_error(L, "a world's limit is %d shapes", WORLD_BODY_LIMIT);
    hold_next_shape(L, 1, world, 2);
    if (!world_add(world, body))
        raise_no_memory(L);
}

/* world:add(shape[, fields]) -> shape */
static int l_add(lua_State *L)
{
    World *world = check_world(L, 1);
    add_shape(L, world, 3);
    lua_settop(L, 2);
    return finish(L, world, 1);
}

/* With the table of shapes on top of the stack. */
static void remove_shape(lua_State *L, World *world, Body *shape)
{
    world_remove(world, shape);
    object_of_world(world)->removals++;
    if (!(world->states.items[shape->slot] & SLOT_NOTED))
        release_slot(L, -1, shape->slot);
}

/* world:remove(shape) -> whether it was there */
static int l_remove(lua_State *L)
{
    World *world = check_world(L, 1);
    Body *body = check_body(L, 2);
    take_back_shapes(L, world);
    bool present = body->world == world;
    if (present) {
        push_shape_table(L, 1);
        while (body->compound)
            remove_shape(L, world, body->next_shape);
        remove_shape(L, world, body);
        close_gaps(L, world);
    }
    lua_pushboolean(L, present);
    return 1;
}

static Body *check_attachment(lua_State *L, const World *world)
{
    const Body *shape = check_body(L, 2);
    Body *body = body_owner(check_member(L, 3, world));
    luaL_argcheck(L, shape != body && shape != check_body(L, 3), 2,
                  "a shape cannot be attached to itself");
    luaL_argcheck(L, !shape->compound, 2,
                  "the shape has attachments of its own; detach them first");
    return body;
}

/* world:attach(shape, body[, fields]) -> shape */
static int l_attach(lua_State *L)
{
    World *world = check_world(L, 1);
    Body *shape = check_body(L, 2);
    check_attachment(L, world);
    if (shape->world != world) {
        add_shape(L, world, 4);
    } else if (!lua_isnoneornil(L, 4)) {
        BodyDraft draft = {0};
        check_body_draft(L, 4, &draft);
        apply_body_draft(L, 2, shape, &draft);
    }
    check_member(L, 2, world); /* a finalizer may have run */
    Body *body = check_attachment(L, world);
    push_body(L, 1, body);
    remember_owner(L, -1);
    if (shape->attached)
        world_detach(shape);
    if (!world_attach(shape, body))
        return raise_no_memory(L);
    lua_settop(L, 2);
    return finish(L, world, 1);
}

/* world:detach(shape) -> whether it was attached */
static int l_detach(lua_State *L)
{
    const World *world = check_world(L, 1);
    Body *shape = check_body(L, 2);
    bool attached = shape->world == world && shape->attached;
    if (attached)
        world_detach(shape);
    lua_pushboolean(L, attached);
    return 1;
}

/* world:has(shape) -> boolean */
static int l_has(lua_State *L)
{
    const World *world = check_world(L, 1);
    lua_pushboolean(L, check_body(L, 2)->world == world);
    return 1;
}

/* world:step(dt) */
static int l_step(lua_State *L)
{
    World *world = check_world(L, 1);
    if (!world_step(world, check_size(L, 2, "dt")))
        return raise_no_memory(L);
    return finish(L, world, 0);
}

/* world:memory() -> bytes */
static int l_memory(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)check_world(L, 1)->memory.bytes);
    return 1;
}

void register_world(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"add", l_add},       {"remove", l_remove}, {"has", l_has},       {"attach", l_attach},
        {"detach", l_detach}, {"step", l_step},     {"memory", l_memory}, {NULL, NULL},
    };
    register_layers(L);
    register_world_inspection(L);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    luaL_setfuncs(L, world_query_methods, 0);
    luaL_setfuncs(L, world_pair_methods, 0);
    register_movement(L);
    register_joints(L);
    register_nav(L);
    register_world_type(L);
    lua_pushcfunction(L, l_world);
    lua_setfield(L, -2, "World");
}
