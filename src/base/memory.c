#include "base/memory.h"

#include <stdint.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 8, DOUBLING_BYTES = 1 << 15, LEAST_TRIMMED_BYTES = 1 << 15 };

/* Large arrays grow gently, as their slack counts against the bytes that a body costs. */
static size_t next_capacity(size_t capacity, size_t needed, size_t item_size)
{
    size_t next = capacity * item_size < DOUBLING_BYTES ? capacity * 2 : capacity + capacity / 8;
    if (next < SMALLEST_CAPACITY)
        next = SMALLEST_CAPACITY;
    return next > needed ? next : needed;
}

static void *resize(Memory *memory, void *block, size_t *capacity, size_t next, size_t item_size)
{
    size_t old_size = *capacity * item_size;
    void *resized = memory->reallocate(memory->context, block, old_size, next * item_size);
    if (!resized)
        return block;
    memory->bytes += next * item_size - old_size;
    *capacity = next;
    return resized;
}

void *memory_grow(Memory *memory, void *block, size_t *capacity, size_t needed, size_t item_size)
{
    size_t next = next_capacity(*capacity, needed, item_size);
    if (next > SIZE_MAX / 2 / item_size)
        return block;
    return resize(memory, block, capacity, next, item_size);
}

/* Some room stays, so that a count which wavers does not make the array grow again at once. */
void *memory_trim(Memory *memory, void *block, size_t *capacity, size_t count, size_t item_size)
{
    size_t next = count + count / 32 + SMALLEST_CAPACITY;
    if (next * item_size + LEAST_TRIMMED_BYTES > *capacity * item_size)
        return block;
    return resize(memory, block, capacity, next, item_size);
}

void *memory_allocate(Memory *memory, size_t size)
{
    void *block = memory->reallocate(memory->context, NULL, 0, size);
    if (!block)
        return NULL;
    memory->bytes += size;
    return memset(block, 0, size);
}

void memory_free(Memory *memory, void *block, size_t size)
{
    if (!block)
        return;
    memory->reallocate(memory->context, block, size, 0);
    memory->bytes -= size;
}
