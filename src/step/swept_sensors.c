#include "step/swept_sensors.h"

#include "base/sort.h"

static Box stretch_bounds(const Stretch *stretch)
{
    Shape shape = shape_at(&stretch->body->shape, stretch->start);
    Box way = box_on_way(box_on_way(shape_bounds(&shape), stretch->delta), vec_neg(stretch->shove));
    return box_grow(way, box_magnitude(way) * 0x1p-48);
}

static bool compare(World *world, const Stretch *flight, const Stretch *leg)
{
    if (!bodies_meet(flight->body, leg->body))
        return true;
    double span = leg->until - leg->since;
    Shape flier = shape_at(&flight->body->shape,
                           vec_add(flight->start, vec_scale(flight->delta, leg->since)));
    /* A bullet that ends inside a solid body shoves it out, but has entered it all the same. */
    Shape solid = shape_at(&leg->body->shape,
                           flight->body->sensor ? leg->start : vec_sub(leg->start, leg->shove));
    Impact impact;
    if (!shape_sweep(&flier, vec_sub(vec_scale(flight->delta, span), leg->delta), &solid,
                     &impact) ||
        (leg->since > 0 && shape_overlaps(&flier, &solid)))
        return true;
    Hit hit = {flight->body,  leg->body,      leg->since + impact.t * span,
               impact.normal, RESPONSE_CROSS, flight->start};
    return ARRAY_PUSH(&world->memory, &world->movement.hits, hit);
}

/* The shorter list goes into a tree, and the longer one searches it. */
static bool compare_all(World *world)
{
    Movement *movement = &world->movement;
    BoxTree *tree = &movement->tree;
    bool few_flights = movement->flights.count < movement->stretches.count;
    const Stretches *few = few_flights ? &movement->flights : &movement->stretches;
    const Stretches *many = few_flights ? &movement->stretches : &movement->flights;
    if (!ARRAY_RESERVE(&world->memory, &tree->leaves, few->count))
        return false;
    tree->leaves.count = few->count;
    for (uint32_t i = 0; i < few->count; i++)
        tree->leaves.items[i] = (Leaf){stretch_bounds(&few->items[i]), i};
    if (!box_tree_build(tree, &world->memory))
        return false;
    for (size_t i = 0; i < many->count; i++) {
        const Stretch *one = &many->items[i];
        Box area = stretch_bounds(one);
        uint32_t number;
        for (size_t cursor = 0; box_tree_next(tree, area, &cursor, &number);) {
            const Stretch *other = &few->items[number];
            if (!compare(world, few_flights ? other : one, few_flights ? one : other))
                return false;
        }
    }
    return true;
}

/* Hits of the same time keep their order. */
static bool sort_hits(World *world)
{
    Movement *movement = &world->movement;
    size_t count = movement->hits.count;
    if (count < 2)
        return true;
    if (!ARRAY_RESERVE(&world->memory, &world->keys, 2 * count) ||
        !ARRAY_RESERVE(&world->memory, &movement->hits, 2 * count))
        return false;
    Hit *hits = movement->hits.items;
    uint64_t *keys = world->keys.items;
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)(clamp(hits[i].t, 0, 1) * 0x1p31) << 32 | i;
        hits[count + i] = hits[i];
    }
    sort_keys(keys, keys + count, count);
    for (size_t i = 0; i < count; i++)
        hits[i] = hits[count + (uint32_t)keys[i]];
    return true;
}

bool passing_list_crossings(World *world)
{
    return world->movement.flights.count == 0 || (compare_all(world) && sort_hits(world));
}
