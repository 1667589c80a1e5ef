#include "step/swept_sensors.h"

#include "base/sort.h"
#include "mover/crossing.h"
#include "step/integration.h"
#include "world/events.h"
#include "world/search.h"

void swept_sensors_clear(SweptSensors *swept, Memory *memory)
{
    ARRAY_FREE(memory, &swept->crossers);
    ARRAY_FREE(memory, &swept->solid);
    ARRAY_FREE(memory, &swept->hits);
    ARRAY_FREE(memory, &swept->near);
    ARRAY_FREE(memory, &swept->crossed);
    ARRAY_FREE(memory, &swept->keys);
    bvh_clear(&swept->tree, memory);
}

static inline double share_of(const Path *path, double time)
{
    return path->until > path->since ? time / (path->until - path->since) : 0;
}

/* `shape` is that of the first path. The time is a part of the step. */
static inline bool paths_cross(const Path *a, const Shape *shape, const Path *b, Impact *out)
{
    double since = max_of(a->since, b->since), span = min_of(a->until, b->until) - since;
    Shape mine =
        shape_at(shape, vec_add(a->start, vec_scale(a->delta, share_of(a, since - a->since))));
    Shape theirs = body_shape_at(
        b->shape, vec_add(b->start, vec_scale(b->delta, share_of(b, since - b->since))));
    Vec delta =
        vec_sub(vec_scale(a->delta, share_of(a, span)), vec_scale(b->delta, share_of(b, span)));
    if (span < 0 || !shape_crosses(&mine, delta, &theirs, a->under_way || b->under_way, out))
        return false;
    out->t = min_of(since + out->t * span, min_of(a->until, b->until));
    return true;
}

static bool add_hit(World *world, HitList *hits, Body *shape, const CastHit *crossed)
{
    Hit hit = {.body = body_owner(shape),
               .other = crossed->body,
               .shape = shape,
               .t = crossed->impact.t,
               .normal = crossed->impact.normal,
               .response = RESPONSE_CROSS};
    return ARRAY_PUSH(&world->memory, hits, hit);
}

static bool add_crossed(const SweptSensors *swept, World *world, HitList *hits, Body *shape)
{
    for (size_t i = 0; i < swept->crossed.count; i++) {
        if (!add_hit(world, hits, shape, &swept->crossed.items[i]))
            return false;
    }
    return true;
}

static unsigned motion_of(const World *world, const Body *shape)
{
    return world->states.items[body_owner(shape)->slot] & (SLOT_MOVING | SLOT_NON_SOLID);
}

static inline Vec integrated_position(const World *world, const Body *shape, double dt)
{
    const Body *body = body_owner(shape);
    if (motion_of(world, body) != (SLOT_MOVING | SLOT_NON_SOLID))
        return body_position(shape);
    return position_on_body(shape, body, integrated(body_position(body), body_velocity(body), dt));
}

/* That of a shape that is non-solid, or else stands still. */
static inline Path whole_path(const World *world, Body *shape, double dt)
{
    Vec start = body_position(shape);
    return (Path){.shape = shape,
                  .start = start,
                  .delta = vec_sub(integrated_position(world, shape, dt), start),
                  .until = 1};
}

/* The non-solid bodies. */

typedef struct {
    SweptSensors *swept;
    World *world;
    double dt;
    bool among_movers; /* some body is fast, and looks for all that it may cross */
    size_t sweeps;     /* among moving bodies, by shapes that are no sensors */
    GridRegion sensors;
    GridRegion still; /* if not among_movers: the layers on which nothing moves */
    bool measured;
    uint64_t non_solid_layers, solid_layers; /* those with a moving body of either kind */
    double top_speeds[LAYER_BITS];           /* of each non-solid layer */
} NonSolidPass;

static void measure_layers(NonSolidPass *pass)
{
    const World *world = pass->world;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_MOVING); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            uint32_t slot = scan.slots[i];
            uint8_t state = world->states.items[slot];
            double speed = vec_magnitude(world->velocities[slot]) * pass->dt;
            for (uint32_t part = slot; part != NO_SLOT;) {
                unsigned bit = layer_bit_number(world->layers[part]);
                *(state & SLOT_NON_SOLID ? &pass->non_solid_layers : &pass->solid_layers) |=
                    (uint64_t)1 << bit;
                if (state & SLOT_NON_SOLID)
                    pass->top_speeds[bit] = max_of(pass->top_speeds[bit], speed);
                const Body *next =
                    state & SLOT_PLAIN ? NULL : world->bodies.items[part]->next_shape;
                part = next ? next->slot : NO_SLOT;
            }
        }
    }
    pass->measured = true;
}

