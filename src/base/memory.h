/* All of a world's memory comes from one allocator, which may refuse at any time. */
#ifndef GRAZE_BASE_MEMORY_H
#define GRAZE_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

/* The contract of lua_Alloc: a new size of 0 frees, and NULL leaves the block as it was. */
typedef void *(*Reallocate)(void *context, void *block, size_t old_size, size_t new_size);

typedef struct {
    Reallocate reallocate;
    void *context;
    size_t bytes; /* in use */
} Memory;

/* A growing array. All zero is an empty one. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `needed` items in all, and keeps those there. False if memory ran out. */
#define ARRAY_RESERVE(memory, array, needed)                                                       \
    ((needed) <= (array)->capacity ||                                                              \
     ((array)->items = memory_grow((memory), (array)->items, &(array)->capacity, (needed),         \
                                   sizeof((array)->items[0])),                                     \
      (needed) <= (array)->capacity))

#define ARRAY_PUSH(memory, array, item)                                                            \
    (ARRAY_RESERVE(memory, array, (array)->count + 1) &&                                           \
     ((array)->items[(array)->count++] = (item), true))

/* Gives back most of the room beyond `count`, if there is much. The items may move. */
#define ARRAY_TRIM(memory, array)                                                                  \
    ((array)->items = memory_trim((memory), (array)->items, &(array)->capacity, (array)->count,    \
                                  sizeof((array)->items[0])))

#define ARRAY_FREE(memory, array)                                                                  \
    (memory_free((memory), (array)->items, (array)->capacity * sizeof((array)->items[0])),         \
     (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* The block with a larger *capacity; or both unchanged, if memory ran out. */
void *memory_grow(Memory *memory, void *block, size_t *capacity, size_t needed, size_t item_size);

/* The block with a smaller *capacity; or both unchanged, if little is spare or memory ran out. */
void *memory_trim(Memory *memory, void *block, size_t *capacity, size_t count, size_t item_size);

/* All zero; or NULL, if memory ran out. */
void *memory_allocate(Memory *memory, size_t size);

void memory_free(Memory *memory, void *block, size_t size);

#endif
