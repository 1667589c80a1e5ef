/* graze.snapshot. An object is numbered where it is first met and its contents wait in a queue, so
 * cycles and depth need no recursion. */
#include "bind/nav/field.h"
#include "bind/shape/layers.h"
#include "bind/snapshot/solver_state.h"
#include "bind/snapshot/world_state.h"
#include "bind/snapshot/writer.h"
#include "bind/solver/joint.h"

static unsigned char *extend(Writer *writer, size_t size)
{
    if (size > writer->capacity - writer->size) {
        writer->capacity = 2 * (writer->size + size) + 256;
        writer->bytes = grow_memory(writer->L, BYTE_MEMORY, writer->size, writer->capacity);
    }
    writer->size += size;
    return writer->bytes + writer->size - size;
}

static void write_byte(Writer *writer, unsigned byte)
{
    *extend(writer, 1) = (unsigned char)byte;
}

static void write_fixed(Writer *writer, uint64_t value, size_t size)
{
    unsigned char *bytes = extend(writer, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(value >> 8 * i);
}

static void write_count(Writer *writer, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        write_byte(writer, (value & 0x7f) | 0x80);
    write_byte(writer, (unsigned)value);
}

static void write_float(Writer *writer, double value)
{
    write_fixed(writer, float_bits(value), sizeof value);
}

static void write_vec(Writer *writer, Vec v)
{
    write_float(writer, v.x);
    write_float(writer, v.y);
}

static void write_text(Writer *writer, Tag tag, int index)
{
    size_t length;
    const char *text = lua_tolstring(writer->L, index, &length);
    write_byte(writer, tag);
    write_count(writer, length);
    memcpy(extend(writer, length), text, length);
}

/* The vertices as given, and the pose: the same turn must give the same bits afterwards. */
static void write_outline(Writer *writer, const Outline *outline)
{
    write_count(writer, (uint64_t)outline->count);
    for (int i = 0; i < outline->count; i++)
        write_vec(writer, outline->given[outline_vertex_number(outline, i)]);
    write_vec(writer, outline->pivot);
    write_float(writer, outline->given_angle);
    write_float(writer, outline->angle);
}

static void write_geometry(Writer *writer, const Shape *shape)
{
    write_byte(writer, TAG_SHAPE + shape->kind);
    if (shape_has_outline(shape))
        write_outline(writer, shape->outline);
    write_vec(writer, shape_position(shape));
    if (shape->kind == SHAPE_RECT)
        write_vec(writer, (Vec){shape->w, shape->h});
    else if (shape->kind == SHAPE_CIRCLE || shape->kind == SHAPE_CAPSULE)
        write_float(writer, shape->radius);
}

static void write_new(Writer *writer, int index)
{
    lua_State *L = writer->L;
    if (lua_type(L, index) == LUA_TSTRING)
        write_text(writer, TAG_STRING, index);
    else if (lua_istable(L, index))
        write_byte(writer, TAG_TABLE);
    else if (test_body(L, index))
        write_geometry(writer, SHAPE_OF(check_body(L, index)));
    else if (test_world(L, index))
        write_byte(writer, TAG_WORLD);
    else if (test_joint(L, index))
        write_byte(writer, TAG_JOINT);
    else if (test_field(L, index))
        write_byte(writer, TAG_FIELD);
    else
        raise_unfit(writer, index,
                    lua_pushfstring(
                        L,
                        "a %s is not plain data (leave it out, or name it in the second argument)",
                        luaL_typename(L, index)));
    lua_pushvalue(L, index);
    lua_pushinteger(L, ++writer->numbered);
    lua_rawset(L, NUMBERS);
    lua_pushvalue(L, index);
    lua_rawseti(L, OBJECTS, writer->numbered);
}

static void write_reference(Writer *writer, int index)
{
    lua_State *L = writer->L;
    lua_pushvalue(L, index);
    int known = lua_rawget(L, NUMBERS);
    if (known == LUA_TNUMBER) {
        write_byte(writer, TAG_AGAIN);
        write_count(writer, (uint64_t)lua_tointeger(L, -1));
    } else if (known == LUA_TSTRING) {
        write_text(writer, TAG_NAMED, index + 1);
    } else {
        write_new(writer, index);
    }
}

/* Takes the value on top of the stack. */
static void write_value(Writer *writer)
{
    lua_State *L = writer->L;
    int top = lua_gettop(L), type = lua_type(L, top);
    if (type == LUA_TNIL) {
        write_byte(writer, TAG_NIL);
    } else if (type == LUA_TBOOLEAN) {
        write_byte(writer, lua_toboolean(L, top) ? TAG_TRUE : TAG_FALSE);
    } else if (type != LUA_TNUMBER) {
        write_reference(writer, top);
    } else if (lua_isinteger(L, top)) {
        uint64_t bits = (uint64_t)lua_tointeger(L, top);
        write_byte(writer, TAG_INTEGER);
        write_count(writer, bits >> 63 ? ~(bits << 1) : bits << 1);
    } else {
        write_byte(writer, TAG_FLOAT);
        write_float(writer, lua_tonumber(L, top));
    }
    lua_settop(L, top - 1);
}

static void write_sorted_entries(Writer *writer, int table)
{
    lua_State *L = writer->L;
    write_count(writer, writer->key_count);
    for (size_t i = 0; i < writer->key_count; i++) {
        lua_rawgeti(L, KEY_VALUES, writer->keys[i].place);
        lua_pushvalue(L, -1);
        write_value(writer);
        lua_rawget(L, table);
        write_value(writer);
    }
}

static void write_metatable(Writer *writer, int table)
{
    lua_State *L = writer->L;
    if (!lua_getmetatable(L, table)) {
        write_byte(writer, TAG_NIL);
        return;
    }
    if (lua_rawget(L, NUMBERS) != LUA_TSTRING)
        raise_unfit(
            writer, table,
            "it has a metatable (name that in the second argument, as in {Player = Player})");
    write_text(writer, TAG_NAMED, lua_gettop(L));
    lua_pop(L, 1);
}

static void write_table(Writer *writer, int table, lua_Integer number)
{
    lua_State *L = writer->L;
    write_metatable(writer, table);
    /* Not the # operator: where there are holes, that depends on the table's past. */
    lua_Integer length = 0;
    for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; length++)
        lua_pop(L, 1);
    lua_pop(L, 1);
    write_count(writer, (uint64_t)length);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(L, table, i);
        write_value(writer);
    }
    sort_plain_keys(writer, table, number, length);
    write_sorted_entries(writer, table);
}

