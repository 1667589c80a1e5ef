/* One order for a table's keys, on every run. */
#include "base/sort.h"
#include "bind/nav/field.h"
#include "bind/snapshot/solver_state.h"
#include "bind/snapshot/world_state.h"
#include "bind/snapshot/writer.h"
#include "bind/solver/joint.h"

enum { RANK_BOOLEAN, RANK_INTEGER, RANK_FLOAT, RANK_STRING, RANK_NUMBERED, RANK_UNSEEN };

/* How many references deep two objects are compared. */
enum { FINGERPRINT_DEPTH = 8 };

static bool comes_before(const void *one, const void *other, void *context)
{
    (void)context;
    const Key *a = one, *b = other;
    if (a->rank != b->rank)
        return a->rank < b->rank;
    if (a->value != b->value)
        return a->value < b->value;
    return a->text && memcmp(a->text, b->text, a->value) < 0;
}

static bool is_plain(lua_State *L, int index)
{
    int type = lua_type(L, index);
    return type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TNIL;
}

static Key plain_key(lua_State *L, int index)
{
    if (lua_type(L, index) == LUA_TSTRING)
        return (Key){RANK_STRING, lua_rawlen(L, index), lua_tostring(L, index), 0};
    if (lua_isinteger(L, index))
        return (Key){RANK_INTEGER, (uint64_t)lua_tointeger(L, index), NULL, 0};
    if (lua_type(L, index) == LUA_TNUMBER)
        return (Key){RANK_FLOAT, float_bits(lua_tonumber(L, index)), NULL, 0};
    return (Key){RANK_BOOLEAN, (uint64_t)lua_toboolean(L, index), NULL, 0};
}

/* Keeps the key on top of the stack. It starts no finalizer, which could upset a traversal. */
static void collect_key(Writer *writer)
{
    lua_pushvalue(writer->L, -1);
    lua_rawseti(writer->L, KEY_VALUES, (lua_Integer)++writer->key_count);
}

static void sort_collected(Writer *writer, int table, Key (*describe)(lua_State *, int table))
{
    lua_State *L = writer->L;
    if (writer->key_count > writer->key_capacity) {
        writer->key_capacity = 2 * writer->key_count;
        writer->keys = grow_memory(L, KEY_MEMORY, 0, writer->key_capacity * sizeof(Key));
    }
    for (size_t i = 0; i < writer->key_count; i++) {
        lua_rawgeti(L, KEY_VALUES, (lua_Integer)i + 1);
        writer->keys[i] = describe(L, table);
        writer->keys[i].place = (lua_Integer)i + 1;
        lua_pop(L, 1);
    }
    sort_items(writer->keys, writer->key_count, sizeof(Key), comes_before, NULL);
}

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash * 31 + value + 1) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    return hash ^ hash >> 32;
}

static uint64_t plain_fingerprint(lua_State *L, int index)
{
    Key key = plain_key(L, index);
    uint64_t hash = mix((uint64_t)lua_type(L, index) * 8 + (uint64_t)key.rank, key.value);
    for (size_t i = 0; key.text && i < key.value; i++)
        hash = mix(hash, (unsigned char)key.text[i]);
    return hash;
}

static uint64_t membership_of(lua_State *L, int index)
{
    lua_pushvalue(L, index);
    lua_rawget(L, MEMBERSHIPS);
    uint64_t hash = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return hash;
}

/* For the key and value on top of the stack. */
static void note_membership(lua_State *L, lua_Integer table_number)
{
    uint64_t entry = mix((uint64_t)table_number, is_plain(L, -1) ? plain_fingerprint(L, -1) : 0);
    uint64_t hash = membership_of(L, -2) + entry;
    lua_pushvalue(L, -2);
    lua_pushinteger(L, (lua_Integer)(hash & INTEGER_BITS));
    lua_rawset(L, MEMBERSHIPS);
}

static Key describe_plain(lua_State *L, int table)
{
    (void)table;
    return plain_key(L, -1);
}

void sort_plain_keys(Writer *writer, int table, lua_Integer number, lua_Integer length)
{
    lua_State *L = writer->L;
    bool late = false;
    writer->key_count = 0;
    for (lua_pushnil(L); lua_next(L, table);) {
        bool plain = is_plain(L, -2);
        if (!plain)
            note_membership(L, number);
        late = late || !plain;
        lua_pop(L, 1);
        lua_Integer place = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : 0;
        if (plain && (place < 1 || place > length))
            collect_key(writer);
    }
    if (late) {
        lua_pushinteger(L, number);
        lua_rawseti(L, LATE_TABLES, ++writer->late_count);
    }
    sort_collected(writer, table, describe_plain);
}

