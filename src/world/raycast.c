/* Rays and shape casts. */
#include "world/query.h"

static bool comes_from_above(const Shape *shape, Vec delta, const Shape *platform,
                             const Impact *impact)
{
    return impact->normal.y < -0x1p-20 && vec_dot(delta, impact->normal) < 0 &&
           (impact->t > 0 || !shape_overlaps(shape, platform));
}

typedef struct {
    const World *world;
    const QueryOptions *options;
    Vec from, to;
    RayQuery query;
} Ray;

static bool ray_hits(const Ray *ray, const Body *body, Impact *out)
{
    Shape shape = body_shape(body);
    Vec from = ray->from, to = ray->to;
    if (!shape_raycast(&shape, from, to, out))
        return false;
    Shape start = shape_circle(from.x, from.y, 0);
    return !ray->query.refuses ||
           (mask_has(ray->options->mask, body->layer) && !query_ignores(ray->options, body) &&
            (!ray->options->solid || !body->one_way ||
             comes_from_above(&start, vec_sub(to, from), &shape, out)));
}

static bool test_slot(void *context, uint32_t slot, Impact *out)
{
    const Ray *ray = context;
    return ray_hits(ray, ray->world->bodies.items[slot], out);
}

static inline void ray_begin(Ray *ray, const World *world, Vec from, Vec to,
                             const QueryOptions *options)
{
    bool refuses = mask_beyond_bits(options->mask) || options->solid || options->self ||
                   options->ignored_count > 0;
    *ray = (Ray){world, options, from, to, {test_slot, ray, refuses}};
}

static bool list_ray_hits(World *world, const Ray *ray, QueryScratch *scratch)
{
    scratch->hits.count = 0;
    for (size_t i = 0; i < scratch->bodies.count; i++) {
        CastHit hit = {.body = scratch->bodies.items[i]};
        if (ray_hits(ray, hit.body, &hit.impact) &&
            !ARRAY_PUSH(&world->memory, &scratch->hits, hit))
            return false;
    }
    cast_hits_sort(&scratch->hits);
    return true;
}

static bool scan_ray(World *world, const Ray *ray, QueryScratch *scratch)
{
    Vec ends[2] = {ray->from, ray->to};
    return world_scan(world, box_around(ends[0], ends[1]), ends, query_among(ray->options),
                      &scratch->bodies) &&
           list_ray_hits(world, ray, scratch);
}

static RayHit ray_hit_of(const CastHit *hit)
{
    return hit && hit->body ? (RayHit){hit->body->slot, hit->impact} : (RayHit){NO_ID, {.t = 1}};
}

static __attribute__((noinline)) bool cast_thick_ray(World *world, const Ray *ray, RayHit *first)
{
    Shape dot = shape_circle(ray->from.x, ray->from.y, 0);
    CastHit hit;
    bool done = world_shape_cast(world, &dot, vec_sub(ray->to, ray->from), ray->options, &hit);
    *first = ray_hit_of(&hit);
    return done;
}

bool world_raycast(World *world, Vec from, Vec to, const QueryOptions *options,
                   QueryScratch *scratch, RayHit *first)
{
    Ray ray;
    ray_begin(&ray, world, from, to, options);
    if (options->margin > 0)
        return cast_thick_ray(world, &ray, first);
    Scope scope = scope_of(query_among(options));
    if (world_should_scan(world, scope)) {
        if (!scan_ray(world, &ray, scratch))
            return false;
        *first = ray_hit_of(scratch->hits.count > 0 ? scratch->hits.items : NULL);
        return true;
    }
    if (!world_update_grid(world, scope))
        return false;
    grid_raycast(&world->broadphase.grid, &world->memory, scope, from, to, &ray.query, first);
    return true;
}

bool world_raycast_all(World *world, Vec from, Vec to, const QueryOptions *options,
                       QueryScratch *scratch)
{
    Shape dot = shape_circle(from.x, from.y, 0);
    if (options->margin > 0)
        return world_shape_cast_all(world, &dot, vec_sub(to, from), options, scratch);
    Ray ray;
    ray_begin(&ray, world, from, to, options);
    if (world_should_scan(world, scope_of(query_among(options))))
        return scan_ray(world, &ray, scratch);
    return world_query_swept(world, (Box){from, from}, vec_sub(to, from), query_among(options),
                             &scratch->bodies) &&
           list_ray_hits(world, &ray, scratch);
}

typedef struct {
    const QueryOptions *options;
    const Shape *shape;
    Vec delta;
    CastHit *first;
} ShapeCast;

static bool cast_hits(const ShapeCast *cast, const Body *body, Impact *out)
{
    Shape other = body_shape(body);
    return !query_ignores(cast->options, body) &&
           shape_sweep(cast->shape, cast->delta, &other, out) &&
           (!cast->options->solid || !body->one_way ||
            comes_from_above(cast->shape, cast->delta, &other, out));
}

static double keep_first(void *context, Body *body)
{
    const ShapeCast *cast = context;
    CastHit hit = {.body = body};
    if (cast_hits(cast, body, &hit.impact) &&
        (!cast->first->body || cast_hit_before(&hit, cast->first)))
        *cast->first = hit;
    return cast->first->impact.t;
}

bool world_shape_cast(World *world, const Shape *shape, Vec delta, const QueryOptions *options,
                      CastHit *first)
{
    GrownShape storage;
    ShapeCast cast = {options, shape_grown(shape, options->margin, &storage), delta, first};
    *first = (CastHit){NULL, {.t = 1}};
    return world_cast_box(world, shape_bounds(cast.shape), delta, query_among(options), keep_first,
                          &cast);
}

bool world_shape_cast_all(World *world, const Shape *shape, Vec delta, const QueryOptions *options,
                          QueryScratch *scratch)
{
    GrownShape storage;
    ShapeCast cast = {options, shape_grown(shape, options->margin, &storage), delta, NULL};
    scratch->hits.count = 0;
    if (!world_query_swept(world, shape_bounds(cast.shape), delta, query_among(options),
                           &scratch->bodies))
        return false;
    for (size_t i = 0; i < scratch->bodies.count; i++) {
        CastHit hit = {.body = scratch->bodies.items[i]};
        if (cast_hits(&cast, hit.body, &hit.impact) &&
            !ARRAY_PUSH(&world->memory, &scratch->hits, hit))
            return false;
    }
    cast_hits_sort(&scratch->hits);
    return true;
}