/* A bit for each stored_field that is not as a new shape has it. */
static unsigned changed_fields(lua_State *L, int shape, const Body *body)
{
    bool changed[BODY_FIELD_COUNT] = {
        [BODY_VX] = float_bits(body_velocity(body).x) != 0,
        [BODY_VY] = float_bits(body_velocity(body).y) != 0,
        [BODY_LAYER] = body->layer != LAYER_DEFAULT,
        [BODY_MASK] = body->mask != NULL,
        [BODY_SENSOR] = body->sensor,
        [BODY_ONE_WAY] = body->one_way,
        [BODY_FIXED] = body->fixed,
        [BODY_RESPONSE] = body->response != RESPONSE_SLIDE,
        [BODY_DATA] = lua_getiuservalue(L, shape, SHAPE_DATA_SLOT) != LUA_TNIL,
        [BODY_TYPE] = body->type != TYPE_NONE,
        [BODY_EVENTS] = body->silent,
        [BODY_UPRIGHT] = body->upright,
        [BODY_SPIN] = float_bits(body->spin) != 0,
        [BODY_MASS] = body->material->mass != default_material.mass,
        [BODY_FRICTION] = body->material->friction != default_material.friction,
        [BODY_RESTITUTION] = body->material->restitution != default_material.restitution,
        [BODY_DAMPING] = body->material->damping != default_material.damping,
        [BODY_GRAVITY_SCALE] = body->material->gravity_scale != default_material.gravity_scale,
        [BODY_ASLEEP] = body->asleep,
    };
    lua_pop(L, 1);
    bool turned = body->kind == SHAPE_CIRCLE && float_bits(body_angle(body)) != 0;
    unsigned bits = (unsigned)turned << ANGLE_BIT;
    for (int number = 0; number < STORED_FIELD_COUNT; number++)
        bits |= changed[stored_field(number)] ? stored_field_bit(number) : 0;
    return bits;
}

static void write_mask(Writer *writer, const Mask *mask)
{
    write_count(writer, mask->count);
    for (uint32_t i = 0; i < mask->count; i++) {
        push_layer_name(writer->L, mask->layers[i]);
        write_value(writer);
    }
}

