/* A priority queue. All zero is an empty one, and ARRAY_FREE frees it. */
#ifndef GRAZE_BASE_QUEUE_H
#define GRAZE_BASE_QUEUE_H

#include "base/memory.h"

#include <stdint.h>

typedef struct {
    double key;
    uint32_t id;
    uint32_t payload; /* takes no part in the order */
} QueueItem;

typedef ARRAY(QueueItem) Queue;

/* False if memory ran out. */
bool queue_push(Queue *queue, Memory *memory, QueueItem item);

/* The item of least key, and then of least id. There must be one. */
QueueItem queue_pop(Queue *queue);

#endif
