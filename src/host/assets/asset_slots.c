#include "host/assets/asset_slots.h"

#include <lauxlib.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "host/assets/embedded.h"
#include "host/vm/guard.h"
#include "host/vm/heap.h"
#include "host/vm/owners.h"
#include "host/vm/watchdog.h"

/* The scene has these limits to itself, and all mods together have them once more. */
enum { MAX_FILES = 16384, MAX_TOTAL_MIB = 2048 };
enum { MAX_SLOTS = 2 * MAX_FILES, MAX_FILES_OF_MOD = 4096 };

/* A filled slot is in two hash tables, whose buckets are lists through the slots. */
typedef enum { BY_KEY, BY_PATH, TABLE_COUNT } Table;

typedef struct Slot {
    const AssetKind *kind; /* NULL once it is emptied */
    unsigned owner;        /* whose file it is, whoever asked for it */
    char *path, *key;
    size_t key_size;
    void *asset;
    size_t size;
    /*
     * What the game's heap remembers: the slot, plus MAX_SLOTS for each load. A heap restored
     * from before the last load is thus found out, and asks again which version it should have.
     */
    lua_Integer handle;
    struct Slot *next[TABLE_COUNT];
} Slot;

typedef struct {
    const AssetKind *kind;
    const char *path, *key;
    size_t key_size;
    unsigned owner;
} Request;

typedef struct {
    int files;
    size_t bytes;
} Usage;

static Slot slots[MAX_SLOTS + 1]; /* the last is never filled */
static int slot_count;
static Slot *buckets[TABLE_COUNT][MAX_FILES];
static int emptied[MAX_SLOTS], emptied_count;
static Usage usage_of_owner[HEAP_OWNERS], usage_of_mods;

/* Its address is the registry key of runtime.game.assets, or until first use of what finds it. */
static const char assets_key;

Decoded decode_failure(const char *format, ...)
{
    Decoded decoded = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(decoded.problem, sizeof decoded.problem, format, arguments);
    va_end(arguments);
    return decoded;
}

void *asset_in_slot(int slot)
{
    return slots[slot].asset;
}

void *asset_if_present(int slot, const AssetKind *kind)
{
    return slots[slot].kind == kind ? slots[slot].asset : NULL;
}

static Slot **bucket(Table table, const char *name, size_t size)
{
    return &buckets[table][crc32_z(0, (const Bytef *)name, size) % MAX_FILES];
}

static Slot **bucket_of(Table table, const Slot *slot)
{
    return table == BY_KEY ? bucket(table, slot->key, slot->key_size)
                           : bucket(table, slot->path, strlen(slot->path));
}

static int find_version(Request request)
{
    for (Slot *slot = *bucket(BY_KEY, request.key, request.key_size); slot;
         slot = slot->next[BY_KEY])
        if (slot->kind == request.kind && slot->key_size == request.key_size &&
            memcmp(slot->key, request.key, request.key_size) == 0)
            return (int)(slot - slots);
    return -1;
}

/* The slot of the file's older version, or else an empty one. */
static int slot_for(Request request)
{
    /* Built-in files all have the empty path. */
    Slot *slot = request.path[0] ? *bucket(BY_PATH, request.path, strlen(request.path)) : NULL;
    for (; slot; slot = slot->next[BY_PATH])
        if (slot->kind == request.kind && strcmp(slot->path, request.path) == 0)
            return (int)(slot - slots);
    return emptied_count ? emptied[emptied_count - 1] : slot_count;
}

static Usage usage_plus(Usage usage, int files, size_t size)
{
    return (Usage){usage.files + files, usage.bytes + (size_t)files * size};
}

/* Books a slot to its owner with 1, and off again with -1. */
static void count_usage(const Slot *slot, int sign)
{
    usage_of_owner[slot->owner] = usage_plus(usage_of_owner[slot->owner], sign, slot->size);
    if (slot->owner)
        usage_of_mods = usage_plus(usage_of_mods, sign, slot->size);
    owners_add_asset_bytes(slot->owner, sign * (ptrdiff_t)slot->size);
}

