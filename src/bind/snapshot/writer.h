/* What the parts of graze.snapshot share. */
#ifndef GRAZE_BIND_SNAPSHOT_WRITER_H
#define GRAZE_BIND_SNAPSHOT_WRITER_H

#include "bind/snapshot/snapshot.h"

/* All memory belongs to values in these stack slots, so an error leaks nothing. */
enum {
    ROOT = 1,
    NAMES,
    NUMBERS,     /* from each string or object met to its number; from a named one to its name */
    OBJECTS,     /* from number to value: the queue of contents to write */
    LATE_TABLES, /* the numbers of the tables that have objects for keys */
    MEMBERSHIPS, /* from an object to a hash of the tables in which it is a key */
    KEY_VALUES,  /* the keys being sorted */
    KEY_MEMORY,
    BYTE_MEMORY,
    WRITER_SLOTS = BYTE_MEMORY
};

typedef struct {
    int rank;
    uint64_t value; /* for a string, its length */
    const char *text;
    lua_Integer place; /* in KEY_VALUES */
} Key;

typedef struct {
    lua_State *L;
    unsigned char *bytes;
    size_t size, capacity;
    lua_Integer numbered, written, late_count;
    Key *keys;
    size_t key_count, key_capacity;
} Writer;

/* Replaces the userdata in a slot by a larger one with the same first bytes. */
static inline void *grow_memory(lua_State *L, int slot, size_t kept, size_t size)
{
    void *memory = lua_newuserdatauv(L, size, 0);
    if (kept > 0)
        memcpy(memory, lua_touserdata(L, slot), kept);
    lua_replace(L, slot);
    return memory;
}

/* These fill writer->keys in an order that no address or hash seed affects. The first takes the
 * booleans, numbers and strings, but for 1 to `length`, and lists the table, whose number is given,
 * in LATE_TABLES if it has other keys. The second takes those. */
void sort_plain_keys(Writer *writer, int table, lua_Integer number, lua_Integer length);
void sort_object_keys(Writer *writer, int table);

/* Raises "cannot snapshot value.enemies[3].think: <why>" for the value at `index`. */
int raise_unfit(const Writer *writer, int index, const char *why);

#endif
