#include "bind/shape/body_fields.h"

#include "bind/shape/layers.h"
#include "bind/spelling.h"
#include "world/world.h"

#include <string.h>

const char *const body_field_names[] = {
    [BODY_VX] = "vx",          [BODY_VY] = "vy",
    [BODY_LAYER] = "layer",    [BODY_MASK] = "mask",
    [BODY_SENSOR] = "sensor",  [BODY_ONE_WAY] = "one_way",
    [BODY_FIXED] = "fixed",    [BODY_RESPONSE] = "response",
    [BODY_DATA] = "data",      [BODY_ID] = "id",
    [BODY_FIELD_COUNT] = NULL,
};

const char *const response_names[] = {
    [RESPONSE_SLIDE] = "slide", [RESPONSE_STOP] = "stop", [RESPONSE_BOUNCE] = "bounce",
    [RESPONSE_CROSS] = "cross", [RESPONSE_COUNT] = NULL,
};

void push_body_field(lua_State *L, int shape_index, const Body *body, BodyField field)
{
    switch (field) {
    case BODY_VX:
    case BODY_VY:
        lua_pushnumber(L, field == BODY_VX ? body->velocity.x : body->velocity.y);
        break;
    case BODY_LAYER:
        push_layer_name(L, body->layer);
        break;
    case BODY_MASK:
        push_mask(L, body->mask);
        break;
    case BODY_SENSOR:
    case BODY_ONE_WAY:
        lua_pushboolean(L, field == BODY_SENSOR ? body->sensor : body->one_way);
        break;
    case BODY_FIXED:
        lua_pushboolean(L, body->fixed);
        break;
    case BODY_RESPONSE:
        lua_pushstring(L, response_names[body->response]);
        break;
    case BODY_DATA:
        lua_getiuservalue(L, shape_index, SHAPE_DATA_SLOT);
        break;
    default:
        if (body->id > 0)
            lua_pushinteger(L, (lua_Integer)body->id);
        else
            lua_pushnil(L);
    }
}

/* The place in a NULL-ended list of the string at `index`, or -1. */
static int find_name(lua_State *L, int index, const char *const *names)
{
    if (lua_type(L, index) != LUA_TSTRING)
        return -1;
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    for (int i = 0; names[i]; i++) {
        if (names[i][0] == text[0] && strcmp(names[i], text) == 0 && strlen(text) == length)
            return i;
    }
    return -1;
}

static double check_velocity(lua_State *L, int index, BodyField field)
{
    double value;
    if (!read_number(L, index, -SHAPE_LIMIT, &value))
        raise_bad_field(L, index, body_field_names[field]);
    return value;
}

static bool check_flag(lua_State *L, int index, BodyField field)
{
    if (!lua_isboolean(L, index) && !lua_isnil(L, index))
        luaL_error(L, "%s must be true or false, got %s", body_field_names[field],
                   luaL_typename(L, index));
    return lua_toboolean(L, index);
}

static uint8_t check_response(lua_State *L, int index)
{
    int response = find_name(L, index, response_names);
    if (response < 0) {
        const char *given = lua_type(L, index) == LUA_TSTRING
                                ? lua_pushfstring(L, "\"%s\"", lua_tostring(L, index))
                                : luaL_typename(L, index);
        luaL_error(L, "response must be \"slide\", \"stop\", \"bounce\" or \"cross\", got %s",
                   given);
    }
    return (uint8_t)response;
}

static void check_field(lua_State *L, int index, BodyField field, BodyDraft *draft)
{
    Body *values = &draft->values;
    draft->given |= 1U << field;
    switch (field) {
    case BODY_VX:
        values->velocity.x = check_velocity(L, index, field);
        break;
    case BODY_VY:
        values->velocity.y = check_velocity(L, index, field);
        break;
    case BODY_LAYER:
        values->layer = check_layer_field(L, index);
        break;
    case BODY_MASK:
        values->mask = check_mask_field(L, index);
        break;
    case BODY_SENSOR:
        values->sensor = check_flag(L, index, field);
        break;
    case BODY_ONE_WAY:
        values->one_way = check_flag(L, index, field);
        break;
    case BODY_FIXED:
        values->fixed = check_flag(L, index, field);
        break;
    case BODY_RESPONSE:
        values->response = check_response(L, index);
        break;
    case BODY_DATA:
        draft->data_index = index;
        break;
    default:
        luaL_error(L, "field 'id' is read-only: a world gives it when the shape is added");
    }
}

static bool gives(const BodyDraft *draft, BodyField field)
{
    return draft->given >> field & 1;
}

static void apply_traits(Body *body, const BodyDraft *draft)
{
    uint32_t layer = gives(draft, BODY_LAYER) ? draft->values.layer : body->layer;
    const Mask *mask = gives(draft, BODY_MASK) ? draft->values.mask : body->mask;
    bool sensor = gives(draft, BODY_SENSOR) ? draft->values.sensor : body->sensor;
    if (layer == body->layer && mask == body->mask && sensor == body->sensor)
        return;
    body->layer = layer;
    body->mask = mask;
    body->sensor = sensor;
    world_body_changed(body);
}

void apply_body_draft(lua_State *L, int shape_index, Body *body, const BodyDraft *draft)
{
    if (gives(draft, BODY_VX))
        body->velocity.x = draft->values.velocity.x;
    if (gives(draft, BODY_VY))
        body->velocity.y = draft->values.velocity.y;
    world_body_steered(body);
    apply_traits(body, draft);
    if (gives(draft, BODY_ONE_WAY))
        body->one_way = draft->values.one_way;
    if (gives(draft, BODY_FIXED))
        body->fixed = draft->values.fixed;
    if (gives(draft, BODY_RESPONSE))
        body->response = draft->values.response;
    if (gives(draft, BODY_DATA)) {
        lua_pushvalue(L, draft->data_index);
        lua_setiuservalue(L, shape_index, SHAPE_DATA_SLOT);
    }
}

void write_body_field(lua_State *L, int shape_index, Body *body, BodyField field, int value_index)
{
    BodyDraft draft = {0};
    check_field(L, value_index, field, &draft);
    apply_body_draft(L, shape_index, body, &draft);
}

static void raise_unknown_key(lua_State *L, int table_index, int key_index)
{
    const char *key = luaL_tolstring(L, key_index, NULL);
    const char *meant = closest_name(key, body_field_names);
    const char *hint = meant ? lua_pushfstring(L, "did you mean '%s'? ", meant) : "";
    luaL_argerror(
        L, table_index,
        lua_pushfstring(L, "'%s' is no body field; %syour own values go in data", key, hint));
}

/* Fields are checked in one order, whatever the table's, so that layers are numbered alike on
 * every run. */
void check_body_draft(lua_State *L, int table_index, BodyDraft *draft)
{
    luaL_checktype(L, table_index, LUA_TTABLE);
    luaL_checkstack(L, BODY_FIELD_COUNT + LUA_MINSTACK, NULL);
    int first = lua_gettop(L) + 1;
    lua_settop(L, first + BODY_FIELD_COUNT);
    unsigned present = 0;
    while (lua_next(L, table_index)) {
        int field = find_name(L, -2, body_field_names);
        if (field < 0) {
            raise_unknown_key(L, table_index, -2);
            return;
        }
        present |= 1U << field;
        lua_replace(L, first + field);
    }
    for (int field = 0; field < BODY_FIELD_COUNT; field++) {
        if (present >> field & 1)
            check_field(L, first + field, (BodyField)field, draft);
    }
}
