#include "step/toi.h"

#include "step/swept_sensors.h"
#include "world/search.h"

enum { SLIDING_HIT_COST = 8 };

void journey_mover(const Traffic *traffic, const Journey *journey, double reach, Mover *mover)
{
    mover_begin(mover, traffic->world, journey->body, INFINITY);
    mover->position = journey->position;
    mover->set_aside = traffic->world->movement.marks.items;
    mover->stuck = journey->stuck;
    mover->under_way = journey->version > 0;
    Shape shape = mover_shape(mover, journey->position);
    mover_look_round(mover, shape_bounds(&shape), reach);
}

static Vec travel_between(const Traffic *traffic, Vec velocity, double from, double to)
{
    return vec_scale(velocity, traffic->dt * (to - from));
}

static Vec position_at(const Traffic *traffic, const Journey *journey, double time)
{
    Vec place =
        vec_add(journey->position, travel_between(traffic, journey->velocity, journey->time, time));
    return position_allowed(place) ? place : journey->position;
}

/* A search for the first other journey that one runs into, from `now` on. */
typedef struct {
    const Mover *mover;
    Journey *journey;
    double now;
    Shape shape;
    Alarm alarm;
} Lookout;

static void look_at(Traffic *traffic, Lookout *lookout, uint32_t number)
{
    Journey *journey = lookout->journey, *other = &traffic->journeys[number];
    if (other == journey || !bodies_meet(journey->body, other->body))
        return;
    if (journey->stuck && shape_overlaps(&journey->body->shape, &other->body->shape))
        return; /* bodies that began in a heap are left to drift apart */
    Shape obstacle = shape_at(&other->body->shape, position_at(traffic, other, lookout->now));
    Vec closing = vec_sub(journey->velocity, other->velocity);
    Vec delta = travel_between(traffic, closing, lookout->now, 1);
    Box way = box_on_way(shape_bounds(&lookout->shape), delta);
    double margin = 8 * (journey->tolerance.depth + other->tolerance.depth);
    if (!box_touches(box_grow(way, margin), shape_bounds(&obstacle)))
        return;
    journey->in_company = other->in_company = true;
    CastOutput strike;
    if (vec_is_zero(delta) ||
        !mover_cast(lookout->mover, &lookout->shape, delta, other->body, &obstacle, &strike))
        return;
    double time = min_of(lookout->now + shape_cast_time(&strike) * (1 - lookout->now), 1);
    Alarm *alarm = &lookout->alarm;
    if (time < alarm->time ||
        (time == alarm->time && alarm->partner != NO_JOURNEY && number < alarm->partner)) {
        alarm->time = time;
        alarm->partner = number;
        alarm->partner_version = other->version;
        alarm->normal = strike.face.normal;
    }
}

/* All that the journey touches between two times, if it keeps its course. */
static Box way_between(const Traffic *traffic, const Journey *journey, double from, double to)
{
    Shape shape = shape_at(&journey->body->shape, position_at(traffic, journey, from));
    Box way =
        box_on_way(shape_bounds(&shape), travel_between(traffic, journey->velocity, from, to));
    return box_grow(way, MOVER_FEEL * journey->tolerance.depth + box_magnitude(way) * 0x1p-48);
}

static void look_at_fast(Traffic *traffic, Lookout *lookout)
{
    Box way = way_between(traffic, lookout->journey, lookout->now, lookout->alarm.time);
    uint32_t number;
    for (size_t cursor = 0; box_tree_next(&traffic->world->movement.tree, way, &cursor, &number);)
        look_at(traffic, lookout, number);
}

static void look_at_usual(Traffic *traffic, Lookout *lookout)
{
    World *world = traffic->world;
    const Journey *journey = lookout->journey;
    double margin = traffic->usual_reach + MOVER_FEEL * journey->tolerance.depth;
    Vec delta = travel_between(traffic, journey->velocity, lookout->now, lookout->alarm.time);
    Box bounds = box_grow(shape_bounds(&lookout->shape), margin);
    bool searched = is_short_move(bounds, vec_magnitude(delta))
                        ? world_gather(world, box_on_way(bounds, delta), journey->body->mask)
                        : world_gather_along(world, bounds, delta, journey->body->mask);
    if (!searched) {
        traffic->failed = true;
        return;
    }
    for (size_t i = 0; i < world->found.count; i++) {
        uint32_t mark = world->movement.marks.items[world->found.items[i]->slot];
        if (mark && !traffic->journeys[mark - 1].fast)
            look_at(traffic, lookout, mark - 1);
    }
}

