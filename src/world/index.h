/* The index behind every search. Bodies of one lane and like size share a shelf, which is a grid
 * that suits them. A body is filed only when a search asks for its lane. */
#ifndef GRAZE_WORLD_INDEX_H
#define GRAZE_WORLD_INDEX_H

#include "world/body.h"
#include "world/shelf.h"

typedef struct {
    ARRAY(Card) cards; /* by slot; slots from cards.count on have never been looked at */
    ARRAY(Shelf) shelves;
    uint32_t queues[LAYER_LANES]; /* the first slot that waits to be filed, for each waiting lane */
    uint64_t waiting_lanes;
    bool misqueued; /* a body changed its lane as it waited */
} Index;

void index_clear(Index *index, Memory *memory);

/* For a body that has just become SLOT_UNFILED. */
static inline void index_enqueue(Index *index, const Body *body)
{
    unsigned lane = layer_lane(body->layer);
    bool first = !(index->waiting_lanes & lane_bit(lane));
    index->cards.items[body->slot].next_waiting = first ? NO_SLOT : index->queues[lane];
    index->queues[lane] = body->slot;
    index->waiting_lanes |= lane_bit(lane);
}

void index_withdraw(Index *index, uint32_t slot);

/* Files the bodies of these lanes that have changed. */
bool index_catch_up(World *world, uint64_t lanes);

#endif
