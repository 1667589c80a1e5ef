#include "world/query.h"

#include "base/sort.h"
#include "world/search.h"

static bool sort_found(World *world)
{
    size_t count = world->found.count;
    if (count < 2)
        return true;
    if (!ARRAY_RESERVE(&world->memory, &world->keys, 2 * count))
        return false;
    uint64_t *slots = world->keys.items;
    for (size_t i = 0; i < count; i++)
        slots[i] = world->found.items[i]->slot;
    sort_keys(slots, slots + count, count);
    for (size_t i = 0; i < count; i++)
        world->found.items[i] = world->bodies.items[slots[i]];
    return true;
}

/* The bounds of a long, slanted segment or capsule hold far more than lies near it. */
static bool gather_near(World *world, const Shape *shape, const Mask *mask)
{
    if (shape->kind == SHAPE_SEGMENT || shape->kind == SHAPE_CAPSULE) {
        Vec from = shape_point(shape, 0);
        Vec delta = vec_sub(shape_point(shape, 1), from);
        if (min_of(fabs(delta.x), fabs(delta.y)) > 8 * shape->radius)
            return world_gather_along(world, box_grow((Box){from, from}, shape->radius), delta,
                                      mask);
    }
    return world_gather(world, shape_bounds(shape), mask);
}

bool world_overlapping(World *world, const Shape *shape, const Mask *mask)
{
    if (!gather_near(world, shape, mask))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < world->found.count; i++) {
        Body *body = world->found.items[i];
        if (&body->shape != shape && shape_overlaps(shape, &body->shape))
            world->found.items[kept++] = body;
    }
    world->found.count = kept;
    return sort_found(world);
}

bool world_containing(World *world, Vec point, const Mask *mask)
{
    if (!world_gather(world, (Box){point, point}, mask))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < world->found.count; i++) {
        if (shape_contains(&world->found.items[i]->shape, point))
            world->found.items[kept++] = world->found.items[i];
    }
    world->found.count = kept;
    return sort_found(world);
}

bool world_raycast_all(World *world, Vec from, Vec to, const Mask *mask)
{
    if (!world_gather_along(world, (Box){from, from}, vec_sub(to, from), mask))
        return false;
    world->sightings.count = 0;
    for (size_t i = 0; i < world->found.count; i++) {
        Sighting sighting = {.body = world->found.items[i]};
        if (shape_raycast(&sighting.body->shape, from, to, &sighting.impact) &&
            !ARRAY_PUSH(&world->memory, &world->sightings, sighting))
            return false;
    }
    sightings_sort(&world->sightings);
    return true;
}

/* Distances are rounded, so a body whose bounds lie this far off may still tie. */
static double with_slack(double distance, Vec point)
{
    return distance + (distance + fabs(point.x) + fabs(point.y)) * 0x1p-40 + 0x1p-400;
}

typedef struct {
    Box bounds;
    double spacing; /* about the least gap between bodies; infinite if there are none */
} Region;

static Region region_of(const Index *index, Scope scope)
{
    Region region = {box_empty(), INFINITY};
    for (size_t i = 0; i < index->shelves.count; i++) {
        const Shelf *shelf = &index->shelves.items[i];
        if (shelf->count == 0 || !scope_has_shelf(scope, shelf))
            continue;
        region.bounds = box_union(region.bounds, shelf->bounds);
        region.spacing = min_of(region.spacing, 1 / max_of(shelf->per_cell.x, shelf->per_cell.y));
    }
    return region;
}

/* A box round the part of a disc that lies in the region. From far off, that is a sliver. */
static Box disc_within(Vec point, double radius, Box region)
{
    Vec off = vec_sub(point, box_nearest(region, point));
    Vec half = {sqrt((radius - off.y) * (radius + off.y)),
                sqrt((radius - off.x) * (radius + off.x))};
    return (Box){vec_sub(point, half), vec_add(point, half)};
}

static void keep_nearest(const BodyList *bodies, Vec point, Nearest *nearest)
{
    Shape probe = shape_circle(point.x, point.y, 0);
    for (size_t i = 0; i < bodies->count; i++) {
        Body *body = bodies->items[i];
        double best = nearest->gap.distance;
        if (box_distance(shape_bounds(&body->shape), point) > with_slack(best, point))
            continue;
        DistanceResult gap = shape_distance(&probe, &body->shape);
        if (!nearest->body || gap.distance < best ||
            (gap.distance == best && body->id < nearest->body->id))
            *nearest = (Nearest){body, gap};
    }
}

bool world_nearest(World *world, Vec point, const Mask *mask, Nearest *nearest)
{
    *nearest = (Nearest){.gap.distance = INFINITY};
    if (!world_prepare_search(world, scope_of(mask)))
        return false;
    Region region = region_of(&world->index, scope_of(mask));
    if (region.spacing == INFINITY)
        return true;
    double least = box_distance(region.bounds, point);
    double beyond = region.spacing / 2;
    while (beyond < 64 * SHAPE_LIMIT) {
        double radius = min_of(max_of(nearest->gap.distance, least), least + beyond);
        if (!world_gather(world, disc_within(point, with_slack(radius, point), region.bounds),
                          mask))
            return false;
        keep_nearest(&world->found, point, nearest);
        if (nearest->gap.distance <= radius)
            break;
        beyond *= 3;
    }
    return true;
}
