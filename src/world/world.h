/* A world holds bodies and answers questions about them. It calls nothing of its user's but the
 * allocator. A function that returns false has run out of memory, and has left the world sound. */
#ifndef GRAZE_WORLD_WORLD_H
#define GRAZE_WORLD_WORLD_H

#include "base/memory.h"
#include "broadphase/grid.h"
#include "broadphase/sap.h"
#include "mover/movement.h"
#include "world/body.h"
#include "world/cast_hits.h"
#include "world/events.h"
#include "world/pairs.h"
#include "world/slots.h"

enum { WORLD_BODY_LIMIT = 1 << SLOT_BITS };

typedef ARRAY(Body *) BodyList;

struct World {
    Memory memory;
    BodyList bodies; /* by slot, so in the order of id; NULL where one was removed */
    SlotStates states;
    size_t count; /* of bodies */
    size_t sensor_count;
    size_t ghost_count;    /* slots of removed bodies that the last packing had to keep */
    uint64_t moving_lanes; /* those in which a body has ever had a velocity */
    uint64_t last_id;
    uint64_t searches, earlier_searches; /* since the last step, and between the two before */
    Index index;
    Crowd crowd;
    Pairs pairs;
    Events events;
    Movement movement;
    BodyList found; /* the result of the last search */
    Sightings sightings;
    ARRAY(uint64_t) keys;
    BodyList solids; /* those that a step hands to world_respond */
};

/* Allocates nothing. */
void world_init(World *world, Reallocate reallocate, void *context);

/* Lets go of every body and frees all memory. The world is then as new. */
void world_clear(World *world);

/* Adds a body that is in no world, in slot bodies.count, and gives it the next id. */
bool world_add(World *world, Body *body);

/* Adds the slot of a body that has been removed, for the events of a saved world to name. */
bool world_add_ghost(World *world);

/* Cannot fail. */
void world_remove(World *world, Body *body);

/* Removing leaves gaps among the slots. Close them when this says so. */
bool world_wants_packing(const World *world);

/* Tells `moved` of each slot that is kept, in order, so that the caller's own records can follow.
 * Does nothing if memory is short. */
typedef void (*SlotMoved)(void *context, uint32_t from, uint32_t to);
void world_pack(World *world, SlotMoved moved, void *context);

/* For a loop over the bodies in order: they lie far apart in memory. */
PREFETCHER void world_prefetch_beyond(const World *world, size_t slot)
{
    size_t ahead = slot + 16;
    if (ahead < world->bodies.count)
        body_prefetch(world->bodies.items[ahead]);
}

void world_catch_up_now(World *world);

/* body_catch_up for every body. */
static inline void world_catch_up(World *world)
{
    if (world->crowd.ahead)
        world_catch_up_now(world);
}

static inline void world_body_flag(Body *body, uint8_t flags)
{
    World *world = body->world;
    uint8_t state = world->states.items[body->slot];
    world->states.items[body->slot] = state | flags;
    world->pairs.current = false;
    if (!(state & SLOT_UNFILED))
        index_enqueue(&world->index, body);
}

/* After a write to a body, in a world or not, call the one of these that fits. None can fail. */

/* Its shape: position, size or angle. */
static inline void world_body_moved(Body *body)
{
    if (body->world)
        world_body_flag(body, SLOT_CHANGED);
}

/* Its position alone, which this writes: quicker than a write and then world_body_moved. */
static inline void world_body_place(Body *body, Vec position)
{
    body->shape.x = position.x;
    body->shape.y = position.y;
    World *world = body->world;
    if (!world)
        return;
    uint8_t state = world->states.items[body->slot];
    if (state & SLOT_UNMARKED || shape_has_outline(&body->shape)) {
        world_body_flag(body, SLOT_CHANGED);
        return;
    }
    world->crowd.proxies.items[body->slot].position = position;
    world_body_flag(body, SLOT_UNFILED | SLOT_UNPAIRED);
}

/* Its velocity or response. */
static inline void world_body_steered(Body *body)
{
    if (!body->world)
        return;
    uint8_t *state = &body->world->states.items[body->slot];
    *state = (uint8_t)((*state & ~SLOT_MOVING) | SLOT_UNMARKED |
                       (body_is_moving(body) ? SLOT_MOVING : 0));
    body->world->moving_lanes |= body_is_moving(body) ? lane_bit(layer_lane(body->layer)) : 0;
}

/* Its layer, mask or sensor. */
void world_body_changed(Body *body);

#endif
