#include "step/toi.h"

#include "world/search.h"

enum { SLIDING_HIT_COST = 8 };

void toi_mover(const ToiSolver *solver, const ToiBody *toi, double reach, Mover *mover)
{
    mover_begin(mover, solver->mover_scratch, toi->body, INFINITY);
    mover->position = toi->position;
    mover->set_aside = solver->scratch->numbers.items;
    mover->stuck = toi->stuck;
    mover->under_way = toi->version > 0;
    mover_look_round(mover, mover_bounds(mover, toi->position), reach);
}

static Vec travel_between(const ToiSolver *solver, Vec velocity, double from, double to)
{
    return vec_scale(velocity, solver->dt * (to - from));
}

static Vec position_at(const ToiSolver *solver, const ToiBody *toi, double time)
{
    Vec place = vec_add(toi->position, travel_between(solver, toi->velocity, toi->time, time));
    return vec_within_limit(place) ? place : toi->position;
}

/* A search for the first other body that one runs into, from `now` on. */
typedef struct {
    const Mover *mover;
    ToiBody *toi;
    double now;
    Vec position;
    Box bounds;
    ToiEvent event;
} ImpactSearch;

static void test_shapes(const ToiSolver *solver, ImpactSearch *search, const Mover *mover,
                        Body *theirs, uint32_t number)
{
    ToiBody *toi = search->toi, *other = &solver->bodies[number];
    if (toi->stuck && shape_overlaps(&mover->shape, SHAPE_OF(theirs)))
        return; /* bodies that began in one another are left to drift apart */
    Shape shape = mover_shape(mover, position_on_body(mover->body, toi->body, search->position));
    Shape obstacle = body_shape_at(
        theirs, position_on_body(theirs, other->body, position_at(solver, other, search->now)));
    Vec delta = travel_between(solver, vec_sub(toi->velocity, other->velocity), search->now, 1);
    double margin = 8 * (toi->tolerance.depth + other->tolerance.depth);
    if (!box_touches(box_grow(box_on_way(search->bounds, delta), margin), shape_bounds(&obstacle)))
        return;
    toi->had_neighbour = other->had_neighbour = true;
    CastOutput cast;
    if (vec_is_zero(delta) || !mover_cast(mover, &shape, delta, theirs, &obstacle, &cast))
        return;
    double time = min_of(search->now + shape_cast_time(&cast) * (1 - search->now), 1);
    ToiEvent *event = &search->event;
    if (time < event->time ||
        (time == event->time && event->partner != NO_PARTNER && number < event->partner))
        *event = (ToiEvent){time, number, other->version, mover->body, theirs, cast.face.normal};
}

static void test_pair(ToiSolver *solver, ImpactSearch *search, uint32_t number)
{
    Body *body = search->toi->body;
    if (&solver->bodies[number] == search->toi)
        return;
    for (Body *theirs = solver->bodies[number].body; theirs; theirs = theirs->next_shape) {
        for (Body *mine = body; mine && !theirs->sensor; mine = mine->next_shape) {
            if (mine->sensor || !bodies_meet(mine, theirs))
                continue;
            if (mine == body) {
                test_shapes(solver, search, search->mover, theirs, number);
            } else {
                Mover single = mover_of_shape(search->mover, mine);
                test_shapes(solver, search, &single, theirs, number);
            }
        }
    }
}

/* All that the body touches between two times, if it goes straight on. */
static Box way_between(const ToiSolver *solver, const ToiBody *toi, double from, double to)
{
    Box bounds = compound_bounds(toi->body, position_at(solver, toi, from));
    Box way = box_on_way(bounds, travel_between(solver, toi->velocity, from, to));
    return box_grow(way, MOVER_FEEL * toi->tolerance.depth + box_magnitude(way) * 0x1p-48);
}

static void search_fast(ToiSolver *solver, ImpactSearch *search)
{
    Box way = way_between(solver, search->toi, search->now, search->event.time);
    uint32_t number;
    for (size_t cursor = 0; bvh_next(&solver->scratch->tree, way, &cursor, &number);)
        test_pair(solver, search, number);
}