static void look_ahead(Traffic *traffic, Lookout *lookout)
{
    if (traffic->count <= FEW_JOURNEYS) {
        for (uint32_t i = 0; i < traffic->count; i++)
            look_at(traffic, lookout, i);
        return;
    }
    /* The fast ones set out last, and find the others then. */
    if (traffic->fast_count > 0 && (traffic->under_way || lookout->journey->fast))
        look_at_fast(traffic, lookout);
    if (traffic->fast_count < traffic->count)
        look_at_usual(traffic, lookout);
}

static double leg_end_time(const Journey *journey)
{
    return journey->leg.other ? min_of(journey->time + journey->leg.t * (1 - journey->time), 1) : 1;
}

/* Sets the alarm for the end of its leg, or for an earlier meeting. A free run needs none. */
static void watch(Traffic *traffic, const Mover *mover, Journey *journey, double now)
{
    Lookout lookout = {mover, journey, now, mover_shape(mover, position_at(traffic, journey, now)),
                       (Alarm){.time = leg_end_time(journey),
                               .number = (uint32_t)(journey - traffic->journeys),
                               .version = journey->version,
                               .partner = NO_JOURNEY}};
    look_ahead(traffic, &lookout);
    if (journey->leg.other || lookout.alarm.partner != NO_JOURNEY)
        traffic->failed |=
            !alarms_add(&traffic->world->movement.alarms, &traffic->world->memory, lookout.alarm);
}

static void set_out(Traffic *traffic, Journey *journey)
{
    Vec delta = travel_between(traffic, journey->velocity, journey->time, 1);
    Mover mover;
    journey_mover(traffic, journey, vec_magnitude(delta), &mover);
    journey->leg = mover_plan(&mover, journey->position, delta);
    traffic->failed |= mover.failed;
    if (!journey->leg.other && vec_equal(journey->leg.end, journey->position))
        journey->velocity = (Vec){0, 0};
    if (journey->fast)
        box_tree_set(&traffic->world->movement.tree, journey->leaf,
                     way_between(traffic, journey, journey->time, leg_end_time(journey)));
    watch(traffic, &mover, journey, journey->time);
}

/* A moving sensor is not yet where the index has it, so it is left to passing_list_crossings. */
static void cross_still_sensors(Traffic *traffic, const Journey *journey, Vec end, double time)
{
    Movement *movement = &traffic->world->movement;
    size_t kept = movement->hits.count;
    Mover mover;
    journey_mover(traffic, journey, INFINITY, &mover);
    mover_follow(&mover, &(SweepSegment){.end = end, .t = 1, .crosses = true}, 0);
    traffic->failed |= mover.failed;
    for (size_t i = kept; i < movement->hits.count; i++) {
        Hit hit = movement->hits.items[i];
        hit.t = min_of(journey->time + hit.t * (time - journey->time), time);
        if (!body_is_moving(hit.other))
            movement->hits.items[kept++] = hit;
    }
    movement->hits.count = kept;
}

/* Goes along its leg to `end`. */
static void advance(Traffic *traffic, Journey *journey, Vec end, double time)
{
    World *world = traffic->world;
    if (journey->leg.crosses)
        cross_still_sensors(traffic, journey, end, time);
    if (world->movement.flights.count > 0 && time > journey->time) {
        Stretch stretch = {
            journey->body, journey->position, vec_sub(end, journey->position), journey->time,
            time,          journey->shove};
        traffic->failed |= !ARRAY_PUSH(&world->memory, &world->movement.stretches, stretch);
    }
    journey->position = end;
    journey->time = time;
    journey->version++;
}

static void turn(Traffic *traffic, Journey *journey, Body *other, Vec normal, Vec velocity)
{
    World *world = traffic->world;
    Hit hit = {journey->body,    other, journey->time, normal, journey->body->response,
               journey->position};
    traffic->failed |= !ARRAY_PUSH(&world->memory, &world->movement.hits, hit);
    journey->body->velocity = (Vec){clamp(velocity.x, -SHAPE_LIMIT, SHAPE_LIMIT),
                                    clamp(velocity.y, -SHAPE_LIMIT, SHAPE_LIMIT)};
    world_body_steered(journey->body);
    journey->velocity = ++journey->hits < SLIDE_HIT_LIMIT ? journey->body->velocity : (Vec){0, 0};
}

