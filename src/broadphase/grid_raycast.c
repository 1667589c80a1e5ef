/* The first box that a ray touches. Among tiles it steps from cell to cell in whole numbers. */
#include "base/f64x2.h"
#include "broadphase/broadphase.h"
#include "broadphase/grid_traversal.h"

enum { LONGEST_WALK = 512 };

/* A walk of the cells gives up this near to a corner, in cells: it might miss a tile that hangs
 * over. */
#define CORNER_MARGIN (2 * TILE_OVERHANG)

typedef struct {
    f64x2 from, to, delta;
    const GridEntry *entries;
    const RayQuery *query;
    RayHit *first;
} Ray;

static inline f64x2 f64x2_of(Vec v)
{
    return (f64x2){v.x, v.y};
}

static inline Vec vec_of(f64x2 v)
{
    return (Vec){v[0], v[1]};
}

typedef enum { MISSED, HIT, TOO_CLOSE_TO_CALL } Verdict;

/* Most rays are decided by the bounds on the entry, without the exact test. A time has a
 * relative error of three roundings. A ray along an axis gives infinities, or NaN on an edge. */
static inline Verdict cast_at_bounds(const Ray *ray, const Box *box, Impact *impact)
{
    f64x2 a = (f64x2_of(box->min) - ray->from) / ray->delta;
    f64x2 b = (f64x2_of(box->max) - ray->from) / ray->delta;
    /* In this order, a NaN in either shows in one of the two. */
    f64x2 in = f64x2_min(a, b), out = f64x2_max(b, a);
    if (!i64x2_all(in <= out))
        return TOO_CLOSE_TO_CALL;
    double start = max_of(in[0], in[1]);
    double end = min_of(min_of(out[0], out[1]), 1);
    if (!(start > 0x1p-900 && start < end * (1 - 0x1p-48)))
        return end < -0x1p-900 || start > fabs(end) * (1 + 0x1p-48) + 0x1p-900 ? MISSED
                                                                               : TOO_CLOSE_TO_CALL;
    i64x2 is_last = in > f64x2_swapped(in);
    is_last[1] = ~is_last[0];
    *impact = (Impact){start, vec_of(f64x2_where(is_last, f64x2_opposite_sign(ray->delta)))};
    return HIT;
}

static inline void keep_first(RayHit *first, RayHit hit)
{
    if (hit.impact.t < first->impact.t || (hit.impact.t == first->impact.t && hit.id < first->id))
        *first = hit;
}

static inline __attribute__((always_inline)) void test_entry(const Ray *ray, uint32_t id)
{
    const GridEntry *entry = &ray->entries[id];
    Impact impact;
    Verdict verdict =
        entry->is_box ? cast_at_bounds(ray, &entry->bounds, &impact) : TOO_CLOSE_TO_CALL;
    if (verdict == MISSED)
        return;
    const RayQuery *query = ray->query;
    if ((verdict != HIT || query->refuses) && !query->test(query->context, id, &impact))
        return;
    keep_first(ray->first, (RayHit){id, impact});
}

static double visit_entry(void *context, uint32_t id)
{
    const Ray *ray = context;
    test_entry(ray, id);
    return ray->first->impact.t;
}

/* A ray on its way from cell to cell, in whole numbers for a quick loop. */
typedef struct {
    /* How far the corner ahead lies to the side of the ray, plus half of `doubt`. */
    int64_t side;
    uint64_t doubt; /* a side from 0 to this is too near to the corner to call */
    uint64_t bucket;
    int64_t side_down, side_across; /* what a step down does, and what one across does besides */
    uint64_t bucket_down, bucket_across;
    int64_t columns, steps_left;
} CellWalk;

/* False at the end of the way, and at a corner. */
static inline bool advance(CellWalk *walk)
{
    if ((uint64_t)walk->side < walk->doubt || --walk->steps_left < 0)
        return false;
    int64_t across = -(int64_t)(walk->side < 0);
    walk->side += (across & walk->side_across) - walk->side_down;
    walk->bucket += ((uint64_t)across & walk->bucket_across) + walk->bucket_down;
    walk->columns -= across;
    return true;
}

