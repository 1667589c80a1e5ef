/* Says where a value that cannot be stored was found. The way is worked out only then. */
#include "bind/snapshot/writer.h"

enum { STEPS_SHOWN = 8 };

static void push_step_for_key(lua_State *L, int key)
{
    if (lua_type(L, key) == LUA_TSTRING)
        lua_pushfstring(L, ".%s", lua_tostring(L, key));
    else if (lua_isinteger(L, key))
        lua_pushfstring(L, "[%I]", lua_tointeger(L, key));
    else
        lua_pushfstring(L, "[a %s]", luaL_typename(L, key));
}

/* If the object on top of the stack holds the value, pushes the step from one to the other. */
static bool push_step(lua_State *L, int value)
{
    int holder = lua_gettop(L);
    if (test_body(L, holder)) {
        lua_getiuservalue(L, holder, SHAPE_DATA_SLOT);
        lua_pushliteral(L, ".data");
        return lua_rawequal(L, -2, value);
    }
    if (!lua_istable(L, holder))
        return false;
    for (lua_pushnil(L); lua_next(L, holder); lua_pop(L, 1)) {
        if (lua_rawequal(L, -1, value)) {
            push_step_for_key(L, holder + 1);
            return true;
        }
        if (lua_rawequal(L, -2, value)) {
            lua_pushliteral(L, ".(a key)");
            return true;
        }
    }
    return false;
}

/* Replaces `value` by the first object that holds it, and puts the step in front of `path`. */
static bool step_up(const Writer *writer, int value, int path)
{
    lua_State *L = writer->L;
    for (lua_Integer number = 1; number <= writer->numbered; number++) {
        lua_settop(L, path);
        lua_rawgeti(L, OBJECTS, number);
        if (lua_rawequal(L, -1, value))
            break;
        if (!push_step(L, value))
            continue;
        lua_pushvalue(L, path);
        lua_concat(L, 2);
        lua_replace(L, path);
        lua_copy(L, path + 1, value);
        return true;
    }
    return false;
}

int raise_unfit(const Writer *writer, int index, const char *why)
{
    lua_State *L = writer->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushvalue(L, index);
    lua_pushliteral(L, "");
    int path = lua_gettop(L), value = path - 1;
    /* The last shape passed, and the path from there, stand in if the trail ends in a world. */
    const char *from_shape = NULL;
    for (int steps = 0; steps < STEPS_SHOWN && step_up(writer, value, path); steps++) {
        if (!test_body(L, value))
            continue;
        lua_settop(L, path);
        const char *shape = luaL_tolstring(L, value, NULL);
        from_shape = lua_pushfstring(L, "%s%s", shape, lua_tostring(L, path));
        lua_replace(L, KEY_MEMORY);
    }
    if (lua_rawequal(L, value, ROOT))
        return luaL_error(L, "cannot snapshot value%s: %s", lua_tostring(L, path), why);
    if (from_shape)
        return luaL_error(L, "cannot snapshot %s: %s", from_shape, why);
    return luaL_error(L, "cannot snapshot (...)%s: %s", lua_tostring(L, path), why);
}
