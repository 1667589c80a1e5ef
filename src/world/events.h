/* What has happened since the events were last read. Moves leave notes. All else is worked out by
 * the reader, from the pairs that overlapped then and now. */
#ifndef GRAZE_WORLD_EVENTS_H
#define GRAZE_WORLD_EVENTS_H

#include "world/world.h"

/* event_notes.c. A note that the two shapes would give no event for is left out. */

/* `other` has blocked `mover`. The normal is out of `other`, and the speed is that of approach. */
bool world_note_hit(World *world, const Body *mover, const Body *other, Vec normal, Vec point,
                    double speed);

/* A crossing is any overlap on the way with a body that did not block the move, whether or not the
 * move began or ended inside it. Call this once both stand at their ends. */
bool world_note_crossing(World *world, const Body *mover, const Body *other);

/* The same, where the caller knows whether they overlap at their ends. */
bool world_note_overlap(World *world, const Body *mover, const Body *other, bool at_end);

/* Adds a note as it stands, for a saved world. `blow` is read only for a hit. */
bool world_restore_note(World *world, Event note, const Blow *blow);

/* Call at the start of each step. */
void world_age_events(World *world);

static inline bool world_has_reader(const World *world)
{
    return world->events.subscriptions.count > 0;
}

/* To search for what each fast body crosses among other moving ones can cost a hundred times the
 * rest of the step. A swarm whose events have never been read is soon spared that. */
enum { FREE_SWEEPS_PER_STEP = 1024, UNREAD_SWEEP_LIMIT = 1 << 18 };

static inline bool world_sweeps_among_movers(const World *world)
{
    return world_has_reader(world) || world->events.unread_sweeps <= UNREAD_SWEEP_LIMIT;
}

/* Call once in each step. */
void world_count_sweeps(World *world, size_t count);

/* Whether these shapes, which meet, give "enter" and "exit". */
bool bodies_give_overlap_events(const Body *a, const Body *b);

/* events.c */

/* Sets events.report to the events of these layers. Nothing is forgotten until world_forget_events.
 * Also false if there are more pairs than PAIR_LIMIT. */
bool world_report_events(World *world, LayerPair layers);

/* Call straight after a report has been taken, with the same layers. Cannot fail. */
void world_forget_events(World *world, LayerPair layers);

#endif
