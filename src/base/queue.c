#include "base/queue.h"

static bool comes_before(const QueueItem *a, const QueueItem *b)
{
    return a->key < b->key || (a->key == b->key && a->id < b->id);
}

bool queue_push(Queue *queue, Memory *memory, QueueItem item)
{
    if (!ARRAY_PUSH(memory, queue, item))
        return false;
    QueueItem *heap = queue->items;
    size_t place = queue->count - 1;
    for (; place > 0 && comes_before(&item, &heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = item;
    return true;
}

QueueItem queue_pop(Queue *queue)
{
    QueueItem *heap = queue->items;
    size_t count = --queue->count, place = 0;
    QueueItem first = heap[0], last = heap[count];
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && comes_before(&heap[child + 1], &heap[child]);
        if (!comes_before(&heap[child], &last))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return first;
}
