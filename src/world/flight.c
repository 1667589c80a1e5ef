#include "world/flight.h"

#include "world/search.h"

/* With no more moving bodies than this, watching costs too little to wait for a reader. */
enum { FEW_MOVING = 256 };

typedef struct {
    World *world;
    double dt;
    bool watched; /* crossings matter even where neither body is a sensor */
    uint64_t flying_lanes;
    double top_speeds[LAYER_LANES]; /* of each flying lane */
} Flight;

static Vec flight_delta(const Body *body, double dt)
{
    if (body->response != RESPONSE_CROSS)
        return (Vec){0, 0};
    return vec_sub(flight_end(body, dt), shape_position(&body->shape));
}

static double speed_of(Vec delta)
{
    return max_of(fabs(delta.x), fabs(delta.y));
}

static void measure_speeds(Flight *flight)
{
    SlotScan scan;
    for (slot_scan_begin(&scan, &flight->world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            const Body *body = flight->world->bodies.items[scan.slots[i]];
            unsigned lane = layer_lane(body->layer);
            double speed = speed_of(flight_delta(body, flight->dt));
            flight->top_speeds[lane] = max_of(flight->top_speeds[lane], speed);
            flight->flying_lanes |= speed > 0 ? lane_bit(lane) : 0;
        }
    }
}

static double top_speed_in(const Flight *flight, const Mask *mask)
{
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

/* Of two bodies, the faster looks for the slower: so none looks further aside than it goes. */
static bool gather_slower(const Flight *flight, const Body *body, Vec delta)
{
    Box bounds = shape_bounds(&body->shape);
    double speed = speed_of(delta);
    Scope scope = scope_of(body->mask);
    if (!body->sensor && !(flight->watched && outruns_itself(bounds, speed))) {
        scope.lanes[0] = 0;
        if (flight->world->sensor_count == 0) {
            flight->world->found.count = 0;
            return true;
        }
    }
    double slack = (box_magnitude(bounds) + speed) * 0x1p-48;
    Box box = box_grow(bounds, min_of(speed, top_speed_in(flight, body->mask)) + slack);
    if (speed > 8 * (box.max.x - box.min.x))
        return world_gather_along_in(flight->world, box, delta, body->mask, scope);
    return world_gather_in(flight->world, box_union(box, box_shift(box, delta)), body->mask, scope);
}

static bool sight_crossings(const Flight *flight, const Body *body, Vec delta)
{
    World *world = flight->world;
    double speed = speed_of(delta);
    world->sightings.count = 0;
    for (size_t i = 0; i < world->found.count; i++) {
        Sighting sighting = {.body = world->found.items[i]};
        const Body *other = sighting.body;
        Vec other_delta = flight_delta(other, flight->dt);
        double other_speed = speed_of(other_delta);
        if (other_speed > speed || (other_speed == speed && other->id <= body->id) ||
            !mask_has(other->mask, body->layer))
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
    return body->response == RESPONSE_CROSS ? shape_at(&body->shape, flight_end(body, dt))
                                            : body->shape;
}

static bool note_crossings_of(const Flight *flight, const Body *body)
{
    World *world = flight->world;
    Vec delta = flight_delta(body, flight->dt);
    if (speed_of(delta) == 0)
        return true;
    if (!gather_slower(flight, body, delta) || !sight_crossings(flight, body, delta))
        return false;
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

bool flight_note_crossings(World *world, double dt)
{
    bool watched =
        world->events.watched_steps > 0 || slots_count(&world->states, SLOT_MOVING) <= FEW_MOVING;
    if (!watched && world->sensor_count == 0)
        return true;
    world_catch_up(world);
    Flight flight = {.world = world, .dt = dt, .watched = watched};
    measure_speeds(&flight);
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            if (!note_crossings_of(&flight, world->bodies.items[scan.slots[i]]))
                return false;
        }
    }
    return true;
}
