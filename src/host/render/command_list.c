#include "host/render/command_list.h"

#include <stdlib.h>

#include "host/vm/watchdog.h"

bool command_list_grow(CommandList *list, size_t more)
{
    size_t capacity = list->capacity ? list->capacity : (size_t)1 << 16;
    while (capacity - list->size < more)
        capacity *= 2;
    if (capacity > (size_t)COMMAND_LIST_MAX_MIB << 20)
        return false;

    watchdog_hold();
    unsigned char *bytes = realloc(list->bytes, capacity);
    if (bytes) {
        list->bytes = bytes;
        list->capacity = capacity;
    }
    watchdog_release();
    return bytes != NULL;
}
