#include "bind/shape/body_fields.h"

#include "bind/shape/layers.h"
#include "bind/shape/material.h"
#include "bind/spelling.h"

#include <string.h>

const char *const body_field_names[] = {
    [BODY_VX] = "vx",
    [BODY_VY] = "vy",
    [BODY_LAYER] = "layer",
    [BODY_MASK] = "mask",
    [BODY_SENSOR] = "sensor",
    [BODY_ONE_WAY] = "one_way",
    [BODY_FIXED] = "fixed",
    [BODY_RESPONSE] = "response",
    [BODY_DATA] = "data",
    [BODY_ID] = "id",
    [BODY_TYPE] = "type",
    [BODY_EVENTS] = "events",
    [BODY_UPRIGHT] = "upright",
    [BODY_SPIN] = "spin",
    [BODY_MASS] = "mass",
    [BODY_FRICTION] = "friction",
    [BODY_RESTITUTION] = "restitution",
    [BODY_DAMPING] = "damping",
    [BODY_GRAVITY_SCALE] = "gravity_scale",
    [BODY_ASLEEP] = "asleep",
    [BODY_BODY] = "body",
    [BODY_FIELD_COUNT] = NULL,
};

const char *const response_names[] = {
    [RESPONSE_SLIDE] = "slide", [RESPONSE_STOP] = "stop", [RESPONSE_BOUNCE] = "bounce",
    [RESPONSE_CROSS] = "cross", [RESPONSE_COUNT] = NULL,
};

/* From TYPE_STATIC on. */
static const char *const type_names[] = {"static", "character", "kinematic",
                                         "crowd",  "dynamic",   NULL};

/* The registry key of a weak table, from the address of a body to its shape. */
static const char owners_key = 'o';

void register_body_fields(lua_State *L)
{
    register_materials(L);
    register_weak_table(L, &owners_key, "v");
}

void remember_owner(lua_State *L, int index)
{
    const Body *body = check_body(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &owners_key);
    lua_pushvalue(L, index < 0 ? index - 1 : index);
    lua_rawsetp(L, -2, body);
    lua_pop(L, 1);
}

/* The owner may have gone with a world that has yet to be finalized. */
static void push_owner(lua_State *L, int shape_index, const Body *shape)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &owners_key);
    if (lua_rawgetp(L, -1, shape->attached ? shape->owner : NULL) == LUA_TNIL)
        lua_copy(L, shape_index, -1);
    lua_remove(L, -2);
}

static double *material_field(Material *material, BodyField field)
{
    double *places[] = {&material->mass, &material->friction, &material->restitution,
                        &material->damping, &material->gravity_scale};
    return places[field - BODY_MASS];
}

static bool flag_in_field(const Body *body, BodyField field)
{
    switch (field) {
    case BODY_SENSOR:
        return body->sensor;
    case BODY_ONE_WAY:
        return body->one_way;
    case BODY_FIXED:
        return body->fixed;
    case BODY_EVENTS:
        return !body->silent;
    case BODY_UPRIGHT:
        return body->upright;
    default:
        return body->asleep;
    }
}

static void set_flag(Body *body, BodyField field, bool value)
{
    switch (field) {
    case BODY_SENSOR:
        body->sensor = value;
        break;
    case BODY_ONE_WAY:
        body->one_way = value;
        break;
    case BODY_FIXED:
        body->fixed = value;
        break;
    case BODY_EVENTS:
        body->silent = !value;
        break;
    case BODY_UPRIGHT:
        body->upright = value;
        break;
    default:
        body->asleep = value;
    }
}

enum {
    FLAG_FIELDS = 1 << BODY_SENSOR | 1 << BODY_ONE_WAY | 1 << BODY_FIXED | 1 << BODY_EVENTS |
                  1 << BODY_UPRIGHT | 1 << BODY_ASLEEP,
    MATERIAL_FIELDS = (2 << BODY_GRAVITY_SCALE) - (1 << BODY_MASS),
};

static double number_in_field(const Body *body, BodyField field)
{
    if (field == BODY_VX || field == BODY_VY)
        return field == BODY_VX ? body_velocity(body).x : body_velocity(body).y;
    if (field == BODY_SPIN)
        return body->spin;
    Material material = *body->material;
    return field == BODY_MASS ? body_mass(body) : *material_field(&material, field);
}

