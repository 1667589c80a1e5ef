#include "step/integration.h"

#include "step/swept_sensors.h"
#include "world/search.h"

/* With no more moving bodies than this, watching costs too little to wait for a reader. */
enum { FEW_MOVING = 256 };

typedef struct {
    World *world;
    double dt;
    bool watched; /* crossings matter even where neither body is a sensor */
    uint64_t sensor_lanes;
    Box sensor_bounds;
    double unit; /* of a proxy's size */
    bool measured;
    uint64_t flying_lanes;
    double top_speeds[LAYER_LANES]; /* of each flying lane */
    bool solids_known;
    uint64_t solid_lanes; /* those with a solid body that moves */
} Flight;

static Vec flight_delta(const Body *body, double dt)
{
    if (!body_flies(body))
        return (Vec){0, 0};
    return vec_sub(flight_end(body, dt), shape_position(&body->shape));
}

/* NULL unless a proxy can answer for the body, which spares a look at that. */
static const Proxy *coasting_proxy(const World *world, uint32_t slot)
{
    if (world->states.items[slot] & SLOT_UNMARKED)
        return NULL;
    const Proxy *proxy = &world->crowd.proxies.items[slot];
    return proxy->tag & TAG_COASTS ? proxy : NULL;
}

static void measure_speeds(Flight *flight)
{
    World *world = flight->world;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            world_prefetch_beyond(world, scan.slots[i]);
            const Body *body = world->bodies.items[scan.slots[i]];
            if (!body_flies(body))
                continue;
            unsigned lane = layer_lane(body->layer);
            double speed = vec_magnitude(body->velocity) * flight->dt;
            flight->top_speeds[lane] = max_of(flight->top_speeds[lane], speed);
            flight->flying_lanes |= lane_bit(lane);
        }
    }
    flight->measured = true;
}

static double top_speed_in(Flight *flight, const Mask *mask)
{
    if (!(flight->world->moving_lanes & mask_lanes(mask)))
        return 0;
    if (!flight->measured)
        measure_speeds(flight);
    double top = 0;
    for (uint64_t lanes = flight->flying_lanes & mask_lanes(mask); lanes; lanes &= lanes - 1)
        top = max_of(top, flight->top_speeds[__builtin_ctzll(lanes)]);
    return top;
}

/* A body that moves less than half its own thickness cannot jump over anything. */
static bool outruns_itself(Box bounds, double speed)
{
    return 2 * speed > min_of(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

static bool minds_all_bodies(const Flight *flight, const Body *body, double speed)
{
    return body->sensor || (flight->watched && outruns_itself(shape_bounds(&body->shape), speed));
}

static uint64_t solid_lanes(Flight *flight)
{
    if (flight->solids_known)
        return flight->solid_lanes;
    World *world = flight->world;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            const Body *body = world->bodies.items[scan.slots[i]];
            if (!coasting_proxy(world, scan.slots[i]) && !body_flies(body))
                flight->solid_lanes |= lane_bit(layer_lane(body->layer));
        }
    }
    flight->solids_known = true;
    return flight->solid_lanes;
}

/* Of two bodies, the faster looks for the slower: so none looks further aside than it goes. */
static bool gather_slower(Flight *flight, const Body *body, Vec delta)
{
    Box bounds = shape_bounds(&body->shape);
    double speed = vec_magnitude(delta);
    Scope scope = scope_of(body->mask);
    scope.lanes[1] &= flight->sensor_lanes;
    if (!minds_all_bodies(flight, body, speed))
        scope.lanes[0] = 0;
    if (!(scope.lanes[0] | scope.lanes[1])) {
        flight->world->found.count = 0;
        return true;
    }
    double slack = (box_magnitude(bounds) + speed) * 0x1p-48;
    Box box = box_grow(bounds, min_of(speed, top_speed_in(flight, body->mask)) + slack);
    if (speed > 8 * (box.max.x - box.min.x))
        return world_gather_along_in(flight->world, box, delta, body->mask, scope);
    return world_gather_in(flight->world, box_on_way(box, delta), body->mask, scope);
}

static bool sight_crossings(const Flight *flight, const Body *body, Vec delta)
{
    World *world = flight->world;
    double speed = vec_magnitude(delta);
    for (size_t i = 0; i < world->found.count; i++) {
        Sighting sighting = {.body = world->found.items[i]};
        const Body *other = sighting.body;
        Vec other_delta = flight_delta(other, flight->dt);
        double other_speed = vec_magnitude(other_delta);
        if (other_speed > speed || (other_speed == speed && other->id <= body->id) ||
            !mask_has(other->mask, body->layer) || (!body_flies(other) && body_is_moving(other)))
            continue;
        Vec relative = vec_sub(delta, other_delta);
        if (shape_sweep(&body->shape, relative, &other->shape, &sighting.impact) &&
            !ARRAY_PUSH(&world->memory, &world->sightings, sighting))
            return false;
    }
    sightings_sort(&world->sightings);
    return true;
}