static void search_usual(ToiSolver *solver, ImpactSearch *search)
{
    World *world = solver->world;
    const ToiBody *toi = search->toi;
    double margin = solver->usual_reach + MOVER_FEEL * toi->tolerance.depth;
    Vec delta = travel_between(solver, toi->velocity, search->now, search->event.time);
    Box bounds = box_grow(search->bounds, margin);
    /* The layers of the level hold nothing that moves. */
    const Mask *mask = mover_mask(search->mover),
               moving = {.bits = mask_bits(mask) & world->moving_layers};
    Among which = {mask_beyond_bits(&moving) ? mask : &moving, 1 << SET_SOLID};
    BodyList *found = &solver->scratch->found;
    bool searched = is_short_move(bounds, vec_magnitude(delta))
                        ? world_query_box(world, box_on_way(bounds, delta), which, found)
                        : world_query_swept(world, bounds, delta, which, found);
    if (!searched) {
        solver->failed = true;
        return;
    }
    for (size_t i = 0; i < found->count; i++) {
        uint32_t entry = solver->scratch->numbers.items[body_owner(found->items[i])->slot];
        if (entry && !solver->bodies[entry - 1].fast)
            test_pair(solver, search, entry - 1);
    }
}

static void find_first_impact(ToiSolver *solver, ImpactSearch *search)
{
    if (solver->count <= FEW_BODIES) {
        for (uint32_t i = 0; i < solver->count; i++)
            test_pair(solver, search, i);
        return;
    }
    /* The fast ones set out last, and find the others then. */
    if (solver->fast_count > 0 && (solver->under_way || search->toi->fast))
        search_fast(solver, search);
    if (solver->fast_count < solver->count)
        search_usual(solver, search);
}

static double segment_end_time(const ToiBody *toi)
{
    return toi->segment.other ? min_of(toi->time + toi->segment.t * (1 - toi->time), 1) : 1;
}

/* Sets the event for the end of its segment, or for an earlier meeting. A free run needs none. */
static void schedule_event(ToiSolver *solver, const Mover *mover, ToiBody *toi, double now)
{
    Vec position = position_at(solver, toi, now);
    ImpactSearch search = {mover,
                           toi,
                           now,
                           position,
                           mover_bounds(mover, position),
                           {.time = segment_end_time(toi), .partner = NO_PARTNER}};
    find_first_impact(solver, &search);
    toi->event = search.event;
    QueueItem item = {toi->event.time, (uint32_t)(toi - solver->bodies), toi->version};
    if (toi->segment.other || toi->event.partner != NO_PARTNER)
        solver->failed |= !queue_push(&solver->scratch->queue, &solver->world->memory, item);
}

static void plan_segment(ToiSolver *solver, ToiBody *toi)
{
    Vec delta = travel_between(solver, toi->velocity, toi->time, 1);
    Mover mover;
    toi_mover(solver, toi, vec_magnitude(delta), &mover);
    toi->segment = mover_plan(&mover, toi->position, delta);
    solver->failed |= mover.failed;
    if (!toi->segment.other && vec_equal(toi->segment.end, toi->position))
        toi->velocity = (Vec){0, 0};
    if (toi->fast)
        bvh_set(&solver->scratch->tree, toi->leaf,
                way_between(solver, toi, toi->time, segment_end_time(toi)));
    schedule_event(solver, &mover, toi, toi->time);
}

/* Goes along its segment to `end`. */
static void advance(ToiSolver *solver, ToiBody *toi, Vec end, double time)
{
    Path path = {toi->body,  toi->position,   vec_sub(end, toi->position), toi->time, time,
                 toi->shove, toi->version > 0};
    solver->failed |= !sweep_solid_body(solver->swept, solver->world, &path, toi->segment.crosses,
                                        &solver->mover_scratch->hits);
    toi->position = end;
    toi->time = time;
    toi->version++;
}

/* `hit` has what the caller knows of the other body. */
static void respond(ToiSolver *solver, ToiBody *toi, Hit *hit, Vec velocity)
{
    hit->body = toi->body;
    hit->t = toi->time;
    hit->response = toi->body->response;
    hit->position = toi->position;
    solver->failed |= !ARRAY_PUSH(&solver->world->memory, &solver->mover_scratch->hits, *hit);
    velocity = (Vec){clamp(velocity.x, -SHAPE_LIMIT, SHAPE_LIMIT),
                     clamp(velocity.y, -SHAPE_LIMIT, SHAPE_LIMIT)};
    body_set_velocity(toi->body, velocity);
    toi->velocity = ++toi->hits < SLIDE_HIT_LIMIT ? velocity : (Vec){0, 0};
}

static void end_segment(ToiSolver *solver, ToiBody *toi, double time)
{
    SweepSegment segment = toi->segment;
    advance(solver, toi, segment.end, time);
    Response response = (Response)toi->body->response;
    Hit hit = {.other = segment.other,
               .shape = segment.shape,
               .normal = segment.normal,
               .other_position = body_position(segment.other),
               .speed =
                   max_of(vec_dot(vec_sub(body_velocity(body_owner(segment.other)), toi->velocity),
                                  segment.normal),
                          0)};
    respond(solver, toi, &hit, slide_deflect(&toi->slide, toi->velocity, segment.normal, response));
    plan_segment(solver, toi);
}

