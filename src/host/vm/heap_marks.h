/* A set of the objects in the game's heap, at a bit each: a Lua table would be far slower. */
#ifndef GRAZE_HOST_VM_HEAP_MARKS_H
#define GRAZE_HOST_VM_HEAP_MARKS_H

#include "host/vm/heap.h"

#include <lua.h>
#include <string.h>

typedef struct {
    uint8_t *bits;
    size_t count;
} HeapMarks;

/* No two objects start within this many bytes. */
enum { HEAP_BYTES_PER_MARK = 16 };

/* Pushes the userdata that holds the bits. What is made later may lie beyond them. */
static inline HeapMarks heap_marks_push(lua_State *L)
{
    size_t count = heap_extent() / HEAP_BYTES_PER_MARK;
    size_t bytes = count / 8 + 1;
    return (HeapMarks){memset(lua_newuserdatauv(L, bytes, 0), 0, bytes), count};
}

static inline bool heap_marks_has(HeapMarks marks, const void *object)
{
    size_t at = heap_offset(object) / HEAP_BYTES_PER_MARK;
    return at < marks.count && marks.bits[at / 8] & 1U << at % 8;
}

/* False if it was in the set already, or cannot be. */
static inline bool heap_marks_add(HeapMarks marks, const void *object)
{
    size_t at = heap_offset(object) / HEAP_BYTES_PER_MARK;
    if (at >= marks.count || marks.bits[at / 8] & 1U << at % 8)
        return false;
    marks.bits[at / 8] |= (uint8_t)(1U << at % 8);
    return true;
}

static inline void heap_marks_remove(HeapMarks marks, const void *object)
{
    size_t at = heap_offset(object) / HEAP_BYTES_PER_MARK;
    if (at < marks.count)
        marks.bits[at / 8] &= (uint8_t) ~(1U << at % 8);
}

static inline void heap_marks_add_keys(HeapMarks marks, lua_State *L, int table)
{
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        heap_marks_add(marks, lua_topointer(L, -2));
}

#endif
