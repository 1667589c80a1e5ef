#include "world/event_log.h"

void event_log_clear(EventLog *log, Memory *memory)
{
    ARRAY_FREE(memory, &log->notes);
    ARRAY_FREE(memory, &log->blows);
    ARRAY_FREE(memory, &log->known);
    ARRAY_FREE(memory, &log->subscriptions);
    ARRAY_FREE(memory, &log->report);
    ARRAY_FREE(memory, &log->before);
    ARRAY_FREE(memory, &log->now);
    ARRAY_FREE(memory, &log->noted);
    ARRAY_FREE(memory, &log->spare);
    ARRAY_FREE(memory, &log->statuses);
}

void event_log_flag_slots(const EventLog *log, SlotFlags *states)
{
    slots_lower(states, SLOT_NOTED);
    for (size_t i = 0; i < log->known.count; i++) {
        states->items[pair_first(log->known.items[i])] |= SLOT_NOTED;
        states->items[pair_second(log->known.items[i])] |= SLOT_NOTED;
    }
    for (size_t i = 0; i < log->notes.count; i++) {
        states->items[log->notes.items[i].a] |= SLOT_NOTED;
        states->items[log->notes.items[i].b] |= SLOT_NOTED;
    }
}

void event_log_renumber(EventLog *log, const uint32_t *new_slots)
{
    for (size_t i = 0; i < log->known.count; i++) {
        Pair *pair = &log->known.items[i];
        *pair = pair_of(new_slots[pair_first(*pair)], new_slots[pair_second(*pair)]);
    }
    for (size_t i = 0; i < log->notes.count; i++) {
        Event *note = &log->notes.items[i];
        note->a = new_slots[note->a];
        note->b = new_slots[note->b];
    }
}