void push_body_field(lua_State *L, int shape_index, const Body *body, BodyField field)
{
    switch (field) {
    case BODY_LAYER:
        push_layer_name(L, body->layer);
        break;
    case BODY_MASK:
        push_mask(L, body->mask);
        break;
    case BODY_RESPONSE:
        lua_pushstring(L, response_names[body->response]);
        break;
    case BODY_TYPE:
        lua_pushstring(L, body->type == TYPE_NONE ? NULL : type_names[body->type - TYPE_STATIC]);
        break;
    case BODY_DATA:
        lua_getiuservalue(L, shape_index, SHAPE_DATA_SLOT);
        break;
    case BODY_BODY:
        push_owner(L, shape_index, body);
        break;
    case BODY_ID:
        if (body->id > 0)
            lua_pushinteger(L, (lua_Integer)body->id);
        else
            lua_pushnil(L);
        break;
    default:
        if (FLAG_FIELDS >> field & 1)
            lua_pushboolean(L, flag_in_field(body, field));
        else
            lua_pushnumber(L, number_in_field(body, field));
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
        size_t same = 0;
        while (names[i][same] && names[i][same] == text[same])
            same++;
        if (same == length && !names[i][same])
            return i;
    }
    return -1;
}

static double check_number(lua_State *L, int index, BodyField field, double least)
{
    double value;
    if (!read_number(L, index, least, &value))
        raise_bad_field(L, index, body_field_names[field]);
    return value;
}

/* nil gives the default. */
static double check_material_field(lua_State *L, int index, BodyField field)
{
    Material usual = default_material;
    if (lua_isnil(L, index))
        return *material_field(&usual, field);
    double value = check_number(
        L, index, field, field == BODY_GRAVITY_SCALE || field == BODY_MASS ? -SHAPE_LIMIT : 0);
    if (field == BODY_MASS && value < 1 / SHAPE_LIMIT)
        luaL_error(L, "mass must be %s, got %s (a body that nothing moves has type \"static\")",
                   value > 0 ? "at least 1e-15" : "above 0", push_number_text(L, value));
    return value;
}

static bool check_flag(lua_State *L, int index, BodyField field)
{
    if (!lua_isboolean(L, index) && !lua_isnil(L, index))
        luaL_error(L, "%s must be true or false, got %s", body_field_names[field],
                   luaL_typename(L, index));
    return lua_isnil(L, index) ? field == BODY_EVENTS : lua_toboolean(L, index);
}

static unsigned check_choice(lua_State *L, int index, const char *const *names, const char *rule)
{
    int choice = find_name(L, index, names);
    if (choice < 0)
        luaL_error(L, "%s, got %s", rule,
                   lua_type(L, index) == LUA_TSTRING
                       ? lua_pushfstring(L, "\"%s\"", lua_tostring(L, index))
                       : luaL_typename(L, index));
    return (unsigned)choice;
}

static BodyType check_type(lua_State *L, int index)
{
    const char *rule =
        "type must be \"static\", \"character\", \"kinematic\", \"crowd\" or \"dynamic\"";
    return lua_isnil(L, index) ? TYPE_NONE : TYPE_STATIC + check_choice(L, index, type_names, rule);
}

static void check_field(lua_State *L, int index, BodyField field, BodyDraft *draft)
{
    Body *values = &draft->values;
    draft->given |= 1U << field;
    switch (field) {
    case BODY_VX:
        values->parked.velocity.x = check_number(L, index, field, -SHAPE_LIMIT);
        break;
    case BODY_VY:
        values->parked.velocity.y = check_number(L, index, field, -SHAPE_LIMIT);
        break;
    case BODY_SPIN:
        values->spin = check_number(L, index, field, -SHAPE_LIMIT);
        break;
    case BODY_LAYER:
        values->layer = check_layer_field(L, index);
        break;
    case BODY_MASK:
        values->mask = check_mask_field(L, index);
        break;
    case BODY_RESPONSE:
        values->response =
            check_choice(L, index, response_names,
                         "response must be \"slide\", \"stop\", \"bounce\" or \"cross\"");
        break;
    case BODY_TYPE:
        values->type = check_type(L, index);
        break;
    case BODY_DATA:
        draft->data_index = index;
        break;
    case BODY_ID:
        luaL_error(L, "field 'id' is read-only: a world gives it when the shape is added");
        break;
    case BODY_BODY:
        luaL_error(L, "field 'body' is read-only: use world:attach(shape, body)");
        break;
    default:
        if (FLAG_FIELDS >> field & 1)
            set_flag(values, field, check_flag(L, index, field));
        else
            *material_field(&draft->material, field) = check_material_field(L, index, field);
    }
}

