/* One frame's commands, in scene pixels, kept until they are shown. */
#ifndef GRAZE_HOST_RENDER_COMMAND_LIST_H
#define GRAZE_HOST_RENDER_COMMAND_LIST_H

#include <stdatomic.h>
#include <stddef.h>

#include "host/render/commands.h"

enum { COMMAND_LIST_MAX_MIB = 256 };

typedef enum {
    COMMAND_BOX,
    COMMAND_DISC,
    COMMAND_ROUND,
    COMMAND_RADIAL,
    COMMAND_GRADIENT,
    COMMAND_POLYGON,
    COMMAND_SPRITE,
    COMMAND_TEXT,
    COMMAND_CLIP,  /* a BoxCommand that confines the commands after it */
    COMMAND_BLEND, /* a Blend for the commands after it */
    COMMAND_MASK,
    COMMAND_UNMASK,
    COMMAND_CANVAS,
    COMMAND_END
} CommandKind;

/* Stands before each command. */
typedef struct {
    uint16_t kind;
    uint16_t owner; /* whose code drew it */
    uint32_t size;  /* the bytes from this header to the next */
} CommandHeader;

typedef struct {
    unsigned char *bytes;
    size_t size, capacity;
    int width, height;
} CommandList;

bool command_list_grow(CommandList *list, size_t more);

/* Room for a command, which counts only after command_list_keep. NULL if the list is full. */
static inline void *command_list_reserve(CommandList *list, CommandKind kind, unsigned owner,
                                         size_t size)
{
    size_t whole = sizeof(CommandHeader) + ((size + 7) & ~(size_t)7);
    if (whole > list->capacity - list->size && !command_list_grow(list, whole))
        return NULL;
    CommandHeader *header = (CommandHeader *)(list->bytes + list->size);
    *header = (CommandHeader){(uint16_t)kind, (uint16_t)owner, (uint32_t)whole};
    return header + 1;
}

static inline void command_list_keep(CommandList *list)
{
    /* The watchdog may leave at any instruction, and must not leave half a command behind. */
    atomic_signal_fence(memory_order_release);
    list->size += ((const CommandHeader *)(list->bytes + list->size))->size;
}

#endif
