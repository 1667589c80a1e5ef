#include "host/vm/sorted_keys.h"

#include "host/vm/guard.h"
#include "host/vm/heap.h"
#include "host/vm/stable_sort.h"

#include <string.h>

/* A table of up to this many slots shares its list with others; a larger one has its own. */
enum { SMALL_SLOTS = 32, SHARED_LISTS = 1024 };

/* To look at fewer nodes costs less than a seal. And the lists that queries fill have fewer. */
enum { SEALED_NODES = 256 };

typedef enum { KEY_NUMBER, KEY_STRING, KEY_BOOLEAN, KEY_OBJECT, KEY_FOREIGN } KeyKind;

/* Ordered by kind, then number, then rank, then text. */
typedef struct {
    KeyKind kind;
    double number;
    int64_t rank;
    const char *text;
    size_t length;
} Key;

typedef struct {
    uint32_t least_place; /* UINT32_MAX for none */
    uint32_t unlisted;
} NodeScan;

enum { CHUNK_NODES = 2 * SMALL_SLOTS };

/* All of a node but its value. */
typedef uint64_t NodeShape __attribute__((vector_size(16), aligned(8), may_alias));

/* Some nodes as they were last scanned. To see that they are the same is quicker than a scan. */
struct NodeChunk {
    NodeShape shapes[CHUNK_NODES];
    NodeScan scan;
};

static Key to_key(lua_State *L, int index)
{
    Key key = {.text = ""};
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        key.number = lua_tonumber(L, index);
        key.rank = lua_tointeger(L, index);
        break;
    case LUA_TSTRING:
        key.kind = KEY_STRING;
        key.text = lua_tolstring(L, index, &key.length);
        break;
    case LUA_TBOOLEAN:
        key.kind = KEY_BOOLEAN;
        key.rank = lua_toboolean(L, index);
        break;
    default: {
        const void *pointer = lua_topointer(L, index);
        uint64_t serial = lua_islightuserdata(L, index) ? 0 : heap_serial(pointer);
        key.kind = serial ? KEY_OBJECT : KEY_FOREIGN;
        key.rank = (int64_t)(serial ? serial : (uintptr_t)pointer);
    }
    }
    return key;
}

static bool key_precedes(const Key *a, const Key *b)
{
    if (a->kind != b->kind)
        return a->kind < b->kind;
    if (a->number != b->number)
        return a->number < b->number;
    if (a->kind != KEY_STRING)
        return a->rank < b->rank;
    int difference = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return difference ? difference < 0 : a->length < b->length;
}

static bool listed_key_precedes(void *keys, int a, int b)
{
    return key_precedes((const Key *)keys + a, (const Key *)keys + b);
}

int count_keys_up_to(lua_State *L, int list, int index)
{
    Key wanted = to_key(L, index);
    int low = 0;
    int high = (int)lua_rawlen(L, list);
    while (low < high) {
        int middle = high - (high - low) / 2;
        lua_rawgeti(L, list, middle);
        Key key = to_key(L, -1);
        lua_pop(L, 1);
        if (key_precedes(&wanted, &key))
            high = middle - 1;
        else
            low = middle;
    }
    return low;
}

static bool is_filled(RawTag tag)
{
    return raw_type(tag) != LUA_TNIL;
}

static bool is_slot_filled(const RawTable *table, size_t array_size, size_t slot)
{
    return is_filled(slot < array_size ? table->array[slot].tag
                                       : table->nodes[slot - array_size].tag);
}

static bool has_same_slots(const SortedKeys *sorted, const RawTable *table)
{
    return sorted && sorted->node_count == raw_node_count(table) &&
           sorted->array_size == raw_array_size(table);
}

/* A node with no listed key has the tag of nil, which no key has. */
static bool is_listed(const SortedKeys *sorted, const RawNode *nodes, size_t i)
{
    return (nodes[i].key.integer == sorted->node_keys[i]) &
           (nodes[i].key_tag == sorted->node_tags[i]);
}

bool sorted_keys_fit(const SortedKeys *sorted, const RawTable *table)
{
    if (!has_same_slots(sorted, table))
        return false;
    bool fits = true;
    for (size_t i = 0; i < sorted->array_size; i++)
        fits &= is_filled(table->array[i].tag) == (sorted->places[i] != 0);
    for (size_t i = 0; i < sorted->node_count; i++) {
        bool filled = is_filled(table->nodes[i].tag);
        fits &= (filled & is_listed(sorted, table->nodes, i)) | (!filled & !sorted->node_tags[i]);
    }
    return fits;
}