static bool gives(const BodyDraft *draft, BodyField field)
{
    return draft->given >> field & 1;
}

/* A body's mass is read with its attachments', and so it is written. */
static double own_share_of(lua_State *L, const Body *body, double total)
{
    if (total == body_mass(body))
        return body->material->mass;
    double attached = 0;
    for (const Body *shape = body; (shape = body_next_shape(shape));)
        attached += shape->sensor ? 0 : body_own_mass(shape);
    if (total - attached < 1 / SHAPE_LIMIT)
        luaL_error(L, "mass must be above that of the body's attachments, %f, got %f", attached,
                   total);
    return total - attached;
}

/* These return whether the body has changed. */

static bool apply_material(lua_State *L, int shape_index, const Body *body, const BodyDraft *draft)
{
    Material material = *body->material, given = draft->material;
    bool changed = false;
    if (gives(draft, BODY_MASS) && body->compound && given.mass > 0)
        given.mass = own_share_of(L, body, given.mass);
    for (BodyField field = BODY_MASS; field <= BODY_GRAVITY_SCALE; field++) {
        if (!gives(draft, field))
            continue;
        changed |= *material_field(&material, field) != *material_field(&given, field);
        *material_field(&material, field) = *material_field(&given, field);
    }
    if (changed)
        set_material(L, shape_index, &material);
    return changed;
}

static bool apply_traits(Body *body, const BodyDraft *draft)
{
    const Body *values = &draft->values, old = *body;
    body->layer = gives(draft, BODY_LAYER) ? values->layer : body->layer;
    body->mask = gives(draft, BODY_MASK) ? values->mask : body->mask;
    body->response = gives(draft, BODY_RESPONSE) ? values->response : body->response;
    body->type = gives(draft, BODY_TYPE) ? values->type : body->type;
    bool changed = body->layer != old.layer || body->mask != old.mask ||
                   body->response != old.response || body->type != old.type;
    for (unsigned flags = draft->given & FLAG_FIELDS; flags; flags &= flags - 1) {
        BodyField field = (BodyField)__builtin_ctz(flags);
        changed |= flag_in_field(body, field) != flag_in_field(values, field);
        set_flag(body, field, flag_in_field(values, field));
    }
    return changed;
}

void apply_body_draft(lua_State *L, int shape_index, Body *body, const BodyDraft *draft)
{
    bool changed = draft->given & MATERIAL_FIELDS && apply_material(L, shape_index, body, draft);
    if (apply_traits(body, draft) || changed)
        body_changed(body);
    Vec velocity = body_velocity(body), given = draft->values.parked.velocity;
    if (gives(draft, BODY_VX) || gives(draft, BODY_VY))
        body_set_velocity(body, (Vec){gives(draft, BODY_VX) ? given.x : velocity.x,
                                      gives(draft, BODY_VY) ? given.y : velocity.y});
    if (gives(draft, BODY_SPIN))
        body_set_spin(body, draft->values.spin);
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

void copy_body_fields(lua_State *L, int to_index, int from_index)
{
    const Body *from = check_body(L, from_index);
    Body *to = check_body(L, to_index);
    lua_getiuservalue(L, from_index, SHAPE_DATA_SLOT);
    BodyDraft draft = {*from, *from->material, (1U << BODY_ASLEEP) - 1, lua_gettop(L)};
    draft.values.parked.velocity = body_velocity(from);
    if (from->kind == SHAPE_CIRCLE)
        body_set_angle(to, body_angle(from));
    apply_body_draft(L, to_index, to, &draft);
    lua_pop(L, 1);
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
    luaL_checkstack(L, 2 * BODY_FIELD_COUNT + LUA_MINSTACK, NULL);
    int places[BODY_FIELD_COUNT], top = lua_gettop(L);
    unsigned present = 0;
    /* Each key and value stays on the stack, under a copy of the key. */
    for (lua_pushnil(L); lua_next(L, table_index); lua_pushvalue(L, -2)) {
        int field = find_name(L, -2, body_field_names);
        if (field < 0) {
            raise_unknown_key(L, table_index, -2);
            return;
        }
        present |= 1U << field;
        places[field] = top += 2;
    }
    for (; present; present &= present - 1) {
        int field = __builtin_ctz(present);
        check_field(L, places[field], (BodyField)field, draft);
    }
}
