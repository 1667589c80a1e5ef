/*
 * Decoded images, fonts and sounds. They live outside the game's heap, one slot to a file, and a
 * new version of a file takes the place of the old: so saving one for ever uses no more memory.
 */
#ifndef GRAZE_HOST_ASSETS_ASSET_SLOTS_H
#define GRAZE_HOST_ASSETS_ASSET_SLOTS_H

#include <lua.h>
#include <stddef.h>

/* A decoder gives the asset and its size in memory, or no asset and the reason. */
typedef struct {
    void *asset;
    size_t size;
    char problem[200];
} Decoded;

typedef struct {
    const char *name;
    /* Keeps no pointer into the bytes. Called with the watchdog held. */
    Decoded (*decode)(const unsigned char *bytes, size_t size);
    void (*destroy)(void *asset);
} AssetKind;

__attribute__((format(printf, 1, 2))) Decoded decode_failure(const char *format, ...);

/* The slot of the file that an argument names, loaded if need be. Raises if it cannot be. */
int check_asset(lua_State *L, int index, const AssetKind *kind);

/* The same for a file that is built into the program. */
int check_built_in_asset(lua_State *L, const char *path, const AssetKind *kind);

/* For a slot that was just checked. */
void *asset_in_slot(int slot);

/* For a slot that was kept, which may since hold another asset or none. NULL if not of this kind.
 */
void *asset_if_present(int slot, const AssetKind *kind);

/* set_asset_finder(find): find() gives the table runtime.game.assets, and is called on first use.
 */
int l_set_asset_finder(lua_State *L);

#endif
