/* host.digest: a number for data that is too large to copy, to tell whether an edit changed it.
 * It is a sum over tables and entries, as two equal tables need not lie in the same order. */
#include "host/vm/heap_marks.h"

#include <lauxlib.h>

enum { ROOTS = 1, KNOWN, READ_USERDATA, SEEN_BITS, PENDING, OBJECT };

typedef struct {
    lua_State *L;
    lua_Integer pending;
    HeapMarks seen;
} Walk;

/* SplitMix64's finalizer. */
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static uint64_t hash_string(lua_State *L, int index)
{
    size_t length = 0;
    const char *bytes = lua_tolstring(L, index, &length);
    uint64_t hash = length;
    for (size_t at = 0; at < length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, length - at < sizeof word ? length - at : sizeof word);
        hash = mix(hash ^ word);
    }
    return hash;
}

static uint64_t hash_value(Walk *walk, int index)
{
    lua_State *L = walk->L;
    int type = lua_type(L, index);
    uint64_t bits = 0;
    if (lua_isinteger(L, index)) {
        bits = (uint64_t)lua_tointeger(L, index);
    } else if (type == LUA_TNUMBER) {
        lua_Number number = lua_tonumber(L, index);
        memcpy(&bits, &number, sizeof bits);
        bits = ~bits;
    } else if (type == LUA_TSTRING) {
        bits = hash_string(L, index);
    } else if (type == LUA_TBOOLEAN) {
        bits = (uint64_t)lua_toboolean(L, index);
    } else if ((type == LUA_TTABLE || type == LUA_TUSERDATA) &&
               heap_marks_add(walk->seen, lua_topointer(L, index))) {
        lua_pushvalue(L, index);
        lua_rawseti(L, PENDING, ++walk->pending);
    }
    return mix(bits + ((uint64_t)type << 56));
}

/* Of the entries of the object on top, which is popped. */
static uint64_t hash_object(Walk *walk)
{
    lua_State *L = walk->L;
    if (!lua_istable(L, OBJECT)) {
        lua_pushvalue(L, READ_USERDATA);
        lua_insert(L, OBJECT);
        lua_call(L, 1, 1);
    }
    uint64_t sum = 0;
    for (lua_pushnil(L); lua_istable(L, OBJECT) && lua_next(L, OBJECT); lua_pop(L, 1)) {
        uint64_t key = hash_value(walk, OBJECT + 1);
        sum += mix(3 * key + hash_value(walk, OBJECT + 2));
    }
    lua_settop(L, PENDING);
    return mix(sum);
}

static int l_digest(lua_State *L)
{
    luaL_checktype(L, ROOTS, LUA_TTABLE);
    luaL_checktype(L, KNOWN, LUA_TTABLE);
    lua_settop(L, READ_USERDATA);
    Walk walk = {.L = L, .seen = heap_marks_push(L)};
    heap_marks_add_keys(walk.seen, L, KNOWN);
    lua_newtable(L);
    for (lua_Integer i = 1; lua_rawgeti(L, ROOTS, i) != LUA_TNIL; i++) {
        uint64_t sum = hash_object(&walk);
        while (walk.pending > 0) {
            lua_rawgeti(L, PENDING, walk.pending--);
            sum += hash_object(&walk);
        }
        lua_pushinteger(L, (lua_Integer)sum);
        lua_rawseti(L, ROOTS, i);
    }
    return 0;
}

int luaopen_host_digest(lua_State *L)
{
    lua_pushcfunction(L, l_digest);
    return 1;
}
