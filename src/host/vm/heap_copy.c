/* Mapped, as malloc would keep freed images, and history would outgrow its limit. */
#include "host/vm/heap_copy.h"

#include "host/vm/heap.h"
#include "platform/os.h"

static size_t in_whole_pages(size_t bytes)
{
    size_t page = os_page_size();
    return (bytes + page - 1) / page * page;
}

void heap_copy_release(HeapCopy *copy)
{
    if (copy->image)
        os_pages_free(copy->image, copy->reserved);
    *copy = (HeapCopy){0};
}

static bool reserve(HeapCopy *copy, size_t size)
{
    if (size > copy->reserved) {
        heap_copy_release(copy);
        /* Fresh pages cost more than the copy, so leave room for the heap to breathe. */
        size_t room = os_pages_are_lazy() ? 2 * size : size;
        copy->image = os_pages_allocate(room);
        if (!copy->image)
            return false;
        copy->reserved = room;
    }
    return true;
}

void heap_copy_prepare(HeapCopy *copy, size_t bytes)
{
    size_t size = in_whole_pages(heap_image_size());
    if (!reserve(copy, size))
        return;
    size_t page = os_page_size();
    for (size_t end = copy->resident + bytes; copy->resident < size && copy->resident < end;) {
        copy->image[copy->resident] = 0;
        copy->resident += page;
    }
}

bool heap_copy_take(HeapCopy *copy)
{
    size_t size = in_whole_pages(heap_image_size());
    if (!reserve(copy, size))
        return false;
    heap_save(copy->image);
    copy->size = size;
    if (size > copy->resident)
        copy->resident = size;
    return true;
}

void heap_copy_trim(HeapCopy *copy)
{
    size_t spare = copy->resident - copy->size;
    if (spare > 0 && os_pages_discard(copy->image + copy->size, spare))
        copy->resident = copy->size;
}
