#include "nav/steer.h"

#include "base/sort.h"
#include "nav/corner_lanes.h"
#include "nav/samples.h"

static bool is_steered(const Body *body)
{
    return !body->attached && body->type != TYPE_STATIC;
}

/* In the order of their squares, so that what is known of each is fetched from memory once. */
static bool list_followers(Flow *flow, const World *world, uint32_t layer, double square)
{
    flow->followers.count = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const Body *body = world->bodies.items[slot];
        if (world->layers[slot] != layer || !body)
            continue;
        world_prefetch_beyond(world, slot);
        Follower follower = {.centre = body->kind == SHAPE_RECT ? shape_center(SHAPE_OF(body))
                                                                : world->positions[slot],
                             .slot = slot};
        follower.lane =
            (float)((uint64_t)body->id * 40503 % 65536) / 65536; /* by the golden ratio */
        if (is_steered(body) && !ARRAY_PUSH(&flow->memory, &flow->followers, follower))
            return false;
    }
    size_t count = flow->followers.count;
    if (!ARRAY_RESERVE(&flow->memory, &flow->order, 2 * count + 1))
        return false;
    for (size_t i = 0; i < count; i++) {
        Vec place = vec_scale(flow->followers.items[i].centre, 1 / square);
        uint64_t column = (uint64_t)square_number(place.x), row = (uint64_t)square_number(place.y);
        flow->order.items[i] = (row % 512 * 512 + column % 512) << 32 | i;
    }
    sort_keys(flow->order.items, flow->order.items + count, count);
    return true;
}

static bool steer_followers(Flow *flow, World *world, const Traveller *traveller, uint32_t layer,
                            double speed)
{
    FlowReader reader = {flow, NULL, false};
    if (!flow_begin_reading(&reader, world, traveller) ||
        !list_followers(flow, world, layer, reader.graph->sample_size))
        return false;
    const Follower *followers = flow->followers.items;
    const uint64_t *order = flow->order.items;
    for (size_t i = 0; i < flow->followers.count; i++) {
        if (i + 8 < flow->followers.count)
            __builtin_prefetch(&followers[(uint32_t)order[i + 8]]);
        Follower follower = followers[(uint32_t)order[i]];
        FlowReading reading;
        if (!flow_read_point(&reader, follower.centre, &reading))
            return false;
        bool in_crowd = world->traits.items[follower.slot] & TRAIT_CROWD;
        if (in_crowd && reading.node != NO_INDEX &&
            !take_lane(reader.graph, reading.node, follower.lane, follower.centre,
                       &reading.direction))
            return false;
        Vec velocity = vec_scale(reading.direction, speed);
        /* Nothing keeps track of what a crowd wishes for. */
        if (in_crowd)
            world->velocities[follower.slot] = velocity;
        else
            body_set_velocity(world->bodies.items[follower.slot], velocity);
    }
    return flow_end_reading(&reader);
}

static bool is_in_own_way(const World *world, const Selection *selection, uint32_t layer)
{
    for (uint32_t slot = 0; mask_has(selection->options.mask, layer) && slot < world->bodies.count;
         slot++) {
        const Body *body = world->bodies.items[slot];
        if (world->layers[slot] == layer && body && !(world->traits.items[slot] & TRAIT_CROWD) &&
            is_steered(body) && is_obstacle(body, selection))
            return true;
    }
    return false;
}

SteerStatus flow_steer(Flow *flow, World *world, const Traveller *traveller, uint32_t layer,
                       double speed)
{
    if (is_in_own_way(world, &traveller->selection, layer))
        return STEER_IN_OWN_WAY;
    return steer_followers(flow, world, traveller, layer, speed) ? STEER_DONE : STEER_NO_MEMORY;
}
