#include "world/search.h"

enum { LEAST_BACKLOG = 256, BACKLOG_SHARE = 4, SCAN_BATCH = 1024, PREFETCH_AHEAD = 8 };

static bool is_slanted(const Shape *shape, Box bounds)
{
    Vec size = box_size(bounds);
    return shape_has_outline(shape) && 8 * shape_area(shape) < size.x * size.y;
}

static Vec farthest_point(const Shape *shape, Vec from)
{
    Vec farthest = from;
    double most = 0;
    for (int i = 0; i < shape_point_count(shape); i++) {
        Vec point = shape_point(shape, i), way = vec_sub(point, from);
        if (vec_dot(way, way) > most) {
            most = vec_dot(way, way);
            farthest = point;
        }
    }
    return farthest;
}

/* Its axis joins two points that are about the farthest apart, so none lies beyond its ends. */
static BoundingCapsule bounding_capsule(const Shape *shape)
{
    Vec first = shape_point(shape, 0), from = farthest_point(shape, first);
    BoundingCapsule capsule = {from, farthest_point(shape, from), 0};
    Vec along = vec_unit(vec_sub(capsule.to, from));
    double length = vec_distance(capsule.to, from);
    for (int i = 0; i < shape_point_count(shape); i++) {
        Vec offset = vec_sub(shape_point(shape, i), from);
        double ahead = vec_dot(offset, along);
        Vec aside = {ahead - clamp(ahead, 0, length), vec_cross(along, offset)};
        capsule.radius = max_of(capsule.radius, vec_length(aside));
    }
    double magnitude = box_magnitude(shape_bounds(shape));
    if (shape_has_outline(shape))
        magnitude = max_of(magnitude, vec_magnitude(shape->outline->origin));
    capsule.radius += shape_radius(shape) + magnitude * 0x1p-44;
    return capsule;
}

static BoundingCapsule capsule_of_slot(void *context, uint32_t slot)
{
    const World *world = context;
    return bounding_capsule(SHAPE_OF(world->bodies.items[slot]));
}

static void defer(World *world, uint32_t slot)
{
    if (world->bodies.items[slot])
        grid_defer(&world->broadphase.grid, slot, slot_group(world, slot),
                   !vec_is_zero(world->velocities[slot]));
}

static bool adopt_new_slots(World *world)
{
    Grid *grid = &world->broadphase.grid;
    size_t first = grid->entries.count;
    grid->capsule_of = capsule_of_slot;
    grid->context = world;
    if (!grid_extend(grid, &world->memory, world->bodies.count))
        return false;
    for (size_t slot = first; slot < world->bodies.count; slot++)
        defer(world, (uint32_t)slot);
    return true;
}

static bool insert_slot(World *world, uint32_t slot)
{
    const Body *body = world->bodies.items[slot];
    if (!body)
        return true;
    /* The lists mostly run down the slots. */
    if (slot >= PREFETCH_AHEAD)
        body_prefetch(world->bodies.items[slot - PREFETCH_AHEAD]);
    Shape shape = body_shape_at(body, world->positions[slot]);
    Box bounds = shape_bounds(&shape);
    GridItem item = {bounds, slot_group(world, slot), shape.kind == SHAPE_RECT,
                     is_slanted(&shape, bounds)};
    if (!grid_insert(&world->broadphase.grid, &world->memory, slot, &item))
        return false;
    world->states.items[slot] &= (uint8_t)~SLOT_UNINDEXED;
    return true;
}

bool world_update_grid_now(World *world, Scope scope)
{
    Grid *grid = &world->broadphase.grid;
    if (grid->entries.count < world->bodies.count && !adopt_new_slots(world))
        return false;
    bool done = true;
    for (uint32_t slot; done && (slot = grid_take_waiting(grid, scope)) != NO_ID;) {
        for (uint32_t next; slot != NO_ID; slot = next) {
            next = grid_next_waiting(grid, slot);
            done = done && insert_slot(world, slot);
            if (!done)
                defer(world, slot);
        }
    }
    grid_refit(grid, &world->memory);
    return done;
}

/* One body from each of equal runs, at no regular place in it, as scenes are built by loops. */
static void take_sample(const World *world, size_t count, SapSample *sample)
{
    size_t run = (count + SAP_SAMPLE_SIZE - 1) / SAP_SAMPLE_SIZE;
    size_t wanted = 0, passed = 0;
    uint32_t random = 1;
    sample->count = 0;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->traits, TRAIT_SELF_COLLIDING); slot_scan_next(&scan);) {
        while (wanted < passed + scan.count) {
            sap_sample_add(sample, body_bounds(world->bodies.items[scan.slots[wanted - passed]]));
            random = random * 1664525 + 1013904223;
            wanted = sample->count * run + (random >> 8) % run;
        }
        passed += scan.count;
    }
}

static void set_proxy(Sap *sap, const Body *body)
{
    uint32_t flags =
        (body->mask || body->attached ? TAG_VAGUE : 0) | (body_is_quiet(body) ? TAG_QUIET : 0);
    if (body->kind == SHAPE_CIRCLE) {
        sap_set_proxy(sap, body->slot, (Vec){2 * body->radius, 2 * body->radius}, flags);
        return;
    }
    if (body->kind == SHAPE_RECT) {
        sap_set_proxy(sap, body->slot, (Vec){body->w, body->h}, flags | TAG_BOX | TAG_CORNER);
        return;
    }
    Shape shape = body_shape(body);
    Box bounds = shape_bounds(&shape);
    Vec size = {2 * max_of(shape.x - bounds.min.x, bounds.max.x - shape.x),
                2 * max_of(shape.y - bounds.min.y, bounds.max.y - shape.y)};
    if (sap->plan.tangled && is_slanted(&shape, bounds))
        sap_drop_proxy(sap, body->slot);
    else
        sap_set_proxy(sap, body->slot, size, flags | TAG_BOX | TAG_VAGUE);
}

