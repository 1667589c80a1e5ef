#include "bind/shape/layers.h"

#include "bind/luajit.h"

#include <string.h>

/* Registry keys. The first table maps names to numbers and back; the second keeps each mask, under
 * its own bytes. */
static const char names_key = 'n';
static const char masks_key = 'm';

void register_layers(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &names_key) == LUA_TNIL) {
        lua_newtable(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &masks_key);
        lua_newtable(L);
        lua_pushliteral(L, "default");
        lua_rawseti(L, -2, LAYER_DEFAULT);
        lua_pushinteger(L, LAYER_DEFAULT);
        lua_setfield(L, -2, "default");
        lua_rawsetp(L, LUA_REGISTRYINDEX, &names_key);
    }
    lua_pop(L, 1);
}

void push_layer_name(lua_State *L, uint32_t layer)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &names_key);
    lua_rawgeti(L, -1, layer);
    lua_remove(L, -2);
}

bool find_layer(lua_State *L, int index, uint32_t *layer)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &names_key);
    lua_pushvalue(L, index < 0 ? index - 1 : index);
    bool known = lua_rawget(L, -2) == LUA_TNUMBER;
    *layer = (uint32_t)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return known;
}

static uint32_t number_layer(lua_State *L, int index)
{
    uint32_t layer;
    if (find_layer(L, index, &layer))
        return layer;
    index = lua_absindex(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &names_key);
    layer = (uint32_t)lua_rawlen(L, -1) + 1;
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, layer);
    lua_pushvalue(L, index);
    lua_pushinteger(L, layer);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return layer;
}

/* For the host's hints, if it keeps this table: true for a name that a shape has had, and else
 * where a mask first named it. */
static void note_use(lua_State *L, int index, bool is_worn)
{
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    if (lua_getfield(L, LUA_REGISTRYINDEX, "graze.layer_uses") == LUA_TTABLE) {
        lua_pushvalue(L, index);
        if (lua_rawget(L, -2) == LUA_TNIL || is_worn) {
            lua_pushvalue(L, index);
            if (is_worn)
                lua_pushboolean(L, true);
            else
                luaL_where(L, 1);
            lua_rawset(L, top + 1);
        }
    }
    lua_settop(L, top);
}

uint32_t check_layer_field(lua_State *L, int index)
{
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "layer must be one name, such as \"wall\", got %s", luaL_typename(L, index));
    note_use(L, index, true);
    return number_layer(L, index);
}

typedef enum { FOR_FIELD, FOR_QUERY } MaskUse;

/* A query leaves out a name that is new: no shape can be on that layer. */
static void append_name(lua_State *L, int index, MaskUse use, Mask *mask)
{
    uint32_t layer;
    if (find_layer(L, index, &layer)) {
        mask_append(mask, layer);
        return;
    }
    note_use(L, index, false);
    if (use == FOR_FIELD)
        mask_append(mask, number_layer(L, index));
}

/* Returns NULL, or what is wrong. */
static const char *read_name_list(lua_State *L, int index, MaskUse use, Mask *mask)
{
    lua_Unsigned count = lua_rawlen(L, index);
    if (count > MASK_NAME_LIMIT)
        return lua_pushfstring(L, "a mask's limit is %d names, got %I", MASK_NAME_LIMIT,
                               (lua_Integer)count);
    if (count == 0) {
        lua_pushnil(L);
        if (lua_next(L, index))
            return "mask must be a list of layer names, such as {\"wall\"}, got a table with keys";
    }
    for (int i = 1; i <= (int)count; i++) {
        if (lua_rawgeti(L, index, i) != LUA_TSTRING)
            return lua_pushfstring(L, "mask[%d] must be a layer name, got %s", i,
                                   luaL_typename(L, -1));
        append_name(L, -1, use, mask);
        lua_pop(L, 1);
    }
    return NULL;
}

static const char *read_mask(lua_State *L, int index, MaskUse use, Mask *mask)
{
    memset(mask, 0, sizeof *mask);
    int type = lua_type(L, index);
    if (type == LUA_TTABLE)
        return read_name_list(L, index, use, mask);
    if (type != LUA_TSTRING)
        return lua_pushfstring(L, "mask must be a layer name or a list of them, got %s",
                               lua_typename(L, type));
    append_name(L, index, use, mask);
    return NULL;
}

static const Mask *keep_mask(lua_State *L, const Mask *mask)
{
    size_t size = offsetof(Mask, layers) + mask->count * sizeof mask->layers[0];
    lua_rawgetp(L, LUA_REGISTRYINDEX, &masks_key);
    lua_pushlstring(L, (const char *)mask, size);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) == LUA_TNIL) {
        lua_pop(L, 1);
        memcpy(lua_newuserdatauv(L, size, 0), mask, size);
        /* Keyed by itself too: a finalizer may just have made the same mask, which must stay. */
        lua_pushvalue(L, -1);
        lua_pushboolean(L, true);
        lua_rawset(L, -5);
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, -5);
    }
    const Mask *kept = lua_touserdata(L, -1);
    lua_pop(L, 3);
    return kept;
}

const Mask *check_mask_field(lua_State *L, int index)
{
    if (lua_isnil(L, index))
        return NULL;
    MaskBuffer buffer;
    const char *fault = read_mask(L, lua_absindex(L, index), FOR_FIELD, &buffer.mask);
    if (fault)
        luaL_error(L, "%s", fault);
    return keep_mask(L, &buffer.mask);
}

void push_mask(lua_State *L, const Mask *mask)
{
    if (!mask) {
        lua_pushnil(L);
        return;
    }
    lua_createtable(L, (int)mask->count, 0);
    for (uint32_t i = 0; i < mask->count; i++) {
        push_layer_name(L, mask->layers[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

const Mask *opt_query_mask(lua_State *L, int index, MaskBuffer *buffer)
{
    if (lua_isnoneornil(L, index))
        return NULL;
    const char *fault = read_mask(L, index, FOR_QUERY, &buffer->mask);
    if (fault)
        luaL_argerror(L, index, fault);
    return &buffer->mask;
}