static bool may_meet_movers(NonSolidPass *pass, const Mask *mask)
{
    if (!(pass->world->moving_layers & mask_bits(mask)))
        return false;
    if (!pass->measured)
        measure_layers(pass);
    return true;
}

static double top_speed_in(NonSolidPass *pass, const Mask *mask)
{
    double top = 0;
    uint64_t layers = may_meet_movers(pass, mask) ? pass->non_solid_layers & mask_bits(mask) : 0;
    for (; layers; layers &= layers - 1)
        top = max_of(top, pass->top_speeds[__builtin_ctzll(layers)]);
    return top;
}

/* A shape that moves less than half its own thickness cannot jump over anything. */
static bool is_fast(const NonSolidPass *pass, const Body *shape, Vec velocity)
{
    return (pass->among_movers || pass->still.layers) &&
           2 * vec_magnitude(velocity) * pass->dt > body_thickness(shape);
}

/* Of two shapes, the faster looks for the slower: so none looks further aside than it goes. */
static bool search_for_slower(NonSolidPass *pass, const Path *path, Box bounds, Among which)
{
    BodyList *near = &pass->swept->near;
    double speed = vec_magnitude(path->delta);
    near->count = 0;
    if (speed == 0)
        return true;
    double slack = (box_magnitude(bounds) + speed) * 0x1p-48;
    Box box = box_grow(bounds, min_of(speed, top_speed_in(pass, which.mask)) + slack);
    if (speed > 8 * (box.max.x - box.min.x))
        return world_query_swept(pass->world, box, path->delta, which, near);
    return world_query_box(pass->world, box_on_way(box, path->delta), which, near);
}

static bool cross_slower(const NonSolidPass *pass, const Path *path, const Shape *shape)
{
    SweptSensors *swept = pass->swept;
    double speed = vec_magnitude(path->delta);
    for (size_t i = 0; i < swept->near.count; i++) {
        CastHit hit = {.body = swept->near.items[i]};
        Path other = whole_path(pass->world, hit.body, pass->dt);
        double other_speed = vec_magnitude(other.delta);
        if (other_speed > speed || (other_speed == speed && hit.body->id <= path->shape->id) ||
            !bodies_meet(path->shape, hit.body) || motion_of(pass->world, hit.body) == SLOT_MOVING)
            continue;
        if (paths_cross(path, shape, &other, &hit.impact) &&
            !ARRAY_PUSH(&pass->world->memory, &swept->crossed, hit))
            return false;
    }
    cast_hits_sort(&swept->crossed);
    return true;
}

static bool cross_among(NonSolidPass *pass, const Path *path, const Shape *shape, Among which)
{
    return search_for_slower(pass, path, shape_bounds(shape), which) &&
           (pass->swept->near.count == 0 || cross_slower(pass, path, shape));
}

static Shape shape_after(const NonSolidPass *pass, const Body *shape)
{
    return body_shape_at(shape, integrated_position(pass->world, shape, pass->dt));
}

static bool sweep_non_solid_shape(NonSolidPass *pass, Body *body, Vec velocity)
{
    SweptSensors *swept = pass->swept;
    World *world = pass->world;
    uint64_t layers = mask_bits(body->mask);
    bool fast = !body->sensor && is_fast(pass, body, velocity);
    bool minds_all = body->sensor || (fast && pass->among_movers);
    bool minds_sensors = pass->sensors.layers & layers;
    Mask still = {.bits = fast ? pass->still.layers & layers : 0};
    if (body_is_silent(body) || !(minds_all || minds_sensors || still.bits))
        return true;
    pass->sweeps += fast && may_meet_movers(pass, body->mask) && pass->non_solid_layers & layers;
    Path path = whole_path(world, body, pass->dt);
    Shape shape = body_shape_at(body, path.start);
    swept->crossed.count = 0;
    Among which = {body->mask, minds_all ? ALL_SETS : 1 << SET_SENSOR};
    if (((minds_all || minds_sensors) && !cross_among(pass, &path, &shape, which)) ||
        (still.bits && !cross_among(pass, &path, &shape, (Among){&still, SOLID_SETS})))
        return false;
    /* Its crossings wait for those with the solid bodies, so that all are told in order of time. */
    if (minds_all && may_meet_movers(pass, body->mask) &&
        pass->solid_layers & mask_bits(body->mask))
        return add_crossed(swept, world, &swept->hits, body) &&
               ARRAY_PUSH(&world->memory, &swept->crossers, path);
    for (size_t i = 0; i < swept->crossed.count; i++) {
        const Body *other = swept->crossed.items[i].body;
        Shape end = shape_after(pass, body), other_end = shape_after(pass, other);
        if (!world_note_overlap(world, body, other, shape_overlaps(&end, &other_end)))
            return false;
    }
    return true;
}

