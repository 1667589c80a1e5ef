/* The index behind every search. Bodies of one lane and like size share a shelf, which is a grid
 * that suits them; sensors have shelves of their own. A body is filed only when a search asks for
 * its lane. */
#ifndef GRAZE_BROADPHASE_GRID_H
#define GRAZE_BROADPHASE_GRID_H

#include "broadphase/grid_level.h"
#include "world/body.h"

/* A set of lanes for the bodies that are not sensors, then one for those that are. */
typedef struct {
    uint64_t lanes[2];
} Scope;

/* Bodies that wait to be filed, linked through their cards. */
typedef struct {
    uint32_t first;
    uint32_t moving; /* how many had a velocity when they joined */
} Queue;

typedef struct {
    ARRAY(Card) cards; /* by slot; slots from cards.count on have never been looked at */
    ARRAY(Shelf) shelves;
    Scope waiting;                /* the lanes in which bodies wait to be filed */
    Queue queues[2][LAYER_LANES]; /* valid only for those lanes */
    bool misqueued;               /* a body may have changed its lane as it waited */
} Index;

static inline Scope scope_of(const Mask *mask)
{
    return (Scope){{mask_lanes(mask), mask_lanes(mask)}};
}

static inline bool scope_has_shelf(Scope scope, const Shelf *shelf)
{
    return (shelf->sensors ? scope.lanes[1] : scope.lanes[0]) & shelf->lane_bit;
}

void index_clear(Index *index, Memory *memory);

/* For a body that has just become SLOT_UNFILED. */
static inline void index_enqueue(Index *index, const Body *body)
{
    unsigned lane = layer_lane(body->layer);
    uint64_t *waiting = &index->waiting.lanes[body->sensor];
    Queue *queue = &index->queues[body->sensor][lane];
    if (!(*waiting & lane_bit(lane)))
        *queue = (Queue){NO_SLOT, 0};
    index->cards.items[body->slot].next_waiting = queue->first;
    queue->first = body->slot;
    queue->moving += body_is_moving(body);
    *waiting |= lane_bit(lane);
}

void index_withdraw(Index *index, uint32_t slot);

static inline bool index_is_behind(const Index *index, size_t slot_count, Scope scope)
{
    return ((index->waiting.lanes[0] & scope.lanes[0]) |
            (index->waiting.lanes[1] & scope.lanes[1]) | (slot_count - index->cards.count) |
            index->misqueued) != 0;
}

/* Gives cards to the slots that have none, and queues their bodies. */
bool index_adopt_new_slots(World *world);

/* Files the bodies in the scope that have changed. */
bool index_catch_up(World *world, Scope scope);

#endif
