/*
 * The keys of a table in the order that is the same on every run: numbers, strings, booleans, then
 * objects by when they were made. A sorted list is kept until the next collection, and serves any
 * table that has the same keys in the same slots.
 */
#ifndef GRAZE_HOST_VM_SORTED_KEYS_H
#define GRAZE_HOST_VM_SORTED_KEYS_H

#include "host/vm/table_layout.h"

typedef struct NodeChunk NodeChunk;

/* A userdata. Its keys never change. */
typedef struct {
    const RawSlot *keys; /* of its list */
    int count;
    int hint;     /* for its users: where the last search ended */
    void *cursor; /* for its users: goes with SORTED_KEYS_ITERATOR */
    size_t array_size, node_count;
    /* By slot, the array's and then the nodes': a key's place in the list, or 0 for no key. */
    uint32_t *places;
    /* By node. */
    lua_Integer *node_keys;
    RawTag *node_tags;
    NodeChunk *chunks;
    bool is_scanned;
    /* For as long as its own table's seal is whole: how many listed keys have gone from the front,
     * and the table's length at the last look. */
    bool has_sealed;
    int gone;
    lua_Unsigned length;
} SortedKeys;

/* Its user values. */
enum { SORTED_KEYS_LIST = 1, SORTED_KEYS_ITERATOR };

/* Pushes the table that the functions below take as `cache`. */
void push_sorted_keys_cache(lua_State *L);

/* These take the table at index 1. */
SortedKeys *push_sorted_keys(lua_State *L, int cache);
/* As that, but it may list keys that have been removed, and then costs nothing. */
SortedKeys *push_covering_keys(lua_State *L, int cache);
bool sorted_keys_fit(const SortedKeys *sorted, const RawTable *table);

/* Pushes the least key, or nil. */
void push_least_key(lua_State *L, int cache);

/* How many keys of a list do not come after the key at `index`. */
int count_keys_up_to(lua_State *L, int list, int index);

#endif
