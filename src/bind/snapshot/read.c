/* graze.restore. It trusts nothing: a checksum is easily fixed. */
#include "bind/nav/field.h"
#include "bind/shape/layers.h"
#include "bind/snapshot/legacy.h"
#include "bind/snapshot/snapshot.h"
#include "bind/snapshot/solver_state.h"
#include "bind/snapshot/world_state.h"
#include "bind/solver/joint.h"
#include "geom/polygon.h"

enum {
    BYTES = 1,
    NAMES,
    OBJECTS,    /* from number to value: the queue of contents to read */
    WORLDS,     /* a world, joint or field, then its state, and so on */
    METATABLES, /* from table to metatable */
    RESULT
};

typedef struct {
    lua_State *L;
    const unsigned char *at, *end;
    lua_Integer numbered, filled, world_entries;
    int version;
} Reader;

static void expect(const Reader *reader, bool sound, const char *fault)
{
    if (!sound)
        luaL_error(reader->L, "the snapshot is damaged: %s", fault);
}

static const unsigned char *take(Reader *reader, size_t size)
{
    expect(reader, size <= (size_t)(reader->end - reader->at), "it ends too soon");
    reader->at += size;
    return reader->at - size;
}

static uint64_t fixed_at(const unsigned char *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static uint64_t read_count(Reader *reader)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        unsigned byte = *take(reader, 1);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    expect(reader, false, "a number has no end");
    return 0;
}

/* A count of things that take at least `size` bytes each, so that none can ask for much memory. */
static size_t read_length(Reader *reader, size_t size)
{
    uint64_t length = read_count(reader);
    expect(reader, length <= (size_t)(reader->end - reader->at) / size, "it ends too soon");
    return (size_t)length;
}

