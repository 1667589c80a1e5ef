/* The searches of search.h that follow a moving box: a trace of each shelf in turn. */
#include "broadphase/grid_traversal.h"

typedef struct {
    Body *const *bodies;
    const Mask *mask;
    CastVisitor visit;
    void *context;
} Cast;

static double visit_body(void *context, uint32_t slot)
{
    const Cast *cast = context;
    Body *body = cast->bodies[slot];
    return !cast->mask || mask_has(cast->mask, body->layer) ? cast->visit(cast->context, body) : 1;
}

static bool cast_in(World *world, Box box, Vec delta, Scope scope, Cast cast)
{
    if (!world_prepare_search(world, scope))
        return false;
    Trace trace;
    trace_begin(&trace, &world->index, box, delta, visit_body, &cast);
    for (size_t i = 0; i < world->index.shelves.count; i++) {
        if (scope_has_shelf(scope, &world->index.shelves.items[i]))
            trace_shelf(&trace, &world->index.shelves.items[i]);
    }
    return true;
}

bool world_cast(World *world, Box box, Vec delta, const Mask *mask, CastVisitor visit,
                void *context)
{
    Cast cast = {world->bodies.items, mask_beyond_lanes(mask), visit, context};
    return cast_in(world, box, delta, scope_of(mask), cast);
}

static double collect(void *context, Body *body)
{
    BodyList *found = context;
    found->items[found->count++] = body;
    return 1;
}

bool world_gather_along_in(World *world, Box box, Vec delta, const Mask *mask, Scope scope)
{
    world->found.count = 0;
    Cast cast = {world->bodies.items, mask_beyond_lanes(mask), collect, &world->found};
    return cast_in(world, box, delta, scope, cast);
}

bool world_gather_along(World *world, Box box, Vec delta, const Mask *mask)
{
    return world_gather_along_in(world, box, delta, mask, scope_of(mask));
}
