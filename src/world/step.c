#include "world/step.h"

#include "world/flight.h"
#include "world/wide.h"

enum { PREFETCH_AHEAD = 48 };

static void fly(Body *body, double dt)
{
#ifdef WIDE_X86
    __m128d moved = _mm_mul_pd(_mm_loadu_pd(&body->velocity.x), _mm_set1_pd(dt));
    __m128d end = _mm_add_pd(_mm_loadu_pd(&body->shape.x), moved);
    __m128d size = _mm_andnot_pd(_mm_set1_pd(-0.0), end);
    if (!_mm_movemask_pd(_mm_cmpgt_pd(size, _mm_set1_pd(SHAPE_LIMIT))))
        _mm_storeu_pd(&body->shape.x, end);
#else
    body->shape = shape_at(&body->shape, flight_end(body, dt));
#endif
}

static void fly_batch(World *world, const SlotScan *scan, double dt)
{
    Body *const *bodies = world->bodies.items;
    uint8_t *states = world->states.items;
    size_t count = scan->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = scan->slots[i];
        Body *body = bodies[slot];
        if (slot + PREFETCH_AHEAD < world->bodies.count)
            body_prefetch(bodies[slot + PREFETCH_AHEAD]);
        if (body->response != RESPONSE_CROSS) {
            world->solids.items[world->solids.count++] = body;
            continue;
        }
        fly(body, dt);
        uint8_t state = states[slot];
        states[slot] = state | SLOT_CHANGED;
        if (!(state & SLOT_UNFILED))
            index_enqueue(&world->index, body);
    }
    /* Marking them while they are in the cache spares the search for pairs a second look. */
    while (count > 0 && scan->slots[count - 1] >= world->crowd.marks.count)
        count--;
    mark_slots(world, scan->slots, count);
}

bool world_step(World *world, double dt)
{
    if (!flight_note_crossings(world, dt))
        return false;
    world->events.watched_steps -= world->events.watched_steps > 0;
    world->solids.count = 0;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        if (!ARRAY_RESERVE(&world->memory, &world->solids, world->solids.count + scan.count))
            return false;
        world->pairs.current = false;
        fly_batch(world, &scan, dt);
    }
    return world->solids.count == 0 ||
           world_respond(world, world->solids.items, world->solids.count, dt);
}
