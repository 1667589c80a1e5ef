#include "world/query.h"

#include "base/sort.h"
#include "geom/polygon.h"

#include <assert.h>

void query_scratch_clear(QueryScratch *scratch, Memory *memory)
{
    ARRAY_FREE(memory, &scratch->bodies);
    ARRAY_FREE(memory, &scratch->hits);
    ARRAY_FREE(memory, &scratch->keys);
}

static bool lists_id(const QueryOptions *options, uint64_t id)
{
    return find_key(options->ignored, options->ignored_count, id) < options->ignored_count;
}

bool query_lists(const QueryOptions *options, const Body *shape)
{
    return lists_id(options, shape->id) || (shape->attached && lists_id(options, shape->owner->id));
}

/* A rect has no radius, so it becomes a polygon. */
const Shape *shape_grown(const Shape *shape, double margin, GrownShape *storage)
{
    if (margin == 0)
        return shape;
    storage->shape = *shape;
    if (shape->kind == SHAPE_RECT) {
        Vec corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = shape_point(shape, i);
        double scratch[128];
        assert(outline_size(4) <= sizeof storage->room &&
               polygon_scratch_size(4) <= sizeof scratch);
        if (polygon_build(corners, 4, storage->room, scratch, &storage->shape).status != POLYGON_OK)
            storage->shape = polygon_of_two(&storage->segment, corners[0], corners[2]);
    }
    storage->shape.radius += margin;
    return &storage->shape;
}

bool shape_is_above(const Shape *shape, const Shape *platform, double tolerance)
{
    Contact contact;
    if (shape_contact(shape, platform, &contact))
        return contact.depth <= tolerance && contact.normal.y < -0x1p-20;
    DistanceResult gap = shape_distance(shape, platform);
    /* Too near for the nearest points to give a direction. */
    GrownShape storage;
    if (gap.distance <= tolerance &&
        shape_contact(shape_grown(shape, 2 * tolerance, &storage), platform, &contact))
        return contact.normal.y < -0x1p-20;
    return gap.on_b.y - gap.on_a.y > gap.distance * 0x1p-20;
}

static bool sort_bodies(World *world, QueryScratch *scratch)
{
    size_t count = scratch->bodies.count;

    if (!ARRAY_RESERVE(&world->memory, &scratch->keys, 2 * count))
        return false;
    uint64_t *slots = scratch->keys.items;
    for (size_t i = 0; i < count; i++)
        slots[i] = scratch->bodies.items[i]->slot;
    sort_keys(slots, slots + count, count);
    for (size_t i = 0; i < count; i++)
        scratch->bodies.items[i] = world->bodies.items[slots[i]];
    return true;
}

typedef bool (*ShapeTest)(const Shape *query, const Shape *other);

static inline __attribute__((always_inline)) bool find_all(World *world, const Shape *shape,
                                                           double tolerance, ShapeTest test,
                                                           const QueryOptions *options,
                                                           QueryScratch *scratch)
{
    GrownShape storage;
    double margin = options->margin + tolerance;
    const Shape *grown = margin > 0 ? shape_grown(shape, margin, &storage) : shape;
    BodyList *found = &scratch->bodies;
    if (!world_query_near(world, grown, query_among(options), found))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        Body *body = found->items[i];
        Shape other = body_shape(body);
        if (!query_ignores(options, body) && test(grown, &other) &&
            (!options->solid || !body->one_way || shape_is_above(shape, &other, tolerance)))
            found->items[kept++] = body;
    }
    found->count = kept;
    return kept < 2 || sort_bodies(world, scratch);
}

bool world_overlapping(World *world, const Shape *shape, const QueryOptions *options,
                       QueryScratch *scratch)
{
    return find_all(world, shape, 0, shape_overlaps, options, scratch);
}

static bool holds_centre(const Shape *point, const Shape *other)
{
    return shape_contains(other, shape_position(point));
}

bool world_containing(World *world, Vec point, const QueryOptions *options, QueryScratch *scratch)
{
    Shape dot = shape_circle(point.x, point.y, 0);
    return options->margin > 0 ? world_overlapping(world, &dot, options, scratch)
                               : find_all(world, &dot, 0, holds_centre, options, scratch);
}

bool world_touching(World *world, const Shape *shape, double tolerance, const QueryOptions *options,
                    QueryScratch *scratch)
{
    return find_all(world, shape, tolerance, shape_touches, options, scratch);
}