static void write_body(Writer *writer, int shape)
{
    lua_State *L = writer->L;
    /* A lone copy, which no finalizer can change. */
    const Body *live = check_body(L, shape);
    Material material = *live->material;
    Body body = *live;
    body.parked.velocity = body_velocity(live);
    body.world = NULL;
    body.attached = body.compound = false;
    body.material = &material;
    unsigned changed = changed_fields(L, shape, &body);
    write_count(writer, changed | (unsigned)body.role << ROLE_SHIFT);
    for (int number = 0; number < STORED_FIELD_COUNT; number++) {
        if (!(changed & stored_field_bit(number)))
            continue;
        if (stored_field(number) == BODY_MASK) {
            write_mask(writer, body.mask);
        } else {
            push_body_field(L, shape, &body, stored_field(number));
            write_value(writer);
        }
    }
    if (changed >> ANGLE_BIT & 1)
        write_float(writer, body_angle(&body));
}

static void write_queued_contents(Writer *writer)
{
    lua_State *L = writer->L;
    while (writer->written < writer->numbered) {
        int type = lua_rawgeti(L, OBJECTS, ++writer->written), top = lua_gettop(L);
        if (type == LUA_TTABLE) {
            write_table(writer, top, writer->written);
        } else if (test_body(L, top)) {
            write_body(writer, top);
        } else if (test_field(L, top)) {
            field_export(L, top);
            write_value(writer);
        } else if (test_joint(L, top)) {
            joint_export(L, top);
            write_value(writer);
        } else if (type == LUA_TUSERDATA) {
            world_export(L, top);
            write_value(writer);
        }
        lua_pop(L, 1);
    }
}

/* Objects as keys come last, when most have a number to be sorted by. */
static void write_late_entries(Writer *writer)
{
    lua_State *L = writer->L;
    for (lua_Integer i = 1; i <= writer->late_count; i++) {
        lua_rawgeti(L, LATE_TABLES, i);
        lua_Integer number = lua_tointeger(L, -1);
        lua_rawgeti(L, OBJECTS, number);
        write_count(writer, (uint64_t)number);
        sort_object_keys(writer, lua_gettop(L));
        write_sorted_entries(writer, lua_gettop(L));
        lua_pop(L, 2);
        write_queued_contents(writer);
    }
    write_count(writer, 0);
}

/* Of two names for one value, the lesser wins. */
static void learn_names(lua_State *L)
{
    for (lua_pushnil(L); lua_next(L, NAMES); lua_settop(L, WRITER_SLOTS + 1)) {
        int name = WRITER_SLOTS + 1, value = name + 1, type = lua_type(L, value);
        luaL_argcheck(L, lua_type(L, name) == LUA_TSTRING, NAMES,
                      "names must be strings, as in {Player = Player}");
        luaL_argcheck(L, !test_body(L, value), NAMES, NO_NAMED_SHAPES);
        if (type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING)
            continue;
        lua_pushvalue(L, value);
        if (lua_rawget(L, NUMBERS) == LUA_TSTRING &&
            strcmp(lua_tostring(L, -1), lua_tostring(L, name)) < 0)
            continue;
        lua_pushvalue(L, value);
        lua_pushvalue(L, name);
        lua_rawset(L, NUMBERS);
    }
}

/* graze.snapshot(value[, names]) -> string */
int l_snapshot(lua_State *L)
{
    luaL_checkany(L, ROOT);
    luaL_argexpected(L, lua_isnoneornil(L, NAMES) || lua_istable(L, NAMES), NAMES, "table");
    luaL_checkstack(L, WRITER_SLOTS + 2 * LUA_MINSTACK, NULL);
    lua_settop(L, NAMES);
    for (int slot = NUMBERS; slot <= KEY_VALUES; slot++)
        lua_newtable(L);
    lua_settop(L, WRITER_SLOTS);
    if (lua_istable(L, NAMES))
        learn_names(L);

    Writer writer = {.L = L};
    memcpy(extend(&writer, MAGIC_SIZE), SNAPSHOT_MAGIC, MAGIC_SIZE);
    write_byte(&writer, SNAPSHOT_VERSION);
    lua_pushvalue(L, ROOT);
    write_value(&writer);
    write_queued_contents(&writer);
    write_late_entries(&writer);
    write_fixed(&writer, snapshot_checksum(writer.bytes, writer.size), CHECKSUM_SIZE);
    lua_pushlstring(L, (const char *)writer.bytes, writer.size);
    return 1;
}