/* Goes through a level of tiles. False if it cannot be sure that it has seen all. */
static bool walk_tiles(const Ray *ray, const GridLevel *level)
{
    f64x2 per_cell = f64x2_of(level->per_cell);
    f64x2 start = (ray->from - f64x2_of(level->origin)) * per_cell;
    f64x2 speed = f64x2_abs(ray->delta * per_cell); /* cells in the whole ray */
    if (!i64x2_all(f64x2_abs(start) + speed < 0x1p23))
        return false;
    i64x2 backwards = ray->delta < 0;
    f64x2 cell = f64x2_floor(start);
    f64x2 far_sides = cell + f64x2_where(~backwards, (f64x2){1, 1});
    f64x2 gap = f64x2_abs(far_sides - start);
    if (!i64x2_all(f64x2_abs(gap - 0.5) <= 0.5 - CORNER_MARGIN))
        return false;
    f64x2 sides = f64x2_swapped(speed) * 0x1p36, corner = gap * sides;
    int64_t side_down = (int64_t)sides[1], side_across = (int64_t)sides[0] + side_down;
    int64_t margin = side_across / (int64_t)(1 / CORNER_MARGIN) + 2 * LONGEST_WALK;
    int64_t steps = (int64_t)((speed[0] + speed[1]) * ray->first->impact.t) + 3;
    steps = steps < LONGEST_WALK ? steps : LONGEST_WALK;
    uint64_t bucket_down = (uint64_t)(backwards[1] | 1) * level->stride;
    CellWalk walk = {
        .side = (int64_t)(corner[0] - corner[1]) + margin,
        .side_across = side_across,
        .side_down = side_down,
        .doubt = 2 * (uint64_t)margin,
        .bucket = (uint64_t)(int64_t)cell[1] * level->stride + (uint64_t)(int64_t)cell[0],
        .bucket_across = (uint64_t)(backwards[0] | 1) - bucket_down,
        .bucket_down = bucket_down,
        .steps_left = steps,
    };
    const uint32_t *buckets = level->buckets.items;
    uint64_t wrap = level->buckets.count - 1;
    const GridEntry *entries = ray->entries;
    do {
        uint32_t id = buckets[walk.bucket & wrap];
        /* Asked for before the branch, which is often mispredicted. NO_ID counts as -1. */
        __builtin_prefetch((const void *)((uintptr_t)entries + (int32_t)id * sizeof(GridEntry)));
        if (__builtin_expect(id == NO_ID, 1))
            continue;
        for (; id != NO_ID; id = entries[id].next)
            test_entry(ray, id);
        f64x2 passed = {(double)walk.columns, (double)(steps - walk.steps_left - walk.columns)};
        if (i64x2_all(gap + passed - ray->first->impact.t * speed > CORNER_MARGIN))
            return true;
    } while (advance(&walk));
    return walk.steps_left < 0 && steps < LONGEST_WALK;
}

/* Takes a copy, so that the caller's can stay in registers. */
static __attribute__((noinline)) void traverse_ray(Ray ray, const GridLevel *level,
                                                   const ObbTree *tree)
{
    Vec from = vec_of(ray.from);
    Traversal traversal = traversal_of((Box){from, from}, vec_of(ray.delta), visit_entry, &ray);
    traversal_limit(&traversal, ray.first->impact.t);
    traverse_level(&traversal, ray.entries, level, tree);
}

static bool is_near(const Ray *ray, Box box)
{
    return i64x2_all(f64x2_max(f64x2_min(ray->from, ray->to), f64x2_of(box.min)) <=
                     f64x2_min(f64x2_max(ray->from, ray->to), f64x2_of(box.max)));
}

void grid_raycast(Grid *grid, Memory *memory, Scope scope, Vec from, Vec to, const RayQuery *query,
                  RayHit *out)
{
    *out = (RayHit){NO_ID, {.t = 1}};
    f64x2 start = f64x2_of(from), end = f64x2_of(to);
    Ray ray = {start, end, end - start, grid->entries.items, query, out};
    for (size_t i = 0; i < grid->levels.count; i++) {
        GridLevel *level = &grid->levels.items[i];
        if (!scope_has_level(scope, level) || !is_near(&ray, level->bounds))
            continue;
        if (level->buckets.count == 1 || !level_holds_tiles(level) || !walk_tiles(&ray, level))
            traverse_ray(ray, level, grid_tree_for(grid, memory, scope, level));
    }
}