static int count_keys(const RawTable *table)
{
    size_t array_size = raw_array_size(table);
    int count = 0;
    for (size_t slot = 0; slot < array_size + raw_node_count(table); slot++)
        count += is_slot_filled(table, array_size, slot);
    return count;
}

static SortedKeys *push_blank(lua_State *L, const RawTable *table)
{
    size_t array_size = raw_array_size(table);
    size_t node_count = raw_node_count(table);
    size_t chunk_count = node_count / CHUNK_NODES;
    size_t bytes = chunk_count * sizeof(NodeChunk) +
                   node_count * (sizeof(lua_Integer) + sizeof(RawTag)) +
                   (array_size + node_count) * sizeof(uint32_t);
    size_t header = (sizeof(SortedKeys) + 7) / 8 * 8;
    char *memory = memset(lua_newuserdatauv(L, header + bytes, 2), 0, header + bytes);
    SortedKeys *sorted = (void *)memory;
    sorted->array_size = array_size;
    sorted->node_count = node_count;
    sorted->chunks = (void *)(memory + header);
    sorted->node_keys = (void *)(sorted->chunks + chunk_count);
    sorted->places = (void *)(sorted->node_keys + node_count);
    sorted->node_tags = (void *)(sorted->places + array_size + node_count);
    return sorted;
}

/* The keys of one table as lua_next gives them, and room to sort them. */
typedef struct {
    Key *keys;
    int *slots, *items, *spare;
    int count;
} Unsorted;

/* Puts the keys that `older` lists first, and in its order, which leaves the sort little to do. */
static void presort(Unsorted unsorted, const RawTable *table, const SortedKeys *older)
{
    int *by_place = unsorted.spare;
    int known = older ? older->count : 0;
    memset(by_place, 0xff, (size_t)known * sizeof *by_place);
    int last = unsorted.count;
    for (int i = unsorted.count - 1; i >= 0; i--) {
        size_t slot = (size_t)unsorted.slots[i];
        if (older && older->places[slot] &&
            (slot < older->array_size || is_listed(older, table->nodes, slot - older->array_size)))
            by_place[older->places[slot] - 1] = i;
        else
            unsorted.items[--last] = i;
    }
    for (int place = 0, out = 0; place < known; place++) {
        if (by_place[place] >= 0)
            unsorted.items[out++] = by_place[place];
    }
}

static void note_place(SortedKeys *sorted, const RawTable *table, size_t slot, int place)
{
    sorted->places[slot] = (uint32_t)place;
    if (slot >= sorted->array_size) {
        size_t node = slot - sorted->array_size;
        sorted->node_keys[node] = table->nodes[node].key.integer;
        sorted->node_tags[node] = table->nodes[node].key_tag;
    }
}

/* NULL, with nothing pushed, if the collector or a finalizer changed the table meanwhile. */
static SortedKeys *push_newly_sorted(lua_State *L, const SortedKeys *older)
{
    const RawTable *table = raw_table(L, 1);
    int count = count_keys(table);
    SortedKeys *sorted = push_blank(L, table);
    const int list = lua_gettop(L) + 1;
    lua_createtable(L, count, 0);
    lua_createtable(L, count, 0);
    size_t spare = (size_t)(older && older->count > count ? older->count : count);
    size_t bytes = (size_t)count * (sizeof(Key) + 2 * sizeof(int)) + spare * sizeof(int);
    Unsorted unsorted = {.keys = lua_newuserdatauv(L, bytes, 0), .count = count};
    if (!has_same_slots(sorted, table) || count_keys(table) != count) {
        lua_pop(L, 4);
        return NULL;
    }
    unsorted.slots = (int *)(unsorted.keys + count);
    unsorted.items = unsorted.slots + count;
    unsorted.spare = unsorted.items + count;
    lua_pushnil(L);
    for (int i = 0, slot = 0; lua_next(L, 1); i++, slot++) {
        while (!is_slot_filled(table, sorted->array_size, (size_t)slot))
            slot++;
        unsorted.slots[i] = slot;
        unsorted.keys[i] = to_key(L, -2);
        lua_copy(L, -2, -1);
        lua_rawseti(L, list + 1, i + 1);
    }
    presort(unsorted, table, has_same_slots(older, table) ? older : NULL);
    stable_sort(unsorted.items, unsorted.spare, count, listed_key_precedes, unsorted.keys);
    for (int i = 0; i < count; i++) {
        note_place(sorted, table, (size_t)unsorted.slots[unsorted.items[i]], i + 1);
        lua_rawgeti(L, list + 1, unsorted.items[i] + 1);
        lua_rawseti(L, list, i + 1);
    }
    sorted->count = count;
    sorted->keys = raw_table(L, list)->array;
    lua_settop(L, list);
    lua_setiuservalue(L, -2, SORTED_KEYS_LIST);
    return sorted;
}