static Shape shape_after(const Body *body, double dt)
{
    return body_flies(body) ? shape_at(&body->shape, flight_end(body, dt)) : body->shape;
}

/* Its crossings wait for those with the solid bodies, so that all are told in the order of time. */
static bool put_off(World *world, Body *body, Vec delta)
{
    for (size_t i = 0; i < world->sightings.count; i++) {
        const Sighting *seen = &world->sightings.items[i];
        Hit hit = {body, seen->body, seen->impact.t, seen->impact.normal, RESPONSE_CROSS, {0, 0}};
        if (!ARRAY_PUSH(&world->memory, &world->movement.hits, hit))
            return false;
    }
    Stretch way = {.body = body, .start = shape_position(&body->shape), .delta = delta, .until = 1};
    return ARRAY_PUSH(&world->memory, &world->movement.flights, way);
}

static bool note_crossings_of(Flight *flight, Body *body)
{
    if (!body_flies(body))
        return true;
    body_catch_up(body);
    World *world = flight->world;
    Vec delta = flight_delta(body, flight->dt);
    world->sightings.count = 0;
    if (vec_magnitude(delta) > 0 &&
        (!gather_slower(flight, body, delta) || !sight_crossings(flight, body, delta)))
        return false;
    if (minds_all_bodies(flight, body, vec_magnitude(delta)) &&
        solid_lanes(flight) & mask_lanes(body->mask))
        return put_off(world, body, delta);
    for (size_t i = 0; i < world->sightings.count; i++) {
        const Body *other = world->sightings.items[i].body;
        Shape end = shape_after(body, flight->dt);
        Shape other_end = shape_after(other, flight->dt);
        EventKind kind = shape_overlaps(&end, &other_end) ? EVENT_ENTER : EVENT_EXIT;
        if (!world_note(world, (Event){.a = body->slot, .b = other->slot, .kind = kind}))
            return false;
    }
    return true;
}

/* Whether a sensor may lie within a distance of a point. Also true if memory is short. */
static bool sensor_is_near(const Flight *flight, Vec point, double distance)
{
    Box area = box_grow((Box){point, point}, distance);
    Scope scope = {{0, flight->sensor_lanes}};
    return box_touches(area, flight->sensor_bounds) &&
           (!world_gather_in(flight->world, area, NULL, scope) || flight->world->found.count > 0);
}

/* False only where note_crossings_of would find nothing. */
static bool may_cross(const Flight *flight, uint32_t slot)
{
    const World *world = flight->world;
    const Proxy *proxy = coasting_proxy(world, slot);
    if (!proxy || world->states.items[slot] & SLOT_SENSOR)
        return true;
    double speed = vec_magnitude(proxy->velocity) * flight->dt;
    speed += (speed + vec_magnitude(proxy->position)) * 0x1p-48;
    double thickness = ((proxy->w < proxy->h ? proxy->w : proxy->h) - 3) * flight->unit;
    if (flight->watched && 2 * speed > thickness)
        return true;
    return flight->sensor_lanes && sensor_is_near(flight, proxy->position,
                                                  (proxy->w + proxy->h) * flight->unit + 2 * speed);
}

static bool find_sensors(Flight *flight)
{
    World *world = flight->world;
    if (world->sensor_count == 0)
        return true;
    if (!world_prepare_search(world, (Scope){{0, UINT64_MAX}}))
        return false;
    for (size_t i = 0; i < world->index.shelves.count; i++) {
        const Shelf *shelf = &world->index.shelves.items[i];
        if (!shelf->sensors || shelf->count == 0)
            continue;
        flight->sensor_bounds =
            flight->sensor_lanes ? box_union(flight->sensor_bounds, shelf->bounds) : shelf->bounds;
        flight->sensor_lanes |= shelf->lane_bit;
    }
    return true;
}

bool flight_note_crossings(World *world, double dt)
{
    size_t moving = slots_count(&world->states, SLOT_MOVING);
    bool watched = world->events.watched_steps > 0 || moving <= FEW_MOVING;
    if (moving == 0 || (!watched && world->sensor_count == 0))
        return true;
    Flight flight = {
        .world = world, .dt = dt, .watched = watched, .unit = crowd_unit(&world->crowd)};
    if (!find_sensors(&flight))
        return false;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            if (!may_cross(&flight, scan.slots[i]))
                continue;
            world_prefetch_beyond(world, scan.slots[i]);
            if (!note_crossings_of(&flight, world->bodies.items[scan.slots[i]]))
                return false;
        }
    }
    return true;
}
