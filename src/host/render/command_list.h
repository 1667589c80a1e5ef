/* One frame's marks, in scene pixels, kept until they are shown. */
#ifndef GRAZE_HOST_RENDER_COMMAND_LIST_H
#define GRAZE_HOST_RENDER_COMMAND_LIST_H

#include <stdatomic.h>
#include <stddef.h>

#include "host/render/commands.h"

enum { MARK_LIST_MAX_MIB = 256 };

/* MARK_CLIP is a BoxMark that confines the marks after it. */
typedef enum {
    MARK_BOX,
    MARK_CLIP,
    MARK_DISC,
    MARK_ROUND,
    MARK_POLYGON,
    MARK_SPRITE,
    MARK_TEXT
} MarkKind;

/* Stands before each mark. */
typedef struct {
    uint16_t kind;
    uint16_t owner; /* whose code drew it */
    uint32_t size;  /* the bytes from this header to the next */
} MarkHeader;

typedef struct {
    unsigned char *bytes;
    size_t size, capacity;
    int width, height;
} MarkList;

bool mark_list_grow(MarkList *list, size_t more);

/* Room for a mark, which counts only after mark_list_keep. NULL if the list is full. */
static inline void *mark_list_reserve(MarkList *list, MarkKind kind, unsigned owner, size_t size)
{
    size_t whole = sizeof(MarkHeader) + ((size + 7) & ~(size_t)7);
    if (whole > list->capacity - list->size && !mark_list_grow(list, whole))
        return NULL;
    MarkHeader *header = (MarkHeader *)(list->bytes + list->size);
    *header = (MarkHeader){(uint16_t)kind, (uint16_t)owner, (uint32_t)whole};
    return header + 1;
}

static inline void mark_list_keep(MarkList *list)
{
    /* The watchdog may leave at any instruction, and must not leave half a mark behind. */
    atomic_signal_fence(memory_order_release);
    list->size += ((const MarkHeader *)(list->bytes + list->size))->size;
}

#endif
