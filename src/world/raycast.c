#include "world/raycast.h"

#include "base/f64x2.h"
#include "broadphase/grid_traversal.h"
#include "broadphase/linear_scan.h"

enum { LONGEST_MARCH = 512 };

/* A march gives up this near to a corner, in cells: it might miss a tile that hangs over. */
#define CORNER_MARGIN (2 * TILE_OVERHANG)

typedef struct {
    Both from, to, delta;
    const World *world;
    const Mask *mask;
    RayHit *first;
} Ray;

typedef enum { MISSED, HIT, TOO_CLOSE_TO_CALL } Verdict;

/* Most rays are decided by the bounds on the card, without a look at the body. A time has a
 * relative error of three roundings. A ray along an axis gives infinities, or NaN on an edge. */
static inline Verdict cast_at_bounds(const Ray *ray, const Box *box, Impact *impact)
{
    Both a = (both_of(box->min) - ray->from) / ray->delta;
    Both b = (both_of(box->max) - ray->from) / ray->delta;
    /* In this order, a NaN in either shows in one of the two. */
    Both in = both_min(a, b), out = both_max(b, a);
    if (!both_hold(in <= out))
        return TOO_CLOSE_TO_CALL;
    double start = max_of(in[0], in[1]);
    double end = min_of(min_of(out[0], out[1]), 1);
    if (!(start > 0x1p-900 && start < end * (1 - 0x1p-48)))
        return end < -0x1p-900 || start > fabs(end) * (1 + 0x1p-48) + 0x1p-900 ? MISSED
                                                                               : TOO_CLOSE_TO_CALL;
    BothBits is_last = in > both_swapped(in);
    is_last[1] = ~is_last[0];
    *impact = (Impact){start, vec_of(both_where(is_last, both_opposite_sign(ray->delta)))};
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
        (verdict != HIT &&
         !shape_raycast(&(*body)->shape, vec_of(ray->from), vec_of(ray->to), &impact)))
        return;
    keep_first(ray->first, (RayHit){slot, impact});
}

static double visit_slot(void *context, uint32_t slot)
{
    const Ray *ray = context;
    test_slot(ray, slot);
    return ray->first->impact.t;
}

/* A ray on its way from cell to cell, in whole numbers for a quick loop. */
typedef struct {
    /* How far the corner ahead lies to the side of the ray, plus half of `doubt`. */
    int64_t side;
    uint64_t doubt; /* a side from 0 to this is too near to the corner to call */
    uint64_t chain;
    int64_t side_down, side_across; /* what a step down does, and what one across does besides */
    uint64_t chain_down, chain_across;
    int64_t columns, steps_left;
} March;

/* False at the end of the way, and at a corner. */
static inline bool advance(March *march)
{
    if ((uint64_t)march->side < march->doubt || --march->steps_left < 0)
        return false;
    int64_t across = -(int64_t)(march->side < 0);
    march->side += (across & march->side_across) - march->side_down;
    march->chain += ((uint64_t)across & march->chain_across) + march->chain_down;
    march->columns -= across;
    return true;
}

/* Goes through a shelf of tiles. False if it cannot be sure that it has seen all. */
static bool march_through(const Ray *ray, const Shelf *shelf)
{
    Both per_cell = both_of(shelf->per_cell);
    Both start = (ray->from - both_of(shelf->origin)) * per_cell;
    Both speed = both_abs(ray->delta * per_cell); /* cells in the whole ray */
    if (!both_hold(both_abs(start) + speed < 0x1p23))
        return false;
    BothBits backwards = ray->delta < 0;
    Both cell = both_floor(start);
    Both far_sides = cell + both_where(~backwards, (Both){1, 1});
    Both gap = both_abs(far_sides - start);
    if (!both_hold(both_abs(gap - 0.5) <= 0.5 - CORNER_MARGIN))
        return false;
    Both sides = both_swapped(speed) * 0x1p36, corner = gap * sides;
    int64_t side_down = (int64_t)sides[1], side_across = (int64_t)sides[0] + side_down;
    int64_t margin = side_across / (int64_t)(1 / CORNER_MARGIN) + 2 * LONGEST_MARCH;
    int64_t steps = (int64_t)((speed[0] + speed[1]) * ray->first->impact.t) + 3;
    steps = steps < LONGEST_MARCH ? steps : LONGEST_MARCH;
    uint64_t chain_down = (uint64_t)(backwards[1] | 1) * shelf->stride;
    March march = {
        .side = (int64_t)(corner[0] - corner[1]) + margin,
        .side_across = side_across,
        .side_down = side_down,
        .doubt = 2 * (uint64_t)margin,
        .chain = (uint64_t)(int64_t)cell[1] * shelf->stride + (uint64_t)(int64_t)cell[0],
        .chain_across = (uint64_t)(backwards[0] | 1) - chain_down,
        .chain_down = chain_down,
        .steps_left = steps,
    };
    const uint32_t *chains = shelf->chains.items;
    uint64_t wrap = shelf->chains.count - 1;
    const Card *cards = ray->world->index.cards.items;
    do {
        uint32_t slot = chains[march.chain & wrap];
        /* Asked for before the branch, which is often mispredicted. NO_SLOT counts as -1. */
        __builtin_prefetch((const void *)((uintptr_t)cards + (int32_t)slot * sizeof(Card)));
        if (__builtin_expect(slot == NO_SLOT, 1))
            continue;
        for (; slot != NO_SLOT; slot = cards[slot].next)
            test_slot(ray, slot);
        Both passed = {(double)march.columns, (double)(steps - march.steps_left - march.columns)};
        if (both_hold(gap + passed - ray->first->impact.t * speed > CORNER_MARGIN))
            return true;
    } while (advance(&march));
    return march.steps_left < 0 && steps < LONGEST_MARCH;
}

/* Takes a copy, so that the caller's can stay in registers. */
static __attribute__((noinline)) void trace_ray(Ray ray, const Shelf *shelf)
{
    Trace trace;
    Vec from = vec_of(ray.from);
    trace_begin(&trace, &ray.world->index, (Box){from, from}, vec_of(ray.delta), visit_slot, &ray);
    trace_limit(&trace, ray.first->impact.t);
    trace_shelf(&trace, shelf);
}

static __attribute__((noinline)) bool sift_ray(World *world, Vec from, Vec to, const Mask *mask,
                                               RayHit *first)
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

static bool is_near(const Ray *ray, Box box)
{
    return both_hold(both_max(both_min(ray->from, ray->to), both_of(box.min)) <=
                     both_min(both_max(ray->from, ray->to), both_of(box.max)));
}

bool world_raycast(World *world, Vec from, Vec to, const Mask *mask, RayHit *first)
{
    Scope scope = scope_of(mask);
    *first = (RayHit){NO_SLOT, {.t = 1}};
    if (sifting_pays(world, scope))
        return sift_ray(world, from, to, mask, first);
    if (!world_prepare_search(world, scope))
        return false;
    Both start = both_of(from), end = both_of(to);
    Ray ray = {start, end, end - start, world, mask_beyond_lanes(mask), first};
    for (size_t i = 0; i < world->index.shelves.count; i++) {
        const Shelf *shelf = &world->index.shelves.items[i];
        if (!scope_has_shelf(scope, shelf) || !is_near(&ray, shelf->bounds))
            continue;
        if (shelf->chains.count == 1 || !shelf_holds_tiles(shelf) || !march_through(&ray, shelf))
            trace_ray(ray, shelf);
    }
    return true;
}
