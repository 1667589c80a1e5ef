/*
 * A read-only view of a table of Lua 5.4, for the jobs that must look at every slot of a large
 * table in about a nanosecond each, where lua_next takes fifteen. Only its flags are written
 * through it, and nothing is pushed from it. table_layout_holds checks it against the Lua that is
 * linked.
 */
#ifndef GRAZE_HOST_VM_TABLE_LAYOUT_H
#define GRAZE_HOST_VM_TABLE_LAYOUT_H

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef union {
    const void *pointer;
    lua_Integer integer;
} RawValue;

/* The low four bits of a tag are its lua_type. */
typedef uint8_t RawTag;

enum { RAW_INTEGER = LUA_TNUMBER, RAW_COLLECTABLE = 1 << 6 };

typedef struct {
    RawValue value;
    RawTag tag;
} RawSlot;

typedef struct {
    RawValue value;
    RawTag tag, key_tag;
    int chain;
    RawValue key;
} RawNode;

/* lua_next gives the array's slots and then the nodes, each in order, less those that hold nil. */
typedef struct RawTable {
    const void *next_object;
    uint8_t type, color, flags, log_node_count;
    unsigned array_limit;
    const RawSlot *array;
    const RawNode *nodes;
    const RawNode *last_free;
    const struct RawTable *metatable;
} RawTable;

static inline int raw_type(RawTag tag)
{
    return tag & 15;
}

static inline const RawTable *raw_table(lua_State *L, int index)
{
    return lua_topointer(L, index);
}

static inline size_t raw_node_count(const RawTable *table)
{
    return (size_t)1 << table->log_node_count;
}

static inline size_t raw_array_size(const RawTable *table)
{
    /* With this flag the limit is a hint for `#`, and the size is the next power of two. */
    if (!(table->flags & 1 << 7))
        return table->array_limit;
    size_t size = 1;
    while (size < table->array_limit)
        size *= 2;
    return size;
}

/* The compiled function behind a Lua closure. */
static inline const void *raw_prototype(lua_State *L, int index)
{
    const struct {
        const void *next_object;
        uint8_t type, color, upvalue_count;
        const void *next_gray;
        const void *prototype;
    } *closure = lua_topointer(L, index);
    return closure->prototype;
}

/*
 * A table's flags remember which metamethods it lacks, and Lua clears them whenever a key is added
 * by any means but lua_rawseti. So a seal that is whole tells, at once, that none has been.
 */
enum { RAW_SEAL = 1 << 0 | 1 << 1 | 1 << 4 | 1 << 5 };

/* Lua sets the flags of a metatable itself, which could mend its seal. This bit is not Lua's. */
enum { RAW_IS_METATABLE = 1 << 6 };

static inline void table_note_metatable(lua_State *L, int index)
{
    ((RawTable *)raw_table(L, index))->flags |= RAW_IS_METATABLE;
}

/* False for a metatable, and for a table that has one of those metamethods. */
bool table_seal(lua_State *L, int index);

static inline bool raw_is_sealed(const RawTable *table)
{
    return (table->flags & (RAW_SEAL | RAW_IS_METATABLE)) == RAW_SEAL;
}

bool table_layout_holds(lua_State *L);

#endif
