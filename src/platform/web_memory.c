/* Memory in the browser: one range that only grows, which malloc and the game's heap share. */
#include "platform/os.h"

#include <stdlib.h>
#include <unistd.h>

/* As -sMAXIMUM_MEMORY in mk/ports/web.mk. */
#define ALL_MEMORY ((size_t)1 << 31)

size_t os_page_size(void)
{
    return 4096;
}

bool os_pages_are_lazy(void)
{
    return false;
}

void *os_pages_allocate(size_t bytes)
{
    return calloc(bytes, 1);
}

void os_pages_free(void *pages, size_t bytes)
{
    (void)bytes;
    free(pages);
}

bool os_pages_discard(void *pages, size_t bytes)
{
    (void)pages, (void)bytes;
    return false;
}

void *os_shared_allocate(size_t bytes)
{
    return os_pages_allocate(bytes);
}

void os_shared_free(void *shared, size_t bytes)
{
    os_pages_free(shared, bytes);
}

static size_t to_next_unit(const void *address)
{
    return -(uintptr_t)address % OS_EXTENT_UNIT;
}

/* Extents may lie anywhere above today's end of memory, whatever capacity is asked for. */
bool os_arena_open(OsArena *arena, size_t capacity)
{
    (void)capacity;
    unsigned char *end = sbrk(0);
    unsigned char *base = end + to_next_unit(end);
    *arena = (OsArena){.base = base, .size = ALL_MEMORY - (uintptr_t)base};
    return true;
}

void *os_arena_grow(OsArena *arena, size_t bytes)
{
    unsigned char *end = sbrk(0);
    size_t padding = to_next_unit(end);
    if (bytes + padding >= ALL_MEMORY - (uintptr_t)end || sbrk((intptr_t)(padding + bytes)) != end)
        return NULL;
    arena->used = (size_t)(end + padding + bytes - arena->base);
    return end + padding;
}
