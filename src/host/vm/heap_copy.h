/* Memory that holds an image of the heap. */
#ifndef GRAZE_HOST_VM_HEAP_COPY_H
#define GRAZE_HOST_VM_HEAP_COPY_H

#include <stdbool.h>
#include <stddef.h>

/* All zero is an empty copy. */
typedef struct {
    unsigned char *image;
    size_t size;     /* of the image */
    size_t resident; /* what it takes of the system's memory */
    size_t reserved; /* of address space */
} HeapCopy;

/* Saves the heap over what the copy held. False, and the copy is empty, if there is no room. */
bool heap_copy_take(HeapCopy *copy);

/* Takes up to this many more bytes from the system, which is slower to give them than a copy is to
 * fill them. What the copy held is lost. */
void heap_copy_prepare(HeapCopy *copy, size_t bytes);

/* Gives back the memory that only earlier, larger images needed. */
void heap_copy_trim(HeapCopy *copy);

void heap_copy_release(HeapCopy *copy);

#endif
