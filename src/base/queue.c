#include "base/queue.h"

static bool alarm_before(const Alarm *a, const Alarm *b)
{
    return a->time < b->time || (a->time == b->time && a->number < b->number);
}

bool alarms_add(Alarms *alarms, Memory *memory, Alarm alarm)
{
    if (!ARRAY_PUSH(memory, alarms, alarm))
        return false;
    Alarm *heap = alarms->items;
    size_t place = alarms->count - 1;
    for (; place > 0 && alarm_before(&alarm, &heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = alarm;
    return true;
}

Alarm alarms_take(Alarms *alarms)
{
    Alarm *heap = alarms->items;
    size_t count = --alarms->count, place = 0;
    Alarm first = heap[0], last = heap[count];
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && alarm_before(&heap[child + 1], &heap[child]);
        if (!alarm_before(&heap[child], &last))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return first;
}
