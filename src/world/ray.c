#include "world/ray.h"

#include "world/sift.h"
#include "world/trace.h"

enum { LONGEST_MARCH = 512 };

/* A march gives up this near to a corner, in cells: it might miss a tile that hangs over. */
#define CORNER_MARGIN (2 * TILE_OVERHANG)

typedef struct {
    Vec from, to, delta;
    const World *world;
    const Mask *mask;
    RayHit *first;
} Ray;

typedef enum { MISSED, HIT, TOO_CLOSE_TO_CALL } Verdict;

/* Most rays are decided by the bounds on the card, without a look at the body. A time has a
 * relative error of three roundings. A ray along an axis gives infinities, or NaN on an edge. */
static inline Verdict cast_at_bounds(const Ray *ray, const Box *box, Impact *impact)
{
    Vec a = {(box->min.x - ray->from.x) / ray->delta.x, (box->min.y - ray->from.y) / ray->delta.y};
    Vec b = {(box->max.x - ray->from.x) / ray->delta.x, (box->max.y - ray->from.y) / ray->delta.y};
    if (isunordered(a.x, b.x) || isunordered(a.y, b.y))
        return TOO_CLOSE_TO_CALL;
    Vec in = {min_of(a.x, b.x), min_of(a.y, b.y)};
    double start = max_of(in.x, in.y);
    double end = min_of(min_of(max_of(a.x, b.x), max_of(a.y, b.y)), 1);
    if (!(start > 0x1p-900 && start < end * (1 - 0x1p-48)))
        return end < -0x1p-900 || start > fabs(end) * (1 + 0x1p-48) + 0x1p-900 ? MISSED
                                                                               : TOO_CLOSE_TO_CALL;
    int across = in.x > in.y;
    int facing_x = 1 - 2 * (ray->delta.x > 0);
    int facing_y = 1 - 2 * (ray->delta.y > 0);
    *impact = (Impact){start, {across * facing_x, !across * facing_y}};
    return HIT;
}

static inline void keep_first(RayHit *first, RayHit hit)
{
    if (hit.impact.t < first->impact.t ||
        (hit.impact.t == first->impact.t && hit.slot < first->slot))
        *first = hit;
}

static inline __attribute__((always_inline)) void test_slot(const Ray *ray, uint32_t slot)
{
    const Card *card = &ray->world->index.cards.items[slot];
    Impact impact;
    Verdict verdict =
        card->is_rect ? cast_at_bounds(ray, &card->bounds, &impact) : TOO_CLOSE_TO_CALL;
    if (verdict == MISSED)
        return;
    Body *const *body = &ray->world->bodies.items[slot];
    if ((ray->mask && !mask_has(ray->mask, (*body)->layer)) ||
        (verdict != HIT && !shape_raycast(&(*body)->shape, ray->from, ray->to, &impact)))
        return;
    keep_first(ray->first, (RayHit){slot, impact});
}

static double visit_slot(void *context, uint32_t slot)
{
    const Ray *ray = context;
    test_slot(ray, slot);
    return ray->first->impact.t;
}

/* One axis of a march, turned so that the ray runs forwards. */
typedef struct {
    int64_t cell, step;
    double speed; /* cells in the whole ray */
    double gap;   /* from the start to the far side of the first cell */
} Heading;

static inline Heading heading_of(double place, double delta)
{
    int64_t cell = cell_at(place);
    int backwards = delta < 0;
    return (Heading){cell, 1 - 2 * backwards, fabs(delta),
                     fabs((double)(cell + !backwards) - place)};
}

