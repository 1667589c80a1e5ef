/* What has happened since the events were last read. Moves leave notes, of which only the latest
 * are kept. All else is worked out by the reader, from the pairs that overlapped then and now. */
#ifndef GRAZE_WORLD_EVENTS_H
#define GRAZE_WORLD_EVENTS_H

#include "world/pairs.h"
#include "world/slots.h"

typedef enum { EVENT_ENTER, EVENT_EXIT, EVENT_HIT } EventKind;

typedef struct {
    uint32_t a, b; /* slots, perhaps of bodies that have been removed */
    EventKind kind;
    Vec normal; /* of a hit: out of b */
} Event;

typedef ARRAY(Event) EventList;

/* Of a pair, as its notes are replayed. */
typedef struct {
    bool inside;
    uint32_t notes_left;
} Standing;

typedef struct {
    /* A note of EVENT_ENTER says that the two overlapped during a move and at its end; one of
     * EVENT_EXIT, that they overlapped during it only. */
    EventList notes;
    PairList known; /* the pairs at the last reading, in order */
    EventList report;
    PairList noted;
    ARRAY(Standing) standings; /* for each of `noted` */
    uint32_t watched_steps;    /* steps to go for which somebody is taken to be reading */
} Events;

void events_init(Events *events);
void events_clear(Events *events, Memory *memory);

/* Makes just the slots that an event may yet name SLOT_NOTED. */
void events_flag_slots(const Events *events, SlotStates *states);

void events_renumber(Events *events, const uint64_t *new_slots);

bool world_note(World *world, Event note);

/* Call these when the move is done and `mover` stands at its end, in the order in which things
 * happened on the way. A crossing is any overlap on the way with a body that did not block it,
 * whether or not the move began or ended inside that body. */
bool world_note_hit(World *world, const Body *mover, const Body *other, Vec normal);
bool world_note_crossing(World *world, const Body *mover, const Body *other);

/* Sets events.report. Nothing is forgotten until world_forget_events. */
bool world_report_events(World *world);

/* Call straight after a report has been taken. Cannot fail. */
void world_forget_events(World *world);

#endif
