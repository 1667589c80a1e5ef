#include "base/memory.h"

#include <stdint.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 8, DOUBLING_BYTES = 1 << 15 };

/* Large arrays grow gently, as their slack counts against the bytes that a body costs. */
static size_t next_capacity(size_t capacity, size_t needed, size_t item_size)
{
    size_t next = capacity * item_size < DOUBLING_BYTES ? capacity * 2 : capacity + capacity / 8;
    if (next < SMALLEST_CAPACITY)
        next = SMALLEST_CAPACITY;
    return next > needed ? next : needed;
}

void *memory_grow(Memory *memory, void *block, size_t *capacity, size_t needed, size_t item_size)
{
    size_t next = next_capacity(*capacity, needed, item_size);
    if (next > SIZE_MAX / 2 / item_size)
        return block;
    size_t old_size = *capacity * item_size;
    void *grown = memory->reallocate(memory->context, block, old_size, next * item_size);
    if (!grown)
        return block;
    memory->bytes += next * item_size - old_size;
    *capacity = next;
    return grown;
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
