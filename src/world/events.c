#include "world/events.h"

#include "base/sort.h"
#include "world/pairs.h"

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

typedef struct {
    World *world;
    EventLog *log;
    LayerPair layers;
    const PairList *before, *now; /* the pairs of those layers */
} Reading;

static inline bool has_layers(const World *world, const Event *note, LayerPair layers)
{
    return layers_are_any(layers) ||
           layers_match(layers, world->layers[note->a], world->layers[note->b]);
}

/* Sets `noted` to the pairs that crossed, and `statuses` to how each stood at the last reading. */
static bool list_noted_pairs(const Reading *reading)
{
    EventLog *log = reading->log;
    Memory *memory = &reading->world->memory;
    PairList *noted = &log->noted;
    if (!ARRAY_RESERVE(memory, noted, log->notes.count) ||
        !ARRAY_RESERVE(memory, &log->statuses, log->notes.count) ||
        !ARRAY_RESERVE(memory, &log->spare, log->notes.count))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < log->notes.count; i++) {
        const Event *note = &log->notes.items[i];
        if (note->kind != EVENT_HIT && has_layers(reading->world, note, reading->layers))
            noted->items[count++] = pair_of(note->a, note->b);
    }
    sort_keys(noted->items, log->spare.items, count);
    Cursor before = {reading->before, 0};
    noted->count = 0;
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && noted->items[i + 1] == noted->items[i])
            continue;
        log->statuses.items[noted->count] =
            (PairStatus){cursor_finds(&before, noted->items[i]), (uint32_t)(i + 1 - first)};
        first = i + 1;
        noted->items[noted->count++] = noted->items[i];
    }
    return true;
}

static bool report(const Reading *reading, EventKind kind, Pair pair)
{
    Event event = {.a = pair_first(pair), .b = pair_second(pair), .kind = kind};
    return ARRAY_PUSH(&reading->world->memory, &reading->log->report, event);
}

/* Reports the pairs of `list` that are neither in `other` nor noted. */
static bool report_difference(const Reading *reading, EventKind kind, const PairList *list,
                              const PairList *other)
{
    Cursor others = {other, 0};
    Cursor noted = {&reading->log->noted, 0};
    for (size_t i = 0; i < list->count; i++) {
        Pair pair = list->items[i];
        if (!cursor_finds(&others, pair) && !cursor_finds(&noted, pair) &&
            !report(reading, kind, pair))
            return false;
    }
    return true;
}

static bool change_side(const Reading *reading, size_t place, bool inside)
{
    EventLog *log = reading->log;
    if (log->statuses.items[place].inside == inside)
        return true;
    log->statuses.items[place].inside = inside;
    return report(reading, inside ? EVENT_ENTER : EVENT_EXIT, log->noted.items[place]);
}

static bool replay_note(const Reading *reading, Event note)
{
    World *world = reading->world;
    if (note.kind == EVENT_HIT)
        return ARRAY_PUSH(&world->memory, &reading->log->report, note);
    const PairList *noted = &reading->log->noted;
    size_t place = find_key(noted->items, noted->count, pair_of(note.a, note.b));
    /* A removed shape leaves before it can be seen to enter again, under a new id. */
    bool last = --reading->log->statuses.items[place].notes_left == 0;
    bool gone = last && !(world->bodies.items[note.a] && world->bodies.items[note.b]);
    return change_side(reading, place, true) &&
           change_side(reading, place, note.kind == EVENT_ENTER && !gone);
}

static bool replay_notes(const Reading *reading)
{
    const EventLog *log = reading->log;
    for (size_t i = 0; i < log->notes.count; i++) {
        const Event *note = &log->notes.items[i];
        if (has_layers(reading->world, note, reading->layers) && !replay_note(reading, *note))
            return false;
    }
    /* A write may have come after the last note. */
    Cursor now = {reading->now, 0};
    for (size_t i = 0; i < log->noted.count; i++) {
        if (!change_side(reading, i, cursor_finds(&now, log->noted.items[i])))
            return false;
    }
    return true;
}

static bool gives_events(const World *world, Pair pair)
{
    return !world->quiet_layers ||
           bodies_give_overlap_events(world->bodies.items[pair_first(pair)],
                                      world->bodies.items[pair_second(pair)]);
}

static bool select_pairs(World *world, LayerPair layers)
{
    EventLog *log = &world->events;
    const PairList *all = &world->pairs.list;
    log->now.count = log->before.count = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (pair_has_layers(world, all->items[i], layers) && gives_events(world, all->items[i]) &&
            !ARRAY_PUSH(&world->memory, &log->now, all->items[i]))
            return false;
    }
    for (size_t i = 0; i < log->known.count; i++) {
        if (pair_has_layers(world, log->known.items[i], layers) &&
            !ARRAY_PUSH(&world->memory, &log->before, log->known.items[i]))
            return false;
    }
    return true;
}

static bool takes_all_pairs(const World *world, LayerPair layers)
{
    return layers_are_any(layers) && !world->quiet_layers;
}

static bool subscribe(World *world, LayerPair layers)
{
    EventLog *log = &world->events;
    for (size_t i = 0; i < log->subscriptions.count; i++) {
        if (layers_match(log->subscriptions.items[i], layers.a, layers.b))
            return true;
    }
    return ARRAY_PUSH(&world->memory, &log->subscriptions, layers);
}

bool world_report_events(World *world, LayerPair layers)
{
    EventLog *log = &world->events;
    bool all = takes_all_pairs(world, layers);
    Reading reading = {world, log, layers, all ? &log->known : &log->before,
                       all ? &world->pairs.list : &log->now};
    log->report.count = 0;
    return subscribe(world, layers) && world_list_loud_pairs(world) &&
           (all || select_pairs(world, layers)) &&
           ARRAY_RESERVE(&world->memory, &log->known,
                         log->known.count - reading.before->count + reading.now->count) &&
           list_noted_pairs(&reading) &&
           report_difference(&reading, EVENT_EXIT, reading.before, reading.now) &&
           replay_notes(&reading) &&
           report_difference(&reading, EVENT_ENTER, reading.now, reading.before);
}

/* Replaces the known pairs of these layers, by a merge from the end. */
static void learn_pairs(World *world, LayerPair layers, const PairList *now)
{
    PairList *known = &world->events.known;
    size_t others = 0;
    for (size_t i = 0; i < known->count && !layers_are_any(layers); i++) {
        known->items[others] = known->items[i];
        others += !pair_has_layers(world, known->items[i], layers);
    }
    known->count = others + now->count;
    size_t left = now->count;
    while (left > 0 && others > 0) {
        size_t place = others + left - 1;
        known->items[place] = known->items[others - 1] > now->items[left - 1]
                                  ? known->items[--others]
                                  : now->items[--left];
    }
    if (left > 0)
        memcpy(known->items, now->items, left * sizeof *now->items);
}

void world_forget_events(World *world, LayerPair layers)
{
    EventLog *log = &world->events;
    size_t kept = log->blows.count = 0;
    for (size_t i = 0; i < log->notes.count && !layers_are_any(layers); i++) {
        if (!has_layers(world, &log->notes.items[i], layers))
            event_log_keep(log, i, &kept);
    }
    if (log->report.count == 0 && kept == log->notes.count)
        return;
    log->notes.count = kept;
    learn_pairs(world, layers, takes_all_pairs(world, layers) ? &world->pairs.list : &log->now);
    if (kept == 0)
        world->ghost_count = log->next_trim = 0;
    event_log_flag_slots(log, &world->states);
}