static double read_float(Reader *reader)
{
    double value;
    uint64_t bits = fixed_at(take(reader, sizeof bits), sizeof bits);
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double read_within(Reader *reader, double least)
{
    double value = read_float(reader);
    expect(reader, value >= least && value <= SHAPE_LIMIT, "a shape has a number out of range");
    return value;
}

static Vec read_vec(Reader *reader)
{
    double x = read_within(reader, -SHAPE_LIMIT);
    return (Vec){x, read_within(reader, -SHAPE_LIMIT)};
}

static Body *push_given_outline(Reader *reader, ShapeKind kind)
{
    lua_State *L = reader->L;
    size_t count = read_length(reader, sizeof(Vec));
    if (count == 2) {
        SegmentStorage storage;
        Vec from = read_vec(reader);
        Shape shape = shape_segment(&storage, from, read_vec(reader));
        shape.kind = kind;
        return push_shape(L, &shape);
    }
    expect(reader, kind == SHAPE_POLYGON && count <= POLYGON_MAX_POINTS,
           "a shape has a wrong count of points");
    Vec *points = lua_newuserdatauv(L, count * sizeof *points, 0);
    for (size_t i = 0; i < count; i++)
        points[i] = read_vec(reader);
    Body *polygon = push_polygon(L, points, (int)count);
    expect(reader, polygon != NULL, lua_tostring(L, -1));
    lua_remove(L, -2);
    return polygon;
}

static void read_geometry(Reader *reader, ShapeKind kind)
{
    Shape shape = {.kind = kind};
    Body *body = shape_has_outline(&shape) ? push_given_outline(reader, kind)
                                           : push_shape(reader->L, &shape);
    shape = body_shape(body);
    if (shape_has_outline(&shape)) {
        shape.outline->pivot = read_vec(reader);
        shape.outline->given_angle = read_within(reader, -SHAPE_LIMIT);
        shape_set_angle(&shape, read_within(reader, -SHAPE_LIMIT));
    }
    shape = shape_at(&shape, read_vec(reader));
    if (kind == SHAPE_RECT) {
        shape.w = read_within(reader, 0);
        shape.h = read_within(reader, 0);
    } else if (kind == SHAPE_CIRCLE || kind == SHAPE_CAPSULE) {
        shape.radius = read_within(reader, 0);
    }
    body_set_shape(body, &shape);
}

static const char *read_text(Reader *reader)
{
    size_t length = read_length(reader, 1);
    return lua_pushlstring(reader->L, (const char *)take(reader, length), length);
}

static void read_named(Reader *reader)
{
    lua_State *L = reader->L;
    const char *name = read_text(reader);
    lua_pushvalue(L, -1);
    if (!lua_istable(L, NAMES) || lua_rawget(L, NAMES) == LUA_TNIL)
        luaL_error(L, "the snapshot needs a value named '%s' in the second argument", name);
    luaL_argcheck(L, !test_body(L, -1), NAMES, NO_NAMED_SHAPES);
    lua_remove(L, -2);
}

static int push_numbered(Reader *reader, uint64_t number)
{
    expect(reader, number >= 1 && number <= (uint64_t)reader->numbered, "it refers to nothing");
    return lua_rawgeti(reader->L, OBJECTS, (lua_Integer)number);
}

static void read_new(Reader *reader, unsigned tag)
{
    lua_State *L = reader->L;
    if (tag == TAG_STRING) {
        read_text(reader);
    } else if (tag == TAG_TABLE) {
        lua_newtable(L);
    } else if (tag == TAG_WORLD) {
        push_new_world(L);
    } else if (tag == TAG_FIELD) {
        push_new_field(L);
    } else if (tag == TAG_JOINT) {
        push_new_joint(L);
    } else {
        expect(reader, tag >= TAG_SHAPE && tag < TAG_SHAPE + SHAPE_KIND_COUNT,
               "a value is of no known type");
        read_geometry(reader, (ShapeKind)(tag - TAG_SHAPE));
    }
    lua_pushvalue(L, -1);
    lua_rawseti(L, OBJECTS, ++reader->numbered);
}

static void read_value(Reader *reader)
{
    lua_State *L = reader->L;
    unsigned tag = *take(reader, 1);
    if (tag == TAG_NIL) {
        lua_pushnil(L);
    } else if (tag == TAG_FALSE || tag == TAG_TRUE) {
        lua_pushboolean(L, tag == TAG_TRUE);
    } else if (tag == TAG_INTEGER) {
        uint64_t bits = read_count(reader);
        lua_pushinteger(L, (lua_Integer)(bits & 1 ? ~(bits >> 1) : bits >> 1));
    } else if (tag == TAG_FLOAT) {
        lua_pushnumber(L, read_float(reader));
    } else if (tag == TAG_AGAIN) {
        push_numbered(reader, read_count(reader));
    } else if (tag == TAG_NAMED) {
        read_named(reader);
    } else {
        read_new(reader, tag);
    }
}

static void read_list(Reader *reader, int table)
{
    size_t length = read_length(reader, 1);
    for (size_t i = 1; i <= length; i++) {
        read_value(reader);
        lua_rawseti(reader->L, table, (lua_Integer)i);
    }
}

static void read_entries(Reader *reader, int table)
{
    lua_State *L = reader->L;
    for (size_t count = read_length(reader, 2); count > 0; count--) {
        read_value(reader);
        expect(reader, !lua_isnil(L, -1) && lua_rawequal(L, -1, -1), "a key is nil or NaN");
        read_value(reader);
        lua_rawset(L, table);
    }
}

static void read_table(Reader *reader, int table)
{
    lua_State *L = reader->L;
    unsigned tag = *take(reader, 1);
    expect(reader, tag == TAG_NIL || tag == TAG_NAMED, "a metatable has no name");
    if (tag == TAG_NAMED) {
        lua_pushvalue(L, table);
        read_named(reader);
        luaL_argcheck(L, lua_istable(L, -1), NAMES,
                      "the name of a metatable must stand for a table");
        lua_rawset(L, METATABLES);
    }
    read_list(reader, table);
    read_entries(reader, table);
}

static void read_body(Reader *reader, int shape)
{
    lua_State *L = reader->L;
    Body *body = check_body(L, shape);
    uint64_t changed = read_count(reader);
    expect(reader, changed >> ANGLE_BIT <= (body->kind == SHAPE_CIRCLE),
           "a shape has an unknown field");
    body->role = (Role)(changed >> ROLE_SHIFT & 3);
    for (int number = 0; number < STORED_FIELD_COUNT; number++) {
        if (!(changed & stored_field_bit(number)))
            continue;
        if (stored_field(number) == BODY_MASK) {
            lua_newtable(L);
            read_list(reader, shape + 1);
        } else {
            read_value(reader);
        }
        write_body_field(L, shape, body, stored_field(number), shape + 1);
        lua_settop(L, shape);
    }
    if (changed >> ANGLE_BIT)
        body_set_angle(body, read_within(reader, -SHAPE_LIMIT));
}

static void read_queued_contents(Reader *reader)
{
    lua_State *L = reader->L;
    while (reader->filled < reader->numbered) {
        int type = lua_rawgeti(L, OBJECTS, ++reader->filled), top = lua_gettop(L);
        if (type == LUA_TTABLE) {
            read_table(reader, top);
        } else if (test_body(L, top)) {
            read_body(reader, top);
        } else if (type == LUA_TUSERDATA) {
            lua_rawseti(L, WORLDS, ++reader->world_entries);
            read_value(reader);
            lua_rawseti(L, WORLDS, ++reader->world_entries);
        }
        lua_settop(L, top - 1);
    }
}

static void read_late_entries(Reader *reader)
{
    for (uint64_t number; (number = read_count(reader)) != 0;) {
        expect(reader, push_numbered(reader, number) == LUA_TTABLE, "entries belong to no table");
        read_entries(reader, lua_gettop(reader->L));
        lua_pop(reader->L, 1);
        read_queued_contents(reader);
    }
}

static void fill_joints_and_fields(const Reader *reader)
{
    lua_State *L = reader->L;
    for (lua_Integer i = 1; i < reader->world_entries; i += 2) {
        lua_rawgeti(L, WORLDS, i);
        lua_rawgeti(L, WORLDS, i + 1);
        if (test_joint(L, RESULT + 1))
            joint_import(L, RESULT + 1, RESULT + 2);
        else if (test_field(L, RESULT + 1))
            field_import(L, RESULT + 1, RESULT + 2);
        lua_settop(L, RESULT);
    }
}

static void fill_worlds(const Reader *reader)
{
    lua_State *L = reader->L;
    for (lua_Integer i = 1; i < reader->world_entries; i += 2) {
        lua_rawgeti(L, WORLDS, i);
        if (!test_world(L, RESULT + 1)) {
            lua_settop(L, RESULT);
            continue;
        }
        lua_rawgeti(L, WORLDS, i + 1);
        if (reader->version == 1)
            upgrade_world_state(L);
        world_import(L, RESULT + 1, RESULT + 2);
        lua_settop(L, RESULT);
    }
}

static bool has_raw_field(lua_State *L, int table, const char *name)
{
    lua_pushstring(L, name);
    bool found = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

/* Last, so that no script sees a half-made table. The collector's two fields are refused, as they
 * would let code in a sandbox run outside its turn. */
static void set_metatables(lua_State *L)
{
    for (lua_pushnil(L); lua_next(L, METATABLES);) {
        int metatable = lua_gettop(L);
        luaL_argcheck(
            L, !has_raw_field(L, metatable, "__gc") && !has_raw_field(L, metatable, "__mode"),
            NAMES, "a restored metatable may have neither __gc nor __mode");
        lua_setmetatable(L, -2);
    }
}

static Reader open_snapshot(lua_State *L)
{
    luaL_checktype(L, BYTES, LUA_TSTRING);
    size_t size;
    const unsigned char *bytes = (const unsigned char *)lua_tolstring(L, BYTES, &size);
    luaL_argcheck(L, size >= MAGIC_SIZE && memcmp(bytes, SNAPSHOT_MAGIC, MAGIC_SIZE) == 0, BYTES,
                  "not a snapshot, or one whose start is damaged");
    Reader reader = {.L = L, .at = bytes, .end = bytes + size};
    expect(&reader, size >= HEADER_SIZE + CHECKSUM_SIZE, "it ends too soon");
    reader.end -= CHECKSUM_SIZE;
    expect(&reader,
           fixed_at(reader.end, CHECKSUM_SIZE) == snapshot_checksum(bytes, size - CHECKSUM_SIZE),
           "its checksum is wrong");
    int version = reader.version = take(&reader, HEADER_SIZE)[MAGIC_SIZE];
    if (version < 1 || version > SNAPSHOT_VERSION)
        luaL_error(L, "the snapshot has format version %d, and this graze reads up to %d", version,
                   SNAPSHOT_VERSION);
    return reader;
}

/* graze.restore(bytes[, names]) -> value */
int l_restore(lua_State *L)
{
    Reader reader = open_snapshot(L);
    luaL_argexpected(L, lua_isnoneornil(L, NAMES) || lua_istable(L, NAMES), NAMES, "table");
    luaL_checkstack(L, RESULT + 2 * LUA_MINSTACK, NULL);
    lua_settop(L, NAMES);
    for (int slot = OBJECTS; slot < RESULT; slot++)
        lua_newtable(L);
    read_value(&reader);
    read_queued_contents(&reader);
    read_late_entries(&reader);
    expect(&reader, reader.at == reader.end, "it goes on after its end");
    fill_joints_and_fields(&reader);
    fill_worlds(&reader);
    set_metatables(L);
    return 1;
}