/* While objects are sorted, a table for each depth remembers the fingerprints taken so far. */
static int memo_slot(int table, int depth)
{
    return table + depth;
}

static uint64_t fingerprint(lua_State *L, int table, int depth);

static uint64_t shape_fingerprint(lua_State *L, int table, int depth, const Body *body)
{
    const Shape *shape = SHAPE_OF(body);
    uint64_t hash = mix(shape->kind, float_bits(body_angle(body)));
    hash = mix(hash, float_bits(shape_radius(shape)));
    for (int i = 0; i < shape_point_count(shape); i++)
        hash = mix(mix(hash, float_bits(shape_point(shape, i).x)),
                   float_bits(shape_point(shape, i).y));
    for (int bit = 0; bit < STORED_FIELD_COUNT; bit++) {
        push_body_field(L, lua_gettop(L), body, stored_field(bit));
        hash = mix(hash, fingerprint(L, table, depth));
    }
    return hash;
}

static uint64_t contents_fingerprint(lua_State *L, int table, int depth)
{
    if (test_body(L, -1))
        return shape_fingerprint(L, table, depth, check_body(L, -1));
    if (test_field(L, -1)) {
        field_export(L, -1);
        return fingerprint(L, table, depth);
    }
    if (test_joint(L, -1)) {
        joint_export(L, -1);
        return fingerprint(L, table, depth);
    }
    if (test_world(L, -1)) {
        world_export(L, -1);
        return fingerprint(L, table, depth);
    }
    if (!lua_istable(L, -1))
        return 0;
    /* A sum, as the entries come in any order. */
    uint64_t sum = lua_getmetatable(L, -1) ? fingerprint(L, table, 0) : 1;
    for (lua_pushnil(L); lua_next(L, -2);) {
        uint64_t of_value = fingerprint(L, table, depth);
        lua_pushvalue(L, -1);
        sum += mix(fingerprint(L, table, depth), of_value);
    }
    return sum;
}

/* Takes the value on top of the stack, and hashes all that a snapshot would keep of it. */
static uint64_t fingerprint(lua_State *L, int table, int depth)
{
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    uint64_t hash = 0;
    lua_pushvalue(L, top);
    if (is_plain(L, top)) {
        hash = plain_fingerprint(L, top);
    } else if (lua_rawget(L, NUMBERS) != LUA_TNIL) {
        hash = mix(RANK_NUMBERED, plain_fingerprint(L, -1));
    } else if (depth > 0) {
        lua_pushvalue(L, top);
        if (lua_rawget(L, memo_slot(table, depth)) == LUA_TNIL) {
            lua_pushvalue(L, top);
            uint64_t contents = contents_fingerprint(L, table, depth - 1);
            lua_pushinteger(L, (lua_Integer)(mix(membership_of(L, top), contents) & INTEGER_BITS));
            lua_pushvalue(L, top);
            lua_pushvalue(L, -2);
            lua_rawset(L, memo_slot(table, depth));
        }
        hash = (uint64_t)lua_tointeger(L, -1);
    }
    lua_settop(L, top - 1);
    return hash;
}

/* An object that nothing else has led to has no number, and is known by what it holds. */
static Key describe_object(lua_State *L, int table)
{
    lua_pushvalue(L, -1);
    bool numbered = lua_rawget(L, NUMBERS) == LUA_TNUMBER;
    uint64_t number = numbered ? (uint64_t)lua_tointeger(L, -1) : 0;
    lua_pop(L, 1);
    if (numbered)
        return (Key){RANK_NUMBERED, number, NULL, 0};
    lua_pushvalue(L, -1);
    uint64_t of_key = fingerprint(L, table, FINGERPRINT_DEPTH);
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    return (Key){RANK_UNSEEN, mix(of_key, fingerprint(L, table, FINGERPRINT_DEPTH)), NULL, 0};
}

void sort_object_keys(Writer *writer, int table)
{
    lua_State *L = writer->L;
    writer->key_count = 0;
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        if (!is_plain(L, -1))
            collect_key(writer);
    }
    int top = lua_gettop(L);
    lua_pushvalue(L, table);
    for (int depth = 1; depth <= FINGERPRINT_DEPTH; depth++)
        lua_newtable(L);
    sort_collected(writer, top + 1, describe_object);
    lua_settop(L, top);
}