/* Also true if memory is short. */
static bool sensor_is_near(const NonSolidPass *pass, Box area)
{
    BodyList *near = &pass->swept->near;
    return box_touches(area, pass->sensors.bounds) &&
           (!world_query_box(pass->world, area, (Among){NULL, 1 << SET_SENSOR}, near) ||
            near->count > 0);
}

/* False only where the slot would cross nothing. It spares a look at the body. */
static bool may_cross(const NonSolidPass *pass, uint32_t slot)
{
    const World *world = pass->world;
    SapExtent extent;
    if (!(world->states.items[slot] & SLOT_PLAIN) || world->traits.items[slot] & TRAIT_SENSOR ||
        !sap_extent(&world->broadphase.sap, slot, &extent))
        return true;
    double speed = vec_magnitude(world->velocities[slot]) * pass->dt;
    speed += (speed + vec_magnitude(world->positions[slot])) * 0x1p-48;
    Vec point = world->positions[slot];
    Box area = box_grow((Box){point, point}, extent.reach + 2 * speed);
    if (2 * speed > extent.thickness &&
        (pass->among_movers || (pass->still.layers && box_touches(area, pass->still.bounds))))
        return true;
    return pass->sensors.layers && sensor_is_near(pass, area);
}

static bool find_region(World *world, Scope scope, GridRegion *out)
{
    if (!world_update_grid(world, scope))
        return false;
    *out = grid_region(&world->broadphase.grid, scope);
    return true;
}

bool sweep_non_solid_bodies(SweptSensors *swept, World *world, double dt)
{
    swept->crossers.count = swept->solid.count = swept->hits.count = 0;

    bool any_fast = world->attached_count > 0 || !(2 * world->top_pace * dt <= 1 - 0x1p-40);
    NonSolidPass pass = {.swept = swept, .world = world, .dt = dt};
    pass.among_movers = any_fast && world_sweeps_among_movers(world);
    if (any_fast && !pass.among_movers) {
        measure_layers(&pass);
        uint64_t moving = pass.non_solid_layers | pass.solid_layers | layer_bit(SHARED_BIT);
        if (!find_region(world, (Scope){~moving, SOLID_SETS}, &pass.still))
            return false;
    }
    if (world->sensor_count > 0 &&
        !find_region(world, (Scope){UINT64_MAX, 1 << SET_SENSOR}, &pass.sensors))
        return false;
    if (!pass.among_movers && !pass.still.layers && world->sensor_count == 0) {
        world_count_sweeps(world, 0);
        return true;
    }
    SlotScan scan;
    slot_scan_begin(&scan, &world->states, SLOT_MOVING | SLOT_NON_SOLID);
    while (slot_scan_next(&scan)) {
        for (size_t i = 0; i < scan.count; i++) {
            if (!may_cross(&pass, scan.slots[i]))
                continue;
            world_prefetch_beyond(world, scan.slots[i]);
            for (Body *shape = world->bodies.items[scan.slots[i]]; shape;
                 shape = shape->next_shape) {
                if (!sweep_non_solid_shape(&pass, shape, world->velocities[scan.slots[i]]))
                    return false;
            }
        }
    }
    world_count_sweeps(world, pass.sweeps);
    return true;
}

/* The solid bodies. */

static bool cross_still_shapes(SweptSensors *swept, World *world, const Path *path, HitList *hits)
{
    Shape bare = body_shape(path->shape);
    Shape shape = shape_with_skin(shape_at(&bare, path->start), tolerance_of(&bare).skin);
    Among which = {path->shape->mask, path->shape->sensor ? ALL_SETS : 1 << SET_SENSOR};
    if (!world_query_swept(world, shape_bounds(&shape), path->delta, which, &swept->near))
        return false;
    swept->crossed.count = 0;
    for (size_t i = 0; i < swept->near.count; i++) {
        CastHit hit = {.body = swept->near.items[i]};
        Path still = {.shape = hit.body, .start = body_position(hit.body), .until = 1};
        if (bodies_meet(path->shape, hit.body) && !(motion_of(world, hit.body) & SLOT_MOVING) &&
            paths_cross(path, &shape, &still, &hit.impact) &&
            !ARRAY_PUSH(&world->memory, &swept->crossed, hit))
            return false;
    }
    cast_hits_sort(&swept->crossed);
    return add_crossed(swept, world, hits, path->shape);
}