static void empty_slot(Slot *slot)
{
    if (!slot->kind)
        return;
    for (Table table = 0; table < TABLE_COUNT; table++) {
        Slot **link = bucket_of(table, slot);
        while (*link != slot)
            link = &(*link)->next[table];
        *link = slot->next[table];
    }
    count_usage(slot, -1);
    slot->kind->destroy(slot->asset);
    free(slot->key);
    *slot = (Slot){.handle = slot->handle};
    emptied[emptied_count++] = (int)(slot - slots);
}

/* The index is the one that slot_for has just given. */
static bool fill_slot(int index, Request request, Decoded decoded)
{
    Slot *slot = &slots[index];
    char *names = malloc(request.key_size + strlen(request.path) + 1);
    if (!names)
        return false;
    memcpy(names, request.key, request.key_size);
    memcpy(names + request.key_size, request.path, strlen(request.path) + 1);
    empty_slot(slot);
    if (index == slot_count)
        slot->handle = slot_count++;
    else
        emptied_count--;
    *slot = (Slot){.kind = request.kind,
                   .owner = request.owner,
                   .path = names + request.key_size,
                   .key = names,
                   .key_size = request.key_size,
                   .asset = decoded.asset,
                   .size = decoded.size,
                   .handle = slot->handle + MAX_SLOTS};
    for (Table table = 0; table < TABLE_COUNT; table++) {
        Slot **first = bucket_of(table, slot);
        slot->next[table] = *first;
        *first = slot;
    }
    count_usage(slot, 1);
    return true;
}

/* What a usage becomes with an asset of this size, which may replace one that it counts. */
static Usage usage_with(Usage usage, size_t size, const Slot *old, bool counts_old)
{
    return usage_plus(old->kind && counts_old ? usage_plus(usage, -1, old->size) : usage, 1, size);
}

/* Gives the same back if it is within the limits, and else the reason. */
static Decoded check_limits(int index, unsigned owner, Decoded decoded)
{
    const Slot *old = &slots[index];
    Usage own = usage_with(usage_of_owner[owner], decoded.size, old, old->owner == owner);
    if (owner && own.files > MAX_FILES_OF_MOD)
        return decode_failure("a mod's limit of %d images, fonts and sounds is reached",
                              MAX_FILES_OF_MOD);
    if (owner && own.bytes > guard_mod_memory_limit())
        return decode_failure("the mod's images, fonts and sounds would pass its limit of %d MiB "
                              "(--memory-limit changes it)",
                              (int)(guard_mod_memory_limit() >> 20));
    Usage all = owner ? usage_with(usage_of_mods, decoded.size, old, old->owner != 0) : own;
    if (all.files > MAX_FILES)
        return decode_failure("the limit of %d images, fonts and sounds is reached", MAX_FILES);
    if (all.bytes > (size_t)MAX_TOTAL_MIB << 20)
        return decode_failure("images, fonts and sounds would pass the limit of %d MiB",
                              MAX_TOTAL_MIB);
    return decoded;
}

static Decoded decode_into(int index, Request request, const unsigned char *bytes, size_t size)
{
    if (size == 0)
        return decode_failure("the file is empty");
    Decoded decoded = request.kind->decode(bytes, size);
    if (!decoded.asset)
        return decoded;
    Decoded checked = check_limits(index, request.owner, decoded);
    if (checked.asset && fill_slot(index, request, decoded))
        return decoded;
    request.kind->destroy(decoded.asset);
    return checked.asset ? decode_failure("not enough memory") : checked;
}

static int refuse(lua_State *L, Request request, const char *problem)
{
    return luaL_error(L, "cannot load %s '%s': %s", request.kind->name, request.path, problem);
}

