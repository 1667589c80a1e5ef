/* The shortest way out ends on the rim: squarely on one stretch, or where two cross. Rounded
 * arithmetic proposes such moves, and the exact test accepts or refuses each. */
#include "geom/escape.h"

#include "geom/collide.h"
#include "geom/nearest.h"
#include "geom/rim.h"

#include <float.h>

enum { MARCHED_DIRECTIONS = 6, BISECTIONS = 24, DESCENTS = 12 };

/* The rim and `best` are for moves of the mover, which is b if `swapped`. */
typedef struct {
    const Shape *a, *b;
    const Core *mover, *wall;
    bool swapped;
    Rim rim;
    Escape best;
} Search;

static Vec move_of(Escape escape)
{
    return vec_scale(escape.normal, escape.depth);
}

static bool frees(const Search *search, Escape escape)
{
    Shape moved =
        shape_moved(search->a, search->swapped ? vec_neg(move_of(escape)) : move_of(escape));
    return !shape_overlaps(&moved, search->b);
}

static bool accept(Search *search, Escape escape)
{
    if (!frees(search, escape))
        return false;
    search->best = escape;
    return true;
}

/* A foot keeps its stretch's normal to the bit. */
static Escape nudged(RimPoint point, bool is_foot, double clearance)
{
    if (is_foot)
        return (Escape){point.normal, vec_dot(point.move, point.normal) + clearance};
    /* The narrower a wedge, the further back one must go to clear its sides. */
    double opening = max_of(vec_dot(point.normal, point.normal), 0x1p-20);
    Vec move = vec_add(point.move, vec_scale(point.normal, clearance / opening));
    return (Escape){vec_unit(move), vec_length(move)};
}

static void try_point(Search *search, RimPoint point, bool is_foot)
{
    double tolerance = search->rim.tolerance;
    if (vec_length(point.move) >= search->best.depth - tolerance)
        return;
    /* Without a nudge first: in a slot of just the right width, nothing else is free. */
    if (accept(search, nudged(point, is_foot, 0)))
        return;
    if (accept(search, nudged(point, is_foot, tolerance / 4)))
        accept(search, nudged(point, is_foot, tolerance / 32));
}

static void try_rim(Search *search, Vec focus, double within)
{
    Rim *rim = &search->rim;
    rim->focus = focus;
    rim->within = within;
    rim_gather(rim, search->mover, search->wall);

    RimPoint points[2];
    for (int i = 0; i < rim->count; i++)
        if (rim_foot(rim, &rim->stretches[i], points))
            try_point(search, points[0], true);
    for (int i = 1; i < rim->count; i++) {
        if (rim->stretches[i].distance >= search->best.depth + vec_length(focus))
            break;
        for (int j = 0; j < i; j++) {
            int count = rim_crossings(rim, &rim->stretches[i], &rim->stretches[j], points);
            for (int k = 0; k < count; k++)
                try_point(search, points[k], false);
        }
    }
}

/* Goes along a direction in growing steps until free, then closes in on the rim. */
static void march(Search *search, Vec direction, double first_step)
{
    double blocked = 0, clear = first_step;
    while (clear < search->best.depth && !frees(search, (Escape){direction, clear})) {
        blocked = clear;
        clear *= 1.5;
    }
    if (clear >= search->best.depth) {
        clear = search->best.depth;
        if (!frees(search, (Escape){direction, clear}))
            return;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (blocked + clear) / 2;
        if (frees(search, (Escape){direction, middle}))
            clear = middle;
        else
            blocked = middle;
    }
    search->best = (Escape){direction, clear};
}

/* For when the rim near the start is too finely cut to list: find any way out, and follow the rim
 * from there toward the start. */
