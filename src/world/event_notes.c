/* Keeps the notes that moves leave. Those of layers that somebody reads are all kept. The others
 * wait for a first reading, and once it is plain that none is coming, only the latest stay. */
#include "world/events.h"

/* Each limit is a number of notes, and so many more for each shape in the world. */
typedef struct {
    size_t base, per_shape;
} Limit;

static const Limit unread_limit = {4096, 2};
static const Limit limit_before_any_step = {32768, 16};
static const Limit limit_in_first_steps = {32768, 128};
static const Limit read_limit = {1 << 20, 128}; /* for a reader who has stopped reading */

enum { FIRST_STEPS = 4 };

static size_t notes_allowed(const World *world, Limit limit)
{
    return limit.base + limit.per_shape * world->count;
}

void world_age_events(World *world)
{
    world->events.steps += world->events.steps <= FIRST_STEPS;
}

void world_count_sweeps(World *world, size_t count)
{
    size_t sweeps = world->events.unread_sweeps + count;
    if (!world_has_reader(world) && world_sweeps_among_movers(world))
        world->events.unread_sweeps =
            (uint32_t)(sweeps > FREE_SWEEPS_PER_STEP ? sweeps - FREE_SWEEPS_PER_STEP : 0);
}

static bool is_subscribed(const World *world, const Event *note)
{
    const EventLog *log = &world->events;
    for (size_t i = 0; i < log->subscriptions.count; i++) {
        if (layers_match(log->subscriptions.items[i], world->layers[note->a],
                         world->layers[note->b]))
            return true;
    }
    return false;
}

static size_t excess(size_t count, size_t allowed)
{
    return count > allowed ? count - allowed : 0;
}

static void trim(World *world)
{
    EventLog *log = &world->events;
    size_t read = 0, count = log->notes.count, least = notes_allowed(world, unread_limit);
    for (size_t i = 0; i < count && world_has_reader(world); i++)
        read += is_subscribed(world, &log->notes.items[i]);
    Limit patience = log->steps == 0 ? limit_before_any_step : limit_in_first_steps;
    log->neglected |= log->steps > FIRST_STEPS || count - read > notes_allowed(world, patience);
    /* How many to drop, of those that are not read and of those that are. */
    size_t surplus[2] = {log->neglected ? excess(count - read, least) : 0,
                         excess(read, notes_allowed(world, read_limit))};
    if (surplus[0] + surplus[1] > 0) {
        size_t kept = log->blows.count = 0;
        for (size_t i = 0; i < count; i++) {
            size_t *left = &surplus[is_subscribed(world, &log->notes.items[i])];
            if (*left > 0)
                --*left;
            else
                event_log_keep(log, i, &kept);
        }
        count = log->notes.count = kept;
    }
    /* The room for those that come meanwhile counts against the bytes that a body costs. */
    log->next_trim = count + (count > least ? count : least) / 4;
}

bool world_restore_note(World *world, Event note, const Blow *blow)
{
    EventLog *log = &world->events;
    note.blow = (uint32_t)log->blows.count;
    if (!ARRAY_RESERVE(&world->memory, &log->notes, log->notes.count + 1) ||
        (note.kind == EVENT_HIT && !ARRAY_PUSH(&world->memory, &log->blows, *blow)))
        return false;
    log->notes.items[log->notes.count++] = note;
    world->states.items[note.a] |= SLOT_NOTED;
    world->states.items[note.b] |= SLOT_NOTED;
    return true;
}

static bool add_note(World *world, const Body *a, const Body *b, EventKind kind, const Blow *blow)
{
    if (world->events.notes.count >= world->events.next_trim)
        trim(world);
    return world_restore_note(world, (Event){.a = a->slot, .b = b->slot, .kind = kind}, blow);
}

static bool give_events(const Body *a, const Body *b)
{
    bool in_crowd = body_type(a) == TYPE_CROWD && body_type(b) == TYPE_CROWD;
    return !body_is_silent(a) && !body_is_silent(b) && (!in_crowd || a->sensor || b->sensor);
}

/* A dynamic body rests a little inside what holds it, which is no news. */
bool bodies_give_overlap_events(const Body *a, const Body *b)
{
    bool dynamic = body_type(a) == TYPE_DYNAMIC || body_type(b) == TYPE_DYNAMIC;
    return give_events(a, b) && (!dynamic || body_is_passable(a) || body_is_passable(b));
}

bool world_note_hit(World *world, const Body *mover, const Body *other, Vec normal, Vec point,
                    double speed)
{
    return !give_events(mover, other) ||
           add_note(world, mover, other, EVENT_HIT, &(Blow){normal, point, speed});
}

bool world_note_overlap(World *world, const Body *mover, const Body *other, bool at_end)
{
    return !bodies_give_overlap_events(mover, other) ||
           add_note(world, mover, other, at_end ? EVENT_ENTER : EVENT_EXIT, NULL);
}

bool world_note_crossing(World *world, const Body *mover, const Body *other)
{
    return world_note_overlap(world, mover, other,
                              shape_overlaps(SHAPE_OF(mover), SHAPE_OF(other)));
}
