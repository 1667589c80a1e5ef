#include "step/kinematic.h"

#include "geom/hull.h"
#include "mover/mover.h"
#include "step/carry.h"
#include "world/search.h"

/* A turn is made in strides, so that it shoves what is in its way and does not jump over it. */
#define STRIDE 0.25 /* of the thinnest such body */
enum { MOST_STRIDES = 32 };

static bool is_shoved(const Body *shape)
{
    BodyType type = body_type(shape);
    return !shape->attached && !shape->fixed && (type == TYPE_CHARACTER || type == TYPE_CROWD);
}

/* Sets `found` to the characters and crowd members within reach, and returns that. */
static bool find_in_reach(World *world, const Body *body, BodyList *found, double *reach)
{
    Vec center = body_position(body);
    *reach = box_reach(compound_bounds(body, center), center);
    Among which = {body->compound ? NULL : body->mask,
                   1 << SET_SOLID | 1 << SET_CROWD | SCOPE_BY_BOUNDS};
    if (!world_query_box(world, box_grow((Box){center, center}, *reach), which, found))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        if (is_shoved(found->items[i]))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    bodies_sort(found);
    return true;
}

/* Where the body carries one that stands on it, or else zero. */
static Vec ride_of(const Body *body, const Body *other, double turn)
{
    Shape rider = body_shape(other);
    Vec probe = {0, 16 * resting_distance(&rider)};
    for (const Body *shape = body; shape && other->type == TYPE_CHARACTER;
         shape = shape->next_shape) {
        Impact impact;
        if (shape->sensor || !bodies_meet(shape, other) ||
            !shape_sweep(&rider, probe, SHAPE_OF(shape), &impact) || impact.normal.y > -0.5)
            continue;
        Vec arm = vec_sub(shape_distance(&rider, SHAPE_OF(shape)).on_b, body_position(body));
        return vec_sub(vec_rotate(arm, unit_at_turn(turn)), arm);
    }
    return (Vec){0, 0};
}

static bool is_inside(const Body *body, const Body *other)
{
    for (const Body *shape = body; shape; shape = shape->next_shape) {
        if (!shape->sensor && bodies_meet(shape, other) &&
            shape_overlaps(SHAPE_OF(shape), SHAPE_OF(other)))
            return true;
    }
    return false;
}

/* Collects what the shapes of the body will pass through as it turns. */
static bool sweep_turn(World *world, const Body *body, double turn, KinematicScratch *scratch)
{
    Sweep sweep = {.center = shape_center(SHAPE_OF(body)), .turn = turn}, still = {.turn = 0};
    Crossings *crossings = &scratch->crossings;
    crossings->hits.count = crossings->pairs.count = 0;
    for (const Body *shape = body; shape; shape = shape->next_shape) {
        Among which = {shape->mask,
                       (body_is_passable(shape) ? ALL_SETS : 1 << SET_SENSOR) | SCOPE_BY_BOUNDS};
        if (!world_query_box(world, swept_area(shape, &sweep), which, &scratch->near))
            return false;
        for (size_t i = 0; i < scratch->near.count; i++) {
            Body *other = scratch->near.items[i];
            if (bodies_meet(shape, other) &&
                !crossings_add(crossings, other,
                               time_of_crossing(SHAPE_OF(shape), &sweep, SHAPE_OF(other), &still)))
                return false;
        }
        if (!crossings_end_shape(crossings, shape))
            return false;
    }
    return true;
}

static bool turn_body(World *world, Body *body, double turn, KinematicScratch *scratch)
{
    BodyList *near = &scratch->near;
    double reach, thinnest = INFINITY;
    if (!sweep_turn(world, body, turn, scratch) || !find_in_reach(world, body, near, &reach) ||
        !ARRAY_RESERVE(&world->memory, &scratch->rides, near->count))
        return false;
    for (size_t i = 0; i < near->count; i++) {
        Vec size = box_size(body_bounds(near->items[i]));
        thinnest = min_of(thinnest, min_of(size.x, size.y));
    }
    int strides = (int)clamp(ceil(fabs(turn) * reach / (STRIDE * thinnest)), 1, MOST_STRIDES);
    double start = body_angle(body);
    for (int stride = 1; stride <= strides; stride++) {
        for (size_t i = 0; i < near->count; i++)
            scratch->rides.items[i] = ride_of(body, near->items[i], turn / strides);
        double angle = start + (stride == strides ? turn : turn * stride / strides);
        body_set_angle(body, clamp(angle, -SHAPE_LIMIT, SHAPE_LIMIT));
        size_t kept = 0;
        for (size_t i = 0; i < near->count; i++) {
            Vec ride = scratch->rides.items[i];
            Body *other = near->items[i];
            if (!vec_is_zero(ride) || is_inside(body, other)) {
                if (!carry_character(world, other, ride))
                    return false;
                if (is_inside(body, other)) /* crushed: no later stride would free it */
                    continue;
            }
            near->items[kept++] = other;
        }
        near->count = kept;
    }
    return crossings_note(&scratch->crossings, world);
}

bool step_kinematic_bodies(World *world, double dt, KinematicScratch *scratch)
{
    if (world->kinematic_count == 0)
        return true;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->traits, TRAIT_KINEMATIC); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            uint32_t slot = scan.slots[i];
            Body *body = world->bodies.items[slot];
            Vec delta = vec_scale(world->velocities[slot], dt);
            if (!vec_is_zero(delta) && vec_within_limit(vec_add(world->positions[slot], delta)) &&
                !world_push(world, body, delta, &(PushOptions){.leaves_dynamic = true}))
                return false;
            if (body->spin * dt != 0 && body->kind != SHAPE_RECT &&
                !turn_body(world, body, body->spin * dt, scratch))
                return false;
        }
    }
    return true;
}
