#include "bind/solver/joint.h"

#include "bind/solver/joint_fields.h"

#include <string.h>

#define JOINT_METATABLE "graze.Joint"

Joint *test_joint(lua_State *L, int index)
{
    return luaL_testudata(L, index, JOINT_METATABLE);
}

static Joint *check_joint(lua_State *L, int index)
{
    return luaL_checkudata(L, index, JOINT_METATABLE);
}

Joint *push_new_joint(lua_State *L)
{
    Joint *joint = memset(lua_newuserdatauv(L, sizeof *joint, JOINT_WORLD_SLOT), 0, sizeof *joint);
    luaL_setmetatable(L, JOINT_METATABLE);
    return joint;
}

void push_joint(lua_State *L, int world_index, const Joint *joint)
{
    lua_getiuservalue(L, world_index, WORLD_JOINTS_SLOT);
    lua_rawgetp(L, -1, joint);
    lua_replace(L, -2);
}

/* Removing a shape removes its joints without a word to the set, which is on top of the stack. */
static void release_removed(lua_State *L, World *world)
{
    WorldObject *object = object_of_world(world);
    if (object->joints_held <= 2 * world_joint_count(world) + 16)
        return;
    for (lua_pushnil(L); lua_next(L, -2);) {
        const Joint *joint = lua_touserdata(L, -1);
        lua_pop(L, 1);
        if (!joint->world) {
            lua_pushnil(L);
            lua_rawsetp(L, -3, joint);
        }
    }
    object->joints_held = world_joint_count(world);
}

void add_joint(lua_State *L, int world_index, int joint_index, Body *a, Body *b)
{
    World *world = check_world(L, world_index);
    Joint *joint = lua_touserdata(L, joint_index);
    lua_getiuservalue(L, world_index, WORLD_JOINTS_SLOT);
    release_removed(L, world);
    lua_pushvalue(L, joint_index);
    lua_rawsetp(L, -2, joint);
    lua_pop(L, 1);
    object_of_world(world)->joints_held++;
    lua_pushvalue(L, world_index);
    lua_setiuservalue(L, joint_index, JOINT_WORLD_SLOT);
    joint->ends[0].shape = a;
    joint->ends[1].shape = b;
    if (!joint_add(world, joint)) {
        joint->ends[0].shape = joint->ends[1].shape = NULL;
        raise_no_memory(L);
    }
}

static JointKind check_kind(lua_State *L)
{
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL;
    for (int kind = 0; name && kind < JOINT_KIND_COUNT; kind++) {
        if (strcmp(name, joint_kind_names[kind]) == 0)
            return (JointKind)kind;
    }
    return (JointKind)luaL_argerror(
        L, 2,
        lua_pushfstring(L,
                        "the kind must be \"hinge\", \"slider\", \"rod\", \"rope\", \"spring\", "
                        "\"weld\" or \"drag\", got %s",
                        name ? lua_pushfstring(L, "\"%s\"", name) : luaL_typename(L, 2)));
}

static Body *check_end(lua_State *L, int index, const World *world)
{
    const Body *shape = check_body(L, index);
    luaL_argcheck(L, !shape->world || shape->world == world, index,
                  "the shape is in another world; a joint joins two bodies of one");
    return check_member(L, index, world);
}

/* world:join(kind, a[, b[, options]]) -> joint */
static int l_join(lua_State *L)
{
    lua_settop(L, 5);
    Joint *joint = push_new_joint(L);
    World *world = check_world(L, 1);
    JointKind kind = check_kind(L);
    luaL_argcheck(L, !lua_istable(L, 4), 4, "options come after b, which is nil for the world");
    Body *a = check_end(L, 3, world), *b = lua_isnil(L, 4) ? NULL : check_end(L, 4, world);
    luaL_argcheck(L, !b || body_owner(a) != body_owner(b), 4, "a body cannot be joined to itself");
    luaL_argcheck(L, body_type(a) == TYPE_DYNAMIC || (b && body_type(b) == TYPE_DYNAMIC), 3,
                  "a joint needs a body whose type is \"dynamic\"");
    luaL_argexpected(L, lua_isnil(L, 5) || lua_istable(L, 5), 5, "table of options");
    Joint draft;
    read_joint_options(L, 5, kind, a, b, &draft);
    *joint = draft;
    joint->ends[0].shape = joint->ends[1].shape = NULL;
    add_joint(L, 1, 6, a, b);
    return finish(L, world, 1);
}

/* world:joints([shape]) -> list */
static int l_joints(lua_State *L)
{
    lua_settop(L, 2);
    lua_newtable(L);
    const World *world = check_world(L, 1);
    const Body *shape = lua_isnil(L, 2) ? NULL : check_body(L, 2);
    lua_Integer count = 0;
    for (const Joint *joint = world_first_joint(world); joint; joint = joint->next) {
        if (shape && joint->ends[0].shape != shape && joint->ends[1].shape != shape)
            continue;
        push_joint(L, 1, joint);
        lua_rawseti(L, 3, ++count);
    }
    return 1;
}

/* joint:remove() -> whether it was in a world */
static int l_remove(lua_State *L)
{
    Joint *joint = check_joint(L, 1);
    lua_pushboolean(L, joint->world != NULL);
    if (joint->world)
        joint_remove(joint);
    return 1;
}

static int l_index(lua_State *L)
{
    const Joint *joint = check_joint(L, 1);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (lua_getfield(L, JOINT_MEMBERS, key) == LUA_TFUNCTION)
        return 1;
    if (strcmp(key, "a") == 0 || strcmp(key, "b") == 0) {
        const Body *shape = joint->ends[*key == 'b'].shape;
        if (!shape)
            return push_nil(L);
        lua_getiuservalue(L, 1, JOINT_WORLD_SLOT);
        push_body(L, lua_gettop(L), shape);
    } else {
        push_joint_field(L, joint);
    }
    return 1;
}

static int l_newindex(lua_State *L)
{
    Joint *joint = check_joint(L, 1), before;
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (strcmp(key, "a") == 0 || strcmp(key, "b") == 0)
        return luaL_error(L, "field '%s' of a joint is read-only: make another joint", key);
    before = *joint;
    write_joint_field(L, joint);
    if (joint->world)
        joint_edited(joint, &before);
    return 0;
}

static int l_tostring(lua_State *L)
{
    const Joint *joint = check_joint(L, 1);
    lua_pushfstring(L, "Joint(%s%s)", joint_kind_names[joint->kind],
                    joint->world ? "" : ", removed");
    return 1;
}

void register_joints(lua_State *L)
{
    static const luaL_Reg metamethods[] = {
        {"__index", l_index}, {"__newindex", l_newindex}, {"__tostring", l_tostring}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"join", l_join}, {"joints", l_joints}, {NULL, NULL}};
    luaL_newmetatable(L, JOINT_METATABLE);
    push_joint_members(L);
    lua_pushcfunction(L, l_remove);
    lua_setfield(L, -2, "remove");
    lua_pushvalue(L, -3);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, methods, 1);
    lua_pop(L, 1);
    luaL_setfuncs(L, metamethods, 1);
    lua_pushliteral(L, JOINT_METATABLE);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}