static void end_leg(Traffic *traffic, Journey *journey, double time)
{
    SweepSegment leg = journey->leg;
    advance(traffic, journey, leg.end, time);
    Response response = (Response)journey->body->response;
    turn(traffic, journey, leg.other, leg.normal,
         slide_deflect(&journey->course, journey->velocity, leg.normal, response));
    set_out(traffic, journey);
}

/* A body that uses up its hits and gets nowhere is in a crease of others, which hold it back. */
static bool is_wedged(const Journey *journey)
{
    Vec gone = vec_sub(journey->position, shape_position(&journey->body->shape));
    return journey->hits + SLIDING_HIT_COST >= SLIDE_HIT_LIMIT &&
           vec_length(gone) <= journey->reach * 0x1p-6;
}

/* Only a body that is heading into the other responds. One that slides keeps the pace of a body
 * that it has caught up with. */
static void give_way(Traffic *traffic, Journey *journey, Body *other, Vec normal,
                     Vec other_velocity)
{
    Vec velocity = journey->velocity;
    if (vec_dot(velocity, normal) >= 0)
        return;
    Response response = (Response)journey->body->response;
    if (response == RESPONSE_BOUNCE) {
        velocity = bounce_off(velocity, normal);
    } else if (response == RESPONSE_SLIDE) {
        double pace = clamp(vec_dot(other_velocity, normal), vec_dot(velocity, normal), 0);
        velocity = vec_add(slide_along(velocity, normal), vec_scale(normal, pace));
        if (is_wedged(journey) && vec_length(other->velocity) < vec_length(velocity))
            velocity = other->velocity;
    } else {
        velocity = (Vec){0, 0};
    }
    journey->course = (SlideState){.wish = velocity};
    /* In a pile, sliding bodies would slow one another by ever smaller amounts. */
    journey->hits += response == RESPONSE_SLIDE ? SLIDING_HIT_COST - 1 : 0;
    turn(traffic, journey, other, normal, velocity);
}

static void meet(Traffic *traffic, const Alarm *alarm)
{
    Journey *a = &traffic->journeys[alarm->number], *b = &traffic->journeys[alarm->partner];
    advance(traffic, a, position_at(traffic, a, alarm->time), alarm->time);
    advance(traffic, b, position_at(traffic, b, alarm->time), alarm->time);
    Vec a_velocity = a->velocity, b_velocity = b->velocity;
    uint32_t hits = a->hits + b->hits;
    give_way(traffic, a, b->body, alarm->normal, b_velocity);
    give_way(traffic, b, a->body, vec_neg(alarm->normal), a_velocity);
    /* Rounding could leave neither heading in, and the same alarm would ring for ever. */
    if (a->hits + b->hits == hits)
        a->velocity = b->velocity = (Vec){0, 0};
    set_out(traffic, a);
    set_out(traffic, b);
}

static void ring(Traffic *traffic, const Alarm *alarm)
{
    Journey *journey = &traffic->journeys[alarm->number];
    if (alarm->version != journey->version)
        return;
    if (alarm->partner == NO_JOURNEY) {
        end_leg(traffic, journey, alarm->time);
    } else if (alarm->partner_version == traffic->journeys[alarm->partner].version) {
        meet(traffic, alarm);
    } else {
        Mover mover;
        journey_mover(traffic, journey, INFINITY, &mover);
        watch(traffic, &mover, journey, alarm->time);
    }
}

void traffic_run(Traffic *traffic)
{
    Movement *movement = &traffic->world->movement;
    movement->alarms.count = 0;
    movement->stretches.count = 0;
    for (uint32_t i = 0; i < traffic->count; i++) {
        if (!traffic->journeys[i].fast)
            set_out(traffic, &traffic->journeys[i]);
    }
    for (uint32_t i = 0; i < traffic->fast_count; i++)
        set_out(traffic, &traffic->journeys[movement->tree.leaves.items[i].number]);
    traffic->under_way = true;
    while (movement->alarms.count > 0 && !traffic->failed) {
        Alarm alarm = alarms_take(&movement->alarms);
        ring(traffic, &alarm);
    }
    for (uint32_t i = 0; i < traffic->count && !traffic->failed; i++)
        advance(traffic, &traffic->journeys[i], traffic->journeys[i].leg.end, 1);
}