/* Goes from cell to cell of a shelf of tiles. False if it cannot be sure that it has seen all. */
static bool march(const Ray *ray, const Shelf *shelf)
{
    Vec start = shelf_place(shelf, ray->from);
    Heading x = heading_of(start.x, ray->delta.x * shelf->per_cell.x);
    Heading y = heading_of(start.y, ray->delta.y * shelf->per_cell.y);
    if (fabs(start.x) + fabs(start.y) + x.speed + y.speed > 0x1p24 ||
        max_of(fabs(x.gap - 0.5), fabs(y.gap - 0.5)) > 0.5 - CORNER_MARGIN)
        return false;
    /* How far the corner ahead lies to the side of the ray, in whole numbers for a quick loop. */
    const double unit = 0x1p36;
    int64_t side = (int64_t)((x.gap * y.speed - y.gap * x.speed) * unit);
    int64_t side_across = (int64_t)(y.speed * unit), side_down = (int64_t)(x.speed * unit);
    int64_t margin = (int64_t)((x.speed + y.speed) * (unit * CORNER_MARGIN)) + 2 * LONGEST_MARCH;
    uint64_t chain = (uint64_t)y.cell * shelf->stride + (uint64_t)x.cell;
    uint64_t chain_down = (uint64_t)y.step * shelf->stride;
    int64_t steps = (int64_t)((x.speed + y.speed) * ray->first->impact.t) + 3;
    const Card *cards = ray->world->index.cards.items;
    for (int64_t step = 0, columns = 0; step <= steps; step++) {
        uint32_t slot = shelf->chains.items[chain & (shelf->chains.count - 1)];
        /* Asked for before the branch, which is often mispredicted. */
        const Card *card = &cards[slot == NO_SLOT ? 0 : slot];
        __builtin_prefetch(&card->bounds);
        __builtin_prefetch(&card->next);
        if (slot != NO_SLOT) {
            for (; slot != NO_SLOT; slot = cards[slot].next)
                test_slot(ray, slot);
            double t = ray->first->impact.t;
            if (min_of(x.gap + (double)columns - t * x.speed,
                       y.gap + (double)(step - columns) - t * y.speed) > CORNER_MARGIN)
                return true;
        }
        if ((uint64_t)(side + margin) < (uint64_t)(2 * margin) || step == LONGEST_MARCH)
            return false;
        int64_t across = -(int64_t)(side < 0);
        side += (across & (side_across + side_down)) - side_down;
        chain += ((uint64_t)across & ((uint64_t)x.step - chain_down)) + chain_down;
        columns -= across;
    }
    return true;
}

static void trace_ray(Ray *ray, const Shelf *shelf)
{
    Trace trace;
    trace_begin(&trace, &ray->world->index, (Box){ray->from, ray->from}, ray->delta, visit_slot,
                ray);
    trace_limit(&trace, ray->first->impact.t);
    trace_shelf(&trace, shelf);
}

static bool sift_ray(World *world, Vec from, Vec to, const Mask *mask, RayHit *first)
{
    if (!world_sift(world, box_around(from, to), (Vec[]){from, to}, mask, scope_of(mask)))
        return false;
    for (size_t i = 0; i < world->found.count; i++) {
        RayHit hit = {.slot = world->found.items[i]->slot};
        if (shape_raycast(&world->found.items[i]->shape, from, to, &hit.impact))
            keep_first(first, hit);
    }
    return true;
}

bool world_raycast(World *world, Vec from, Vec to, const Mask *mask, RayHit *first)
{
    Scope scope = scope_of(mask);
    *first = (RayHit){NO_SLOT, {.t = 1}};
    if (sifting_pays(world, scope))
        return sift_ray(world, from, to, mask, first);
    if (!world_prepare_search(world, scope))
        return false;
    Ray ray = {from, to, vec_sub(to, from), world, mask_beyond_lanes(mask), first};
    Box area = box_around(from, to);
    for (size_t i = 0; i < world->index.shelves.count; i++) {
        const Shelf *shelf = &world->index.shelves.items[i];
        if (!scope_has_shelf(scope, shelf) || !box_touches(area, shelf->bounds))
            continue;
        if (shelf->chains.count == 1 || !shelf_holds_tiles(shelf) || !march(&ray, shelf))
            trace_ray(&ray, shelf);
    }
    return true;
}
