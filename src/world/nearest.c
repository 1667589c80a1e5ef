/* Searches ever larger discs round a point. */
#include "world/query.h"

/* Distances are rounded, so a body whose bounds lie this far off may still tie. */
static double with_slack(double distance, Vec point)
{
    return distance + (distance + fabs(point.x) + fabs(point.y)) * 0x1p-40 + 0x1p-400;
}

typedef struct {
    World *world;
    Vec point;
    const QueryOptions *options;
    BodyList *found;
    GridRegion region;
    double least; /* the distance to the region */
} Disc;

static bool disc_begin(Disc *disc, World *world, Vec point, const QueryOptions *options,
                       BodyList *found)
{
    Scope scope = scope_of(query_among(options));
    if (!world_update_grid(world, scope))
        return false;
    GridRegion region = grid_region(&world->broadphase.grid, scope);
    *disc = (Disc){world, point, options, found, region, box_distance(region.bounds, point)};
    return true;
}

/* Searches a box round the part of the disc that lies in the region: from far off, a sliver. */
static inline __attribute__((always_inline)) bool disc_search(const Disc *disc, double radius)
{
    radius = with_slack(radius, disc->point);
    Vec off = vec_sub(disc->point, box_nearest(disc->region.bounds, disc->point));
    Vec half = {sqrt((radius - off.y) * (radius + off.y)),
                sqrt((radius - off.x) * (radius + off.x))};
    return world_query_box(disc->world,
                           (Box){vec_sub(disc->point, half), vec_add(disc->point, half)},
                           query_among(disc->options), disc->found);
}

/* False if the body does not count, or is surely further than `limit`. */
static inline __attribute__((always_inline)) bool measure(const Disc *disc, const Body *body,
                                                          double limit, DistanceResult *out)
{
    if (box_distance(body_bounds(body), disc->point) > with_slack(limit, disc->point) ||
        query_ignores(disc->options, body))
        return false;
    Shape dot = shape_circle(disc->point.x, disc->point.y, 0), shape = body_shape(body);
    if (disc->options->solid && body->one_way && !shape_is_above(&dot, &shape, 0))
        return false;
    *out = shape_distance(&dot, &shape);
    return true;
}

/* Once that has been measured, most others are turned away by their bounds. */
static void put_likeliest_first(const Disc *disc)
{
    Body **bodies = disc->found->items;
    size_t likeliest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < disc->found->count; i++) {
        Vec off = vec_sub(box_nearest(body_bounds(bodies[i]), disc->point), disc->point);
        likeliest = vec_dot(off, off) < least ? i : likeliest;
        least = min_of(least, vec_dot(off, off));
    }
    Body *first = bodies[0];
    bodies[0] = bodies[likeliest];
    bodies[likeliest] = first;
}

static void keep_nearest(const Disc *disc, Nearest *nearest)
{
    if (disc->found->count > 1)
        put_likeliest_first(disc);
    for (size_t i = 0; i < disc->found->count; i++) {
        Body *body = disc->found->items[i];
        double best = nearest->gap.distance;
        DistanceResult gap;
        if (body != nearest->body && measure(disc, body, best, &gap) &&
            (!nearest->body || gap.distance < best ||
             (gap.distance == best && body->id < nearest->body->id)))
            *nearest = (Nearest){body, gap};
    }
}

/* Whether a disc holds the whole region. */
static bool disc_is_whole(const Disc *disc, double beyond)
{
    return beyond > 2 * box_span(disc->region.bounds) + disc->least * 0x1p-40;
}

bool world_nearest(World *world, Vec point, const QueryOptions *options, QueryScratch *scratch,
                   Nearest *nearest)
{
    *nearest = (Nearest){.gap.distance = INFINITY};
    Disc disc;
    if (!disc_begin(&disc, world, point, options, &scratch->bodies))
        return false;
    double beyond = disc.region.spacing / 2;
    while (beyond < INFINITY) {
        double radius = min_of(max_of(nearest->gap.distance, disc.least), disc.least + beyond);
        if (!disc_search(&disc, radius))
            return false;
        keep_nearest(&disc, nearest);
        if (nearest->gap.distance <= radius || disc_is_whole(&disc, beyond))
            break;
        beyond *= 3;
    }
    return true;
}

bool world_nearest_beyond(World *world, Vec point, double passed, const QueryOptions *options,
                          QueryScratch *scratch)
{
    CastHits *hits = &scratch->hits;
    hits->count = 0;
    Disc disc;
    if (!disc_begin(&disc, world, point, options, &scratch->bodies))
        return false;
    double beyond = max_of(disc.region.spacing, 2 * (passed - disc.least));
    while (beyond < INFINITY && hits->count == 0) {
        double radius = disc.least + beyond;
        if (!disc_search(&disc, radius))
            return false;
        for (size_t i = 0; i < disc.found->count; i++) {
            DistanceResult gap;
            if (!measure(&disc, disc.found->items[i], radius, &gap) || gap.distance <= passed ||
                gap.distance > radius)
                continue;
            CastHit hit = {disc.found->items[i], {.t = gap.distance}};
            if (!ARRAY_PUSH(&world->memory, hits, hit))
                return false;
        }
        if (disc_is_whole(&disc, beyond))
            break;
        beyond *= 2;
    }
    cast_hits_sort(hits);
    return true;
}
