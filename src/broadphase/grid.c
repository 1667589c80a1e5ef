#include "broadphase/grid.h"

#include "world/world.h"

enum { PREFETCH_AHEAD = 8 };

void index_clear(Index *index, Memory *memory)
{
    for (size_t i = 0; i < index->shelves.count; i++)
        ARRAY_FREE(memory, &index->shelves.items[i].chains);
    ARRAY_FREE(memory, &index->shelves);
    ARRAY_FREE(memory, &index->cards);
    *index = (Index){0};
}

void index_withdraw(Index *index, uint32_t slot)
{
    if (slot >= index->cards.count || index->cards.items[slot].shelf == NO_SHELF)
        return;
    Card *card = &index->cards.items[slot];
    shelf_remove(&index->shelves.items[card->shelf], index->cards.items, slot);
    card->shelf = NO_SHELF;
}

bool index_adopt_new_slots(World *world)
{
    Index *index = &world->index;
    if (!ARRAY_RESERVE(&world->memory, &index->cards, world->bodies.count))
        return false;
    for (; index->cards.count < world->bodies.count; index->cards.count++) {
        world_prefetch_beyond(world, index->cards.count);
        index->cards.items[index->cards.count].shelf = NO_SHELF;
        if (world->bodies.items[index->cards.count])
            index_enqueue(index, world->bodies.items[index->cards.count]);
    }
    return true;
}

/* A body that is only just too large for a grade joins it, as each shelf costs every search. */
static Shelf *find_shelf(const Index *index, const Body *body, Box bounds, SizeClass size_class)
{
    uint64_t lane = lane_bit(layer_lane(body->layer));
    Shelf *own = NULL;
    for (size_t i = 0; i < index->shelves.count; i++) {
        Shelf *shelf = &index->shelves.items[i];
        if (shelf->lane_bit != lane || shelf->sensors != body->sensor ||
            shelf->size_class.form != size_class.form)
            continue;
        if (shelf->size_class.grade == size_class.grade)
            own = shelf;
        else if (shelf->size_class.grade < size_class.grade && shelf_suits(shelf, bounds))
            return shelf;
    }
    return own;
}

static Shelf *shelf_for(World *world, const Body *body, Box bounds)
{
    Index *index = &world->index;
    SizeClass size_class = size_class_of(bounds);
    Shelf *shelf = find_shelf(index, body, bounds, size_class);
    if (shelf)
        return shelf;
    uint64_t lane = lane_bit(layer_lane(body->layer));
    if (!ARRAY_RESERVE(&world->memory, &index->shelves, index->shelves.count + 1))
        return NULL;
    shelf = &index->shelves.items[index->shelves.count];
    *shelf = (Shelf){.lane_bit = lane, .sensors = body->sensor, .size_class = size_class};
    if (!shelf_init(shelf, &world->memory))
        return NULL;
    index->shelves.count++;
    return shelf;
}

/* The shelf that the body now lies on, or NULL if memory ran out. */
static Shelf *file_body(World *world, const Body *body, uint32_t slot)
{
    Index *index = &world->index;
    Card *card = &index->cards.items[slot];
    Box bounds = shape_bounds(&body->shape);
    card->is_rect = body->shape.kind == SHAPE_RECT;
    if (card->shelf != NO_SHELF && shelf_suits(&index->shelves.items[card->shelf], bounds)) {
        Shelf *shelf = &index->shelves.items[card->shelf];
        shelf_move(shelf, index->cards.items, slot, bounds);
        return shelf;
    }
    Shelf *shelf = shelf_for(world, body, bounds);
    if (!shelf)
        return NULL;
    index_withdraw(index, slot);
    card->bounds = bounds;
    card->shelf = (uint16_t)(shelf - index->shelves.items);
    shelf_insert(shelf, index->cards.items, slot);
    return shelf;
}

static bool file_queue(World *world, uint32_t *queue, bool *untidy)
{
    for (; *queue != NO_SLOT; *queue = world->index.cards.items[*queue].next_waiting) {
        Body *body = world->bodies.items[*queue];
        if (!body)
            continue;
        /* Queues mostly run down the slots. */
        if (*queue >= PREFETCH_AHEAD)
            body_prefetch(world->bodies.items[*queue - PREFETCH_AHEAD]);
        body_catch_up(body);
        const Shelf *shelf = file_body(world, body, *queue);
        if (!shelf)
            return false;
        world->states.items[*queue] &= (uint8_t)~SLOT_UNFILED;
        *untidy |= shelf->patience < 0;
    }
    return true;
}

bool index_catch_up(World *world, Scope scope)
{
    Index *index = &world->index;
    if (index->cards.count < world->bodies.count && !index_adopt_new_slots(world))
        return false;
    if (index->misqueued)
        scope = scope_of(NULL);
    bool untidy = false;
    for (int sensors = 0; sensors < 2; sensors++) {
        uint64_t *waiting = &index->waiting.lanes[sensors];
        while (*waiting & scope.lanes[sensors]) {
            unsigned lane = (unsigned)__builtin_ctzll(*waiting & scope.lanes[sensors]);
            if (!file_queue(world, &index->queues[sensors][lane].first, &untidy))
                return false;
            *waiting &= ~lane_bit(lane);
        }
    }
    index->misqueued = false;
    for (size_t i = 0; untidy && i < index->shelves.count; i++)
        shelf_tidy(&index->shelves.items[i], index->cards.items, &world->memory);
    return true;
}