/* A body that uses up its hits and gets nowhere is in a crease of others, which hold it back. */
static bool is_wedged(const ToiBody *toi)
{
    Vec gone = vec_sub(toi->position, body_position(toi->body));
    return toi->hits + SLIDING_HIT_COST >= SLIDE_HIT_LIMIT &&
           vec_length(gone) <= toi->reach * 0x1p-6;
}

/* Only a body that is heading into the other responds. One that slides keeps the pace of a body
 * that it has caught up with. */
static void give_way(ToiSolver *solver, ToiBody *toi, Hit *hit, Vec other_velocity)
{
    Vec velocity = toi->velocity, normal = hit->normal;
    if (vec_dot(velocity, normal) >= 0)
        return;
    Response response = (Response)toi->body->response;
    if (response == RESPONSE_BOUNCE) {
        velocity = bounce_off(velocity, normal);
    } else if (response == RESPONSE_SLIDE) {
        double pace = clamp(vec_dot(other_velocity, normal), vec_dot(velocity, normal), 0);
        velocity = vec_add(slide_along(velocity, normal), vec_scale(normal, pace));
        Vec other_wish = body_velocity(body_owner(hit->other));
        if (is_wedged(toi) && vec_length(other_wish) < vec_length(velocity))
            velocity = other_wish;
    } else {
        velocity = (Vec){0, 0};
    }
    toi->slide = (SlideState){.wish = velocity};
    /* In a pile, sliding bodies would slow one another by ever smaller amounts. */
    toi->hits += response == RESPONSE_SLIDE ? SLIDING_HIT_COST - 1 : 0;
    respond(solver, toi, hit, velocity);
}

static Hit hit_between(const ToiBody *toi, Body *shape, const ToiBody *other, Body *other_shape,
                       Vec normal)
{
    return (Hit){.other = other_shape,
                 .shape = shape,
                 .normal = normal,
                 .other_position = position_on_body(other_shape, other->body, other->position),
                 .speed = max_of(vec_dot(vec_sub(other->velocity, toi->velocity), normal), 0)};
}

static void meet(ToiSolver *solver, ToiBody *a, const ToiEvent *event)
{
    ToiBody *b = &solver->bodies[event->partner];
    advance(solver, a, position_at(solver, a, event->time), event->time);
    advance(solver, b, position_at(solver, b, event->time), event->time);
    Vec a_velocity = a->velocity, b_velocity = b->velocity;
    uint32_t hits = a->hits + b->hits;
    Hit of_a = hit_between(a, event->shape, b, event->partner_shape, event->normal);
    Hit of_b = hit_between(b, event->partner_shape, a, event->shape, vec_neg(event->normal));
    give_way(solver, a, &of_a, b_velocity);
    give_way(solver, b, &of_b, a_velocity);
    /* Rounding could leave neither heading in, and the same event would come for ever. */
    if (a->hits + b->hits == hits)
        a->velocity = b->velocity = (Vec){0, 0};
    plan_segment(solver, a);
    plan_segment(solver, b);
}

static void handle_event(ToiSolver *solver, ToiBody *toi)
{
    const ToiEvent *event = &toi->event;
    if (event->partner == NO_PARTNER) {
        end_segment(solver, toi, event->time);
    } else if (event->partner_version == solver->bodies[event->partner].version) {
        meet(solver, toi, event);
    } else {
        Mover mover;
        toi_mover(solver, toi, INFINITY, &mover);
        schedule_event(solver, &mover, toi, event->time);
    }
}

void toi_run(ToiSolver *solver)
{
    ToiScratch *scratch = solver->scratch;
    scratch->queue.count = 0;
    for (uint32_t i = 0; i < solver->count; i++) {
        if (!solver->bodies[i].fast)
            plan_segment(solver, &solver->bodies[i]);
    }
    for (uint32_t i = 0; i < solver->fast_count; i++)
        plan_segment(solver, &solver->bodies[scratch->tree.leaves.items[i].number]);
    solver->under_way = true;
    while (scratch->queue.count > 0 && !solver->failed) {
        QueueItem item = queue_pop(&scratch->queue);
        if (item.payload == solver->bodies[item.id].version)
            handle_event(solver, &solver->bodies[item.id]);
    }
    for (uint32_t i = 0; i < solver->count && !solver->failed; i++)
        advance(solver, &solver->bodies[i], solver->bodies[i].segment.end, 1);
}