bool world_update_proxies(World *world, size_t count)
{
    Sap *sap = &world->broadphase.sap;
    if (!sap_plan_use(&sap->plan, count)) {
        SapSample sample;
        take_sample(world, count, &sample);
        if (sap_replan(sap, &sample, count))
            slots_raise(&world->states, SLOT_UNSIZED);
    }
    if (!sap_extend(sap, &world->memory, world->bodies.count))
        return false;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_UNSIZED); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            uint32_t slot = scan.slots[i];
            world->states.items[slot] &= (uint8_t)~SLOT_UNSIZED;
            if (world->traits.items[slot] & TRAIT_SELF_COLLIDING) {
                world_prefetch_beyond(world, slot);
                set_proxy(sap, world->bodies.items[slot]);
            } else {
                sap_drop_proxy(sap, slot);
            }
        }
    }
    return true;
}

/* Bodies that stand still do not count: inserting them once serves for ever. */
bool world_has_backlog(World *world, Scope scope)
{
    Grid *grid = &world->broadphase.grid;
    if (world->count < LEAST_BACKLOG || !grid_is_behind(grid, world->bodies.count, scope) ||
        !adopt_new_slots(world))
        return false;
    size_t least = LEAST_BACKLOG + world->count / BACKLOG_SHARE;
    return grid_moving_backlog(grid, scope) >= least &&
           slots_count(&world->states, SLOT_MOVING) + world->crowd_count + world->dynamic_count >=
               least;
}

static bool is_among(const World *world, uint32_t slot, Among which)
{
    return world->bodies.items[slot] && which.sets >> slot_set(world, slot) & 1 &&
           mask_has(which.mask, world->layers[slot]);
}

bool world_scan(World *world, Box area, const Vec *line, Among which, BodyList *found)
{
    found->count = world->broadphase.grid.candidates.count = 0;
    for (size_t first = 0; first < world->bodies.count; first += SCAN_BATCH) {
        size_t left = world->bodies.count - first;
        uint32_t slots[SCAN_BATCH + 1];
        size_t count = sap_scan(&world->broadphase.sap, world->positions, (uint32_t)first,
                                (uint32_t)(first + (left < SCAN_BATCH ? left : SCAN_BATCH)), area,
                                line, slots);
        for (size_t i = 0; i < count; i++) {
            if (!is_among(world, slots[i], which))
                continue;
            Body *body = world->bodies.items[slots[i]];
            if (i + 2 * PREFETCH_AHEAD < count)
                body_prefetch(world->bodies.items[slots[i + 2 * PREFETCH_AHEAD]]);
            if (box_touches(body_bounds(body), area) && !ARRAY_PUSH(&world->memory, found, body))
                return false;
        }
    }
    return true;
}

static inline bool take_candidates(World *world, const Mask *mask, BodyList *found)
{
    const IdList *candidates = &world->broadphase.grid.candidates;
    if (!ARRAY_RESERVE(&world->memory, found, candidates->count))
        return false;
    mask = mask_beyond_bits(mask);
    size_t count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        uint32_t slot = candidates->items[i];
        found->items[count] = world->bodies.items[slot];
        count += !mask || mask_has(mask, world->layers[slot]);
    }
    found->count = count;
    return true;
}

bool world_query_box(World *world, Box area, Among which, BodyList *found)
{
    Scope scope = scope_of(which);
    found->count = 0;
    if (world_should_scan(world, scope))
        return world_scan(world, area, NULL, which, found);
    if (!world_update_grid(world, scope))
        return false;
    grid_query_box(&world->broadphase.grid, &world->memory, scope, area);
    return take_candidates(world, which.mask, found);
}

static double collect(void *context, uint32_t slot)
{
    IdList *candidates = context;
    candidates->items[candidates->count++] = slot;
    return 1;
}

bool world_query_swept(World *world, Box box, Vec delta, Among which, BodyList *found)
{
    Grid *grid = &world->broadphase.grid;
    Scope scope = scope_of(which);
    found->count = 0;
    if (!world_update_grid(world, scope))
        return false;
    grid->candidates.count = 0;
    grid_query_swept(grid, &world->memory, scope, box, delta, collect, &grid->candidates);
    return take_candidates(world, which.mask, found);
}

bool world_query_outline(World *world, const Shape *shape, Among which, BodyList *found)
{
    Box bounds = shape_bounds(shape);
    if (!is_slanted(shape, bounds))
        return world_query_box(world, bounds, which, found);
    BoundingCapsule capsule = bounding_capsule(shape);
    return world_query_swept(world, box_grow((Box){capsule.from, capsule.from}, capsule.radius),
                             vec_sub(capsule.to, capsule.from), which, found);
}

typedef struct {
    const World *world;
    const Mask *mask;
    CastVisitor visit;
    void *context;
} BoxCast;

static double visit_slot(void *context, uint32_t slot)
{
    const BoxCast *cast = context;
    if (cast->mask && !mask_has(cast->mask, cast->world->layers[slot]))
        return 1;
    return cast->visit(cast->context, cast->world->bodies.items[slot]);
}

bool world_cast_box(World *world, Box box, Vec delta, Among which, CastVisitor visit, void *context)
{
    if (!world_update_grid(world, scope_of(which)))
        return false;
    BoxCast cast = {world, mask_beyond_bits(which.mask), visit, context};
    grid_query_swept(&world->broadphase.grid, &world->memory, scope_of(which), box, delta,
                     visit_slot, &cast);
    return true;
}