static int load(lua_State *L, int index, Request request, const void *bytes, size_t size)
{
    watchdog_hold();
    Decoded decoded = decode_into(index, request, bytes, size);
    watchdog_release();
    return decoded.asset ? index : refuse(L, request, decoded.problem);
}

int check_built_in_asset(lua_State *L, const char *path, const AssetKind *kind)
{
    /* No file has an empty path, so none can take this slot over. */
    Request request = {kind, "", path, strlen(path), 0};
    int index = find_version(request);
    if (index >= 0)
        return index;
    const EmbeddedFile *file = embedded_find(path);
    return load(L, slot_for(request), request, file->bytes, file->size);
}

/* Calls assets[name](argument), which gives a string, or nil and the reason. Leaves two results. */
static const char *ask(lua_State *L, int assets, const char *name, int argument, Request request,
                       size_t *size)
{
    lua_getfield(L, assets, name);
    lua_pushvalue(L, argument);
    lua_call(L, 1, 2);
    if (lua_type(L, -2) != LUA_TSTRING)
        refuse(L, request, lua_tostring(L, -1));
    return lua_tolstring(L, -2, size);
}

/* A file that is saved in a bad state, or is still being written, stops no game. */
static int reload(lua_State *L, int assets, int index, Request request, const void *bytes,
                  size_t size)
{
    watchdog_hold();
    Decoded decoded = decode_into(index, request, bytes, size);
    watchdog_release();
    if (!decoded.asset) {
        lua_getfield(L, assets, "warn");
        lua_pushfstring(L, "cannot load %s '%s': %s; the old one stays", request.kind->name,
                        request.path, decoded.problem);
        lua_call(L, 1, 0);
    }
    return index;
}

static int locate_and_load(lua_State *L, int assets, int path, const AssetKind *kind)
{
    Request request = {kind, lua_tostring(L, path), NULL, 0, 0};
    if (!request.path[0])
        refuse(L, request, "the path is empty");
    request.key = ask(L, assets, "locate", path, request, &request.key_size);
    request.owner = (unsigned)lua_tointeger(L, -1) % HEAP_OWNERS;
    int index = find_version(request);
    if (index >= 0)
        return index;
    size_t size = 0;
    const char *bytes = ask(L, assets, "bytes", lua_gettop(L) - 1, request, &size);
    index = slot_for(request);
    /* A key is the file's place, a zero byte, and its version. */
    if (slots[index].kind && strcmp(slots[index].key, request.key) == 0)
        return reload(L, assets, index, request, bytes, size);
    return load(L, index, request, bytes, size);
}

static void push_assets(lua_State *L)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &assets_key) == LUA_TTABLE)
        return;
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &assets_key);
}

int check_asset(lua_State *L, int index, const AssetKind *kind)
{
    int top = lua_gettop(L);
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_typeerror(L, index, lua_pushfstring(L, "path of the %s", kind->name));
    push_assets(L);
    lua_getfield(L, top + 1, "loaded");
    lua_pushvalue(L, index);
    lua_gettable(L, top + 2);
    lua_Integer handle = lua_tointeger(L, -1);
    int slot = (int)(handle & (MAX_SLOTS - 1));
    if (slots[slot].handle != handle || slots[slot].kind != kind) {
        slot = locate_and_load(L, top + 1, index, kind);
        lua_pushvalue(L, index);
        lua_pushinteger(L, slots[slot].handle);
        lua_settable(L, top + 2);
    }
    lua_settop(L, top);
    return slot;
}

int l_set_asset_finder(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &assets_key);
    return 0;
}

/* release(mod) */
static int l_release(lua_State *L)
{
    lua_Integer owner = luaL_checkinteger(L, 1);
    for (int i = 0; i < slot_count; i++)
        if (slots[i].owner == owner)
            empty_slot(&slots[i]);
    return 0;
}

int luaopen_host_asset_slots(lua_State *L)
{
    static const luaL_Reg functions[] = {{"release", l_release}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