static void search_locally(Search *search)
{
    const Rim *rim = &search->rim;
    double first_step = max_of(rim->within, rim->tolerance * 1024);
    Vec sum = {0, 0};
    for (int i = 0; i < rim->count; i++)
        sum = vec_add(sum, rim->stretches[i].first_normal);
    march(search, vec_unit(sum), first_step);
    for (int i = 0; i < rim->count; i += RIM_STRETCHES / MARCHED_DIRECTIONS + 1)
        march(search, rim->stretches[i].first_normal, first_step);
    const Vec axes[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    for (int i = 0; i < 4; i++)
        march(search, axes[i], first_step);

    for (int i = 0; i < DESCENTS; i++) {
        Escape before = search->best;
        search->best.depth *= 1 + 0x1p-16; /* so that the exact point nearby wins */
        try_rim(search, move_of(before), before.depth);
        if (search->best.depth > before.depth)
            search->best = before;
        if (search->best.depth >= before.depth - rim->tolerance)
            break;
    }
}

static double diagonal_of(const Core *core)
{
    return vec_length(box_size(core->bounds)) + 2 * core->radius;
}

static void find_shortest(Search *search)
{
    double mover_size = diagonal_of(search->mover), wall_size = diagonal_of(search->wall);
    search->best = (Escape){{0, -1}, 2 * (mover_size + wall_size) + search->rim.tolerance};
    /* Most overlaps are shallow, and need only the edges close by. */
    double within = max_of(min_of(mover_size, wall_size) / 16, wall_size * 0x1p-16);
    within = max_of(within, search->rim.tolerance);
    for (;;) {
        try_rim(search, (Vec){0, 0}, within);
        if (search->best.depth <= search->rim.within)
            return;
        if (search->rim.count == RIM_STRETCHES)
            break;
        within = min_of(within * 4, search->best.depth);
    }
    search_locally(search);
}

/* A move along a second surface is free or not by luck of rounding. Asking for each shape in turn
 * gives the same answer when the arguments are swapped. */
static bool accept_away(Search *search, Vec normal, bool for_both)
{
    Escape escape = {normal, search->rim.tolerance * 16};
    Search mirror = {.a = search->b, .b = search->a, .swapped = !search->swapped};
    return (!for_both || frees(&mirror, escape)) && accept(search, escape);
}

/* Prefers one stretch's normal; in a corner, takes the mean of two. */
static bool try_directions_away(Search *search, bool for_both)
{
    const Rim *rim = &search->rim;

    Vec normals[RIM_STRETCHES];
    for (int i = 0; i < rim->count; i++) {
        RimPoint foot;
        rim_foot(rim, &rim->stretches[i], &foot);
        normals[i] = foot.normal;
        if (accept_away(search, foot.normal, for_both))
            return true;
    }
    for (int i = 1; i < rim->count; i++)
        for (int j = 0; j < i; j++)
            if (accept_away(search, vec_unit(vec_add(normals[i], normals[j])), for_both))
                return true;
    if (rim->count > 0 && search->best.depth == 0)
        search->best.normal = normals[0];
    return false;
}

static bool find_direction_away(Search *search)
{
    Rim *rim = &search->rim;
    rim->focus = (Vec){0, 0};
    rim->within = rim->tolerance;
    rim_gather(rim, search->mover, search->wall);
    return try_directions_away(search, true) || try_directions_away(search, false);
}

Escape concave_escape(const Shape *a, const Shape *b, bool overlapping)
{
    Core a_core, b_core;
    core_of(a, &a_core);
    core_of(b, &b_core);
    /* A shape with a radius has at most two vertices, so it always comes first. */
    bool swapped = !core_comes_first(&a_core, &b_core);
    Search search = {.a = a, .b = b, .swapped = swapped, .best = {{0, -1}, 0}};
    search.mover = swapped ? &b_core : &a_core;
    search.wall = swapped ? &a_core : &b_core;
    double magnitude = box_magnitude(box_union(shape_bounds(a), shape_bounds(b)));
    search.rim.tolerance = max_of(magnitude * 0x1p-45, DBL_MIN);

    if (overlapping)
        find_shortest(&search);
    /* The direction of a move as short as a rounding error is noise: take the surface's. */
    if (search.best.depth <= search.rim.tolerance && find_direction_away(&search))
        search.best.depth = 0;
    return (Escape){swapped ? vec_neg(search.best.normal) : search.best.normal, search.best.depth};
}