bool sweep_solid_body(SweptSensors *swept, World *world, const Path *path, bool near_sensors,
                      HitList *hits)
{
    bool keep =
        (swept->crossers.count > 0 || world->attached_count > 0) && path->until > path->since;
    if (!keep && !near_sensors)
        return true;
    for (Body *shape = path->shape; shape; shape = shape->next_shape) {
        Path own = *path;
        own.shape = shape;
        own.start = position_on_body(shape, path->shape, path->start);
        if (near_sensors && !cross_still_shapes(swept, world, &own, hits))
            return false;
        own.under_way = own.since > 0;
        if (keep && (!ARRAY_PUSH(&world->memory, &swept->solid, own) ||
                     (shape->sensor && !ARRAY_PUSH(&world->memory, &swept->crossers, own))))
            return false;
    }
    return true;
}

/* The paths that were kept. */

static Box path_bounds(const Path *path)
{
    Shape shape = body_shape_at(path->shape, path->start);
    Box way = box_on_way(box_on_way(shape_bounds(&shape), path->delta), vec_neg(path->shove));
    return box_grow(way, box_magnitude(way) * 0x1p-48);
}

static bool compare(World *world, const Path *crosser, Path solid, HitList *hits)
{
    /* The sensors of solid bodies are in both lists. */
    bool twice = solid.shape->sensor && solid.shape->id < crosser->shape->id &&
                 !(motion_of(world, crosser->shape) & SLOT_NON_SOLID);
    if (twice || !bodies_meet(crosser->shape, solid.shape))
        return true;
    /* A bullet that ends inside a solid body shoves it out, but has entered it all the same. */
    if (!crosser->shape->sensor)
        solid.start = vec_sub(solid.start, solid.shove);
    CastHit hit = {.body = solid.shape};
    return !paths_cross(crosser, SHAPE_OF(crosser->shape), &solid, &hit.impact) ||
           add_hit(world, hits, crosser->shape, &hit);
}

/* The shorter list goes into a tree, and the longer one searches it. */
static bool compare_all(SweptSensors *swept, World *world, HitList *hits)
{
    Bvh *tree = &swept->tree;
    bool few_crossers = swept->crossers.count < swept->solid.count;
    const Paths *few = few_crossers ? &swept->crossers : &swept->solid;
    const Paths *many = few_crossers ? &swept->solid : &swept->crossers;
    if (!ARRAY_RESERVE(&world->memory, &tree->leaves, few->count))
        return false;
    tree->leaves.count = few->count;
    for (uint32_t i = 0; i < few->count; i++)
        tree->leaves.items[i] = (BvhLeaf){path_bounds(&few->items[i]), i};
    if (!bvh_build(tree, &world->memory))
        return false;
    for (size_t i = 0; i < many->count; i++) {
        const Path *one = &many->items[i];
        Box area = path_bounds(one);
        uint32_t number;
        for (size_t cursor = 0; bvh_next(tree, area, &cursor, &number);) {
            const Path *other = &few->items[number];
            if (!compare(world, few_crossers ? other : one, few_crossers ? *one : *other, hits))
                return false;
        }
    }
    return true;
}

/* Sets `hits` to those that waited and its own. Hits of the same time keep their order. */
static bool merge_hits(SweptSensors *swept, World *world, HitList *hits)
{
    HitList *all = &swept->hits;
    size_t count = all->count + hits->count;
    if (!ARRAY_RESERVE(&world->memory, &swept->keys, 2 * count) ||
        !ARRAY_RESERVE(&world->memory, all, count) || !ARRAY_RESERVE(&world->memory, hits, count))
        return false;
    for (size_t i = 0; i < hits->count; i++)
        all->items[all->count++] = hits->items[i];
    uint64_t *keys = swept->keys.items;
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)(clamp(all->items[i].t, 0, 1) * 0x1p31) << 32 | i;
    if (count > 1)
        sort_keys(keys, keys + count, count);
    for (hits->count = 0; hits->count < count; hits->count++)
        hits->items[hits->count] = all->items[(uint32_t)keys[hits->count]];
    return true;
}

bool sweep_kept_paths(SweptSensors *swept, World *world, HitList *hits)
{
    return swept->crossers.count == 0 ||
           (compare_all(swept, world, hits) && merge_hits(swept, world, hits));
}
