/* The one heap of the running game: Lua and every World live in it, so a copy of it is the game. */
#ifndef GRAZE_HOST_VM_HEAP_H
#define GRAZE_HOST_VM_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Owner 0 is the scene; the others are mods. */
enum { HEAP_OWNERS = 1024 };

/* Empties the heap. The first call fixes its capacity. False if the system has no such room. */
bool heap_reset(size_t capacity);

/* As lua_Alloc: frees when new_size is 0, and gives NULL when full. Blocks align to 8 bytes. */
void *heap_resize(void *block, size_t old_size, size_t new_size, unsigned owner);

size_t heap_used(void);
size_t heap_used_by(unsigned owner);

/* For a pointer near the start of a block: its rank in order of allocation. 0 outside the heap. */
uint64_t heap_serial(const void *pointer);
unsigned heap_owner(const void *pointer);
uint64_t heap_last_serial(void);
void heap_swap_serials(const void *a, const void *b);

/* Where a pointer lies in the heap: below heap_extent() if it is inside. */
size_t heap_offset(const void *pointer);
size_t heap_extent(void);

/* An image holds heap_image_size() bytes, and is valid in this process only. */
size_t heap_image_size(void);
void heap_save(void *image);
void heap_restore(const void *image);

#endif
