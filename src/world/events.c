#include "world/events.h"

#include "base/sort.h"
#include "geom/collide.h"
#include "world/world.h"

/* At least this many of the latest notes are kept, and at most twice as many. */
enum { NOTES_KEPT = 4096, NOTES_KEPT_PER_BODY = 2 };

enum { STEPS_WATCHED = 60 };

/* A game's first reading comes after its first step, and must be as full as the others. */
void events_init(Events *events)
{
    *events = (Events){.watched_steps = 1};
}

void events_clear(Events *events, Memory *memory)
{
    ARRAY_FREE(memory, &events->notes);
    ARRAY_FREE(memory, &events->known);
    ARRAY_FREE(memory, &events->report);
    ARRAY_FREE(memory, &events->noted);
    ARRAY_FREE(memory, &events->standings);
    events_init(events);
}

void events_flag_slots(const Events *events, SlotStates *states)
{
    slots_lower(states, SLOT_NOTED);
    for (size_t i = 0; i < events->known.count; i++) {
        states->items[pair_first(events->known.items[i])] |= SLOT_NOTED;
        states->items[pair_second(events->known.items[i])] |= SLOT_NOTED;
    }
    for (size_t i = 0; i < events->notes.count; i++) {
        states->items[events->notes.items[i].a] |= SLOT_NOTED;
        states->items[events->notes.items[i].b] |= SLOT_NOTED;
    }
}

void events_renumber(Events *events, const uint64_t *new_slots)
{
    for (size_t i = 0; i < events->known.count; i++) {
        Pair *pair = &events->known.items[i];
        *pair = pair_of((uint32_t)new_slots[pair_first(*pair)],
                        (uint32_t)new_slots[pair_second(*pair)]);
    }
    for (size_t i = 0; i < events->notes.count; i++) {
        Event *note = &events->notes.items[i];
        note->a = (uint32_t)new_slots[note->a];
        note->b = (uint32_t)new_slots[note->b];
    }
}

bool world_note(World *world, Event note)
{
    EventList *notes = &world->events.notes;
    size_t kept = NOTES_KEPT + NOTES_KEPT_PER_BODY * world->count;
    if (notes->count >= 2 * kept) {
        memmove(notes->items, notes->items + notes->count - kept, kept * sizeof note);
        notes->count = kept;
    }
    world->states.items[note.a] |= SLOT_NOTED;
    world->states.items[note.b] |= SLOT_NOTED;
    return ARRAY_PUSH(&world->memory, notes, note);
}

bool world_note_hit(World *world, const Body *mover, const Body *other, Vec normal)
{
    return world_note(world, (Event){mover->slot, other->slot, EVENT_HIT, normal});
}

bool world_note_crossing(World *world, const Body *mover, const Body *other)
{
    EventKind kind = shape_overlaps(&mover->shape, &other->shape) ? EVENT_ENTER : EVENT_EXIT;
    return world_note(world, (Event){.a = mover->slot, .b = other->slot, .kind = kind});
}

/* The place of a pair in a sorted list, or the list's count. */
static size_t find_pair(const PairList *list, Pair pair)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle] < pair)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && list->items[low] == pair ? low : list->count;
}

/* For asking a sorted list about pairs that come in order. */
typedef struct {
    const PairList *list;
    size_t next;
} Cursor;

static bool cursor_finds(Cursor *cursor, Pair pair)
{
    while (cursor->next < cursor->list->count && cursor->list->items[cursor->next] < pair)
        cursor->next++;
    return cursor->next < cursor->list->count && cursor->list->items[cursor->next] == pair;
}

/* Sets `noted` to the pairs that crossed, and `standings` to how each stood at the last reading. */
static bool list_noted_pairs(World *world)
{
    Events *events = &world->events;
    PairList *noted = &events->noted;
    if (!ARRAY_RESERVE(&world->memory, noted, events->notes.count) ||
        !ARRAY_RESERVE(&world->memory, &events->standings, events->notes.count) ||
        !ARRAY_RESERVE(&world->memory, &world->keys, events->notes.count))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < events->notes.count; i++) {
        const Event *note = &events->notes.items[i];
        if (note->kind != EVENT_HIT)
            noted->items[count++] = pair_of(note->a, note->b);
    }
    sort_keys(noted->items, world->keys.items, count);
    Cursor known = {&events->known, 0};
    noted->count = 0;
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && noted->items[i + 1] == noted->items[i])
            continue;
        events->standings.items[noted->count] =
            (Standing){cursor_finds(&known, noted->items[i]), (uint32_t)(i + 1 - first)};
        first = i + 1;
        noted->items[noted->count++] = noted->items[i];
    }
    return true;
}

static bool report(World *world, EventKind kind, Pair pair)
{
    Event event = {.a = pair_first(pair), .b = pair_second(pair), .kind = kind};
    return ARRAY_PUSH(&world->memory, &world->events.report, event);
}

/* Reports the pairs of `list` that are neither in `other` nor noted. */
static bool report_difference(World *world, EventKind kind, const PairList *list,
                              const PairList *other)
{
    Cursor others = {other, 0};
    Cursor noted = {&world->events.noted, 0};
    for (size_t i = 0; i < list->count; i++) {
        Pair pair = list->items[i];
        if (!cursor_finds(&others, pair) && !cursor_finds(&noted, pair) &&
            !report(world, kind, pair))
            return false;
    }
    return true;
}

static bool change_side(World *world, size_t place, bool inside)
{
    Events *events = &world->events;
    if (events->standings.items[place].inside == inside)
        return true;
    events->standings.items[place].inside = inside;
    return report(world, inside ? EVENT_ENTER : EVENT_EXIT, events->noted.items[place]);
}

static bool replay_note(World *world, Event note)
{
    if (note.kind == EVENT_HIT)
        return ARRAY_PUSH(&world->memory, &world->events.report, note);
    size_t place = find_pair(&world->events.noted, pair_of(note.a, note.b));
    /* A removed shape leaves before it can be seen to enter again, under a new id. */
    bool last = --world->events.standings.items[place].notes_left == 0;
    bool gone = last && !(world->bodies.items[note.a] && world->bodies.items[note.b]);
    return change_side(world, place, true) &&
           change_side(world, place, note.kind == EVENT_ENTER && !gone);
}

static bool replay_notes(World *world)
{
    const Events *events = &world->events;
    for (size_t i = 0; i < events->notes.count; i++) {
        if (!replay_note(world, events->notes.items[i]))
            return false;
    }
    /* A write may have come after the last note. */
    Cursor now = {&world->pairs.list, 0};
    for (size_t i = 0; i < events->noted.count; i++) {
        if (!change_side(world, i, cursor_finds(&now, events->noted.items[i])))
            return false;
    }
    return true;
}

bool world_report_events(World *world)
{
    Events *events = &world->events;
    const PairList *now = &world->pairs.list;
    events->report.count = 0;
    return world_list_pairs(world) && ARRAY_RESERVE(&world->memory, &events->known, now->count) &&
           list_noted_pairs(world) && report_difference(world, EVENT_EXIT, &events->known, now) &&
           replay_notes(world) && report_difference(world, EVENT_ENTER, now, &events->known);
}

void world_forget_events(World *world)
{
    Events *events = &world->events;
    const PairList *now = &world->pairs.list;
    events->watched_steps = STEPS_WATCHED;
    if (events->report.count == 0 && events->notes.count == 0)
        return;
    if (now->count > 0)
        memcpy(events->known.items, now->items, now->count * sizeof *now->items);
    events->known.count = now->count;
    events->notes.count = 0;
    world->ghost_count = 0;
    events_flag_slots(events, &world->states);
}
