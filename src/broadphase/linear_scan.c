#include "broadphase/linear_scan.h"

enum { LEAST_BACKLOG = 256, BACKLOG_SHARE = 4 };

/* Bodies that stand still do not count: filing them once serves for ever. */
bool sifting_pays_now(World *world, Scope scope)
{
    if (world->count < LEAST_BACKLOG || !index_adopt_new_slots(world))
        return false;
    const Index *index = &world->index;
    size_t backlog = 0;
    for (int sensors = 0; sensors < 2; sensors++) {
        uint64_t lanes = index->waiting.lanes[sensors] & scope.lanes[sensors];
        for (; lanes; lanes &= lanes - 1)
            backlog += index->queues[sensors][__builtin_ctzll(lanes)].moving;
    }
    size_t least = LEAST_BACKLOG + world->count / BACKLOG_SHARE;
    return backlog >= least && slots_count(&world->states, SLOT_MOVING) >= least;
}

typedef struct {
    Box area;
    Vec from, direction; /* of the line; zero if there is none */
    double unit;         /* of a proxy's size */
    double slack;
} Sieve;

static bool holds_back(const Sieve *sieve, const Proxy *proxy)
{
    Vec at = proxy->position;
    double reach = (proxy->w + proxy->h) * sieve->unit + sieve->slack;
    double outside = max_of(max_of(sieve->area.min.x - at.x, at.x - sieve->area.max.x),
                            max_of(sieve->area.min.y - at.y, at.y - sieve->area.max.y));
    double aside = fabs(vec_cross(sieve->direction, vec_sub(at, sieve->from)));
    return max_of(outside, aside) > reach;
}

bool world_sift(World *world, Box area, const Vec *line, const Mask *mask, Scope scope)
{
    Sieve sieve = {
        .area = area, .unit = crowd_unit(&world->crowd), .slack = box_magnitude(area) * 0x1p-44};
    if (line) {
        sieve.from = line[0];
        sieve.direction = vec_unit(vec_sub(line[1], line[0]));
    }
    world->found.count = 0;
    const uint8_t *states = world->states.items;
    const Proxy *proxies = world->crowd.proxies.items;
    for (size_t slot = 0, count = world->bodies.count; slot < count; slot++) {
        if (states[slot] & SLOT_UNMARKED || proxies[slot].tag & TAG_ABSENT)
            world_prefetch_beyond(world, slot);
        else if (holds_back(&sieve, &proxies[slot]))
            continue;
        Body *body = world->bodies.items[slot];
        if (!body)
            continue;
        body_catch_up(body);
        if (scope.lanes[body->sensor] & lane_bit(layer_lane(body->layer)) &&
            mask_has(mask, body->layer) && box_touches(shape_bounds(&body->shape), area) &&
            !ARRAY_PUSH(&world->memory, &world->found, body))
            return false;
    }
    return true;
}