/* Weak, so that it keeps no key alive. A list holds its keys, so no address in it is used again. */
void push_sorted_keys_cache(lua_State *L)
{
    lua_createtable(L, SHARED_LISTS, 0);
    lua_newtable(L);
    lua_pushliteral(L, "kv");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

/* Where the cache has a small table's list; 0 for a large table, which is its own key there. */
static lua_Integer shared_place(const RawTable *table)
{
    size_t node_count = raw_node_count(table);
    if (node_count + table->array_limit > SMALL_SLOTS)
        return 0;
    uint64_t hash = raw_array_size(table);
    for (size_t i = 0; i < node_count; i++)
        hash = hash * 31 +
               (is_filled(table->nodes[i].tag) ? (uint64_t)table->nodes[i].key.integer : 0);
    return (lua_Integer)((hash * 0x9e3779b97f4a7c15U >> 32) % SHARED_LISTS + 1);
}

static SortedKeys *push_cached(lua_State *L, int cache, lua_Integer place)
{
    if (place) {
        lua_rawgeti(L, cache, place);
    } else {
        lua_pushvalue(L, 1);
        lua_rawget(L, cache);
    }
    return lua_touserdata(L, -1);
}

SortedKeys *push_sorted_keys(lua_State *L, int cache)
{
    const RawTable *table = raw_table(L, 1);
    lua_Integer place = shared_place(table);
    SortedKeys *older = push_cached(L, cache, place);
    if (sorted_keys_fit(older, table))
        return older;
    SortedKeys *sorted = NULL;
    while (!sorted)
        sorted = push_newly_sorted(L, older);
    lua_remove(L, -2);
    if (place)
        lua_pushinteger(L, place);
    else
        lua_pushvalue(L, 1);
    lua_pushvalue(L, -2);
    lua_rawset(L, cache);
    return sorted;
}

/* Pushes the list of a large table that has gained no key since it was sealed, or else nothing. */
static SortedKeys *push_sealed(lua_State *L, int cache)
{
    /* graze's own lua_rawseti only makes lists longer. A stranger's might add any key. */
    if (!raw_is_sealed(raw_table(L, 1)) || guard_has_native_code())
        return NULL;
    SortedKeys *sorted = push_cached(L, cache, 0);
    if (sorted && sorted->has_sealed) {
        lua_Unsigned length = lua_rawlen(L, 1);
        sorted->has_sealed = length <= sorted->length;
        sorted->length = length;
        if (sorted->has_sealed)
            return sorted;
    }
    lua_pop(L, 1);
    return NULL;
}

SortedKeys *push_covering_keys(lua_State *L, int cache)
{
    const RawTable *table = raw_table(L, 1);
    if (raw_node_count(table) < SEALED_NODES)
        return push_sorted_keys(L, cache);
    SortedKeys *sorted = push_sealed(L, cache);
    if (!sorted) {
        sorted = push_sorted_keys(L, cache);
        /* A finalizer may have emptied the table meanwhile, and a shared list has no table. */
        sorted->has_sealed =
            !shared_place(table) && table_seal(L, 1) && sorted_keys_fit(sorted, table);
        sorted->gone = 0;
        sorted->length = lua_rawlen(L, 1);
    }
    return sorted;
}

static NodeShape shape_of(const RawNode *node)
{
    return *(const NodeShape *)(const void *)&node->tag;
}

static void scan_chunk(const SortedKeys *sorted, const RawNode *nodes, size_t first)
{
    NodeChunk *chunk = &sorted->chunks[first / CHUNK_NODES];
    chunk->scan = (NodeScan){UINT32_MAX, 0};
    for (size_t i = first; i < first + CHUNK_NODES; i++) {
        chunk->shapes[i - first] = shape_of(&nodes[i]);
        if (!is_filled(nodes[i].tag))
            continue;
        uint32_t place = sorted->places[sorted->array_size + i];
        if (!is_listed(sorted, nodes, i))
            chunk->scan.unlisted++;
        else if (place < chunk->scan.least_place)
            chunk->scan.least_place = place;
    }
}

static NodeScan scan_nodes(SortedKeys *sorted, const RawNode *nodes)
{
    NodeScan scan = {UINT32_MAX, 0};
    for (size_t first = 0; first < sorted->node_count; first += CHUNK_NODES) {
        const NodeChunk *chunk = &sorted->chunks[first / CHUNK_NODES];
        NodeShape changes = {!sorted->is_scanned, 0};
#pragma GCC unroll 8
        for (size_t i = 0; i < CHUNK_NODES; i++)
            changes |= chunk->shapes[i] ^ shape_of(&nodes[first + i]);
        if (changes[0] | changes[1])
            scan_chunk(sorted, nodes, first);
        if (chunk->scan.least_place < scan.least_place)
            scan.least_place = chunk->scan.least_place;
        scan.unlisted += chunk->scan.unlisted;
    }
    sorted->is_scanned = true;
    return scan;
}

/* Puts the key on top of the stack at `least`, if it comes before what is there. */
static void offer(lua_State *L, int least)
{
    Key key = to_key(L, -1);
    Key other = to_key(L, least);
    if (lua_isnil(L, least) || key_precedes(&key, &other))
        lua_copy(L, -1, least);
}

/* Offers the keys of the nodes that `sorted` lacks. Each is reached from the key before it. */
static void offer_unlisted(lua_State *L, const SortedKeys *sorted, int list, int least)
{
    const RawTable *table = raw_table(L, 1);
    size_t array_size = raw_array_size(table);
    if (array_size)
        lua_pushinteger(L, (lua_Integer)array_size);
    else
        lua_pushnil(L);
    uint32_t place_before = 0;
    for (size_t i = 0; i < raw_node_count(table); i++) {
        if (!is_filled(table->nodes[i].tag))
            continue;
        if (sorted && is_listed(sorted, table->nodes, i)) {
            place_before = sorted->places[array_size + i];
            continue;
        }
        if (place_before) {
            lua_pop(L, 1);
            lua_rawgeti(L, list, place_before);
            place_before = 0;
        }
        lua_next(L, 1);
        lua_pop(L, 1);
        offer(L, least);
    }
}

static void offer_nodes_by_list(lua_State *L, int cache, int least)
{
    const RawTable *table = raw_table(L, 1);
    SortedKeys *sorted = push_cached(L, cache, 0);
    NodeScan scan = {.unlisted = UINT32_MAX};
    if (has_same_slots(sorted, table))
        scan = scan_nodes(sorted, table->nodes);
    /* To sort again costs about as much as to offer every key a few times. */
    if (scan.unlisted > raw_node_count(table) / 64) {
        sorted = push_covering_keys(L, cache);
        /* A finalizer may have emptied the table meanwhile. */
        if (sorted->node_count < CHUNK_NODES) {
            offer_unlisted(L, NULL, 0, least);
            return;
        }
        scan = scan_nodes(sorted, table->nodes);
    }
    lua_getiuservalue(L, -1, SORTED_KEYS_LIST);
    int list = lua_gettop(L);
    if (scan.least_place != UINT32_MAX) {
        lua_rawgeti(L, list, scan.least_place);
        lua_replace(L, least);
    }
    if (scan.unlisted)
        offer_unlisted(L, sorted, list, least);
}

/* Replaces the SortedKeys on top of the stack with the first of its keys that is left, or nil. */
static void replace_with_least(lua_State *L, SortedKeys *sorted)
{
    int top = lua_gettop(L);
    lua_getiuservalue(L, top, SORTED_KEYS_LIST);
    for (; lua_rawgeti(L, top + 1, sorted->gone + 1) != LUA_TNIL; sorted->gone++) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL)
            break;
        lua_pop(L, 2);
    }
    lua_copy(L, top + 2, top);
    lua_settop(L, top);
}

void push_least_key(lua_State *L, int cache)
{
    const RawTable *table = raw_table(L, 1);
    SortedKeys *sealed = raw_node_count(table) >= SEALED_NODES ? push_sealed(L, cache) : NULL;
    if (sealed) {
        replace_with_least(L, sealed);
        return;
    }
    lua_pushnil(L);
    int least = lua_gettop(L);
    if (raw_node_count(table) >= CHUNK_NODES)
        offer_nodes_by_list(L, cache, least);
    else
        offer_unlisted(L, NULL, 0, least);
    size_t array_size = raw_array_size(table);
    size_t first = 0;
    while (first < array_size && !is_filled(table->array[first].tag))
        first++;
    if (first < array_size) {
        lua_pushinteger(L, (lua_Integer)first + 1);
        offer(L, least);
    }
    lua_settop(L, least);
}
