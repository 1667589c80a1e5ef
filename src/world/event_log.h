/* What a world keeps between readings of its events. events.h fills and reads it. */
#ifndef GRAZE_WORLD_EVENT_LOG_H
#define GRAZE_WORLD_EVENT_LOG_H

#include "world/pair_cache.h"
#include "world/slot_flags.h"

typedef enum { EVENT_ENTER, EVENT_EXIT, EVENT_HIT } EventKind;

typedef struct {
    Vec normal; /* out of b */
    Vec point;
    double speed; /* of approach */
} Blow;

typedef struct {
    uint32_t a; /* slots, perhaps of bodies that have been removed */
    uint32_t b : 30;
    uint32_t kind : 2; /* an EventKind */
    uint32_t blow;     /* of a hit: its place in the log's `blows` */
} Event;

typedef ARRAY(Event) EventList;

/* Of a pair, as its notes are replayed. */
typedef struct {
    bool inside;
    uint32_t notes_left;
} PairStatus;

typedef struct {
    /* A note of EVENT_ENTER says that the two overlapped during a move and at its end; one of
     * EVENT_EXIT, that they overlapped during it only. */
    EventList notes;
    ARRAY(Blow) blows;              /* in the order of the notes */
    PairList known;                 /* the pairs as the reader last saw them, in order */
    ARRAY(LayerPair) subscriptions; /* all that a reader has ever asked for */
    uint32_t steps;                 /* since the world was made, up to a few */
    uint32_t unread_sweeps;         /* see world_sweeps_among_movers */
    bool neglected;                 /* notes that nobody has asked for are being dropped */
    size_t next_trim;               /* the count of notes at which to look for those */

    /* Of the reading in hand. */
    EventList report;
    PairList before, now, noted, spare;
    ARRAY(PairStatus) statuses; /* for each of `noted` */
} EventLog;

void event_log_clear(EventLog *log, Memory *memory);

/* Makes just the slots that an event may yet name SLOT_NOTED. */
void event_log_flag_slots(const EventLog *log, SlotFlags *states);

void event_log_renumber(EventLog *log, const uint32_t *new_slots);

/* For a loop that drops some notes: moves note `from`, with its blow, to the end of those kept.
 * Begin with `kept` and blows.count at 0. */
static inline void event_log_keep(EventLog *log, size_t from, size_t *kept)
{
    Event note = log->notes.items[from];
    if (note.kind == EVENT_HIT) {
        log->blows.items[log->blows.count] = log->blows.items[note.blow];
        note.blow = (uint32_t)log->blows.count++;
    }
    log->notes.items[(*kept)++] = note;
}

#endif
