/* The shortest way out ends on the Minkowski boundary: squarely on one piece, or where two cross.
 * Rounded arithmetic proposes such moves, and the exact test accepts or refuses each. */
#include "geom/minimum_translation.h"

#include "geom/collide.h"
#include "geom/distance.h"
#include "geom/minkowski.h"

#include <float.h>

enum { SEARCHED_DIRECTIONS = 6, BISECTIONS = 24, DESCENTS = 12 };

/* The boundary and `best` are for moves of the mover, which is b if `swapped`. */
typedef struct {
    const Shape *a, *b;
    const Core *mover, *wall;
    bool swapped;
    MinkowskiBoundary boundary;
    Translation best;
} Search;

static Vec move_of(Translation translation)
{
    return vec_scale(translation.normal, translation.depth);
}

static bool frees(const Search *search, Translation translation)
{
    Shape moved = shape_moved(search->a, search->swapped ? vec_neg(move_of(translation))
                                                         : move_of(translation));
    return !shape_overlaps(&moved, search->b);
}

static bool accept(Search *search, Translation translation)
{
    if (!frees(search, translation))
        return false;
    search->best = translation;
    return true;
}

/* A foot keeps its piece's normal to the bit. */
static Translation nudged(MinkowskiPoint point, bool is_foot, double clearance)
{
    if (is_foot)
        return (Translation){point.normal, vec_dot(point.move, point.normal) + clearance};
    /* The narrower a wedge, the further back one must go to clear its sides. */
    double opening = max_of(vec_dot(point.normal, point.normal), 0x1p-20);
    Vec move = vec_add(point.move, vec_scale(point.normal, clearance / opening));
    return (Translation){vec_unit(move), vec_length(move)};
}

static void try_point(Search *search, MinkowskiPoint point, bool is_foot)
{
    double tolerance = search->boundary.tolerance;
    if (vec_length(point.move) >= search->best.depth - tolerance)
        return;
    /* Without a nudge first: in a slot of just the right width, nothing else is free. */
    if (accept(search, nudged(point, is_foot, 0)))
        return;
    if (accept(search, nudged(point, is_foot, tolerance / 4)))
        accept(search, nudged(point, is_foot, tolerance / 32));
}

static void try_boundary(Search *search, Vec focus, double within)
{
    MinkowskiBoundary *boundary = &search->boundary;
    boundary->focus = focus;
    boundary->within = within;
    minkowski_collect(boundary, search->mover, search->wall);

    MinkowskiPoint points[2];
    for (int i = 0; i < boundary->count; i++)
        if (minkowski_foot(boundary, &boundary->pieces[i], points))
            try_point(search, points[0], true);
    for (int i = 1; i < boundary->count; i++) {
        if (boundary->pieces[i].distance >= search->best.depth + vec_length(focus))
            break;
        for (int j = 0; j < i; j++) {
            int count =
                minkowski_crossings(boundary, &boundary->pieces[i], &boundary->pieces[j], points);
            for (int k = 0; k < count; k++)
                try_point(search, points[k], false);
        }
    }
}

/* Goes along a direction in growing steps until free, then closes in on the boundary. */
static void line_search(Search *search, Vec direction, double first_step)
{
    double blocked = 0, clear = first_step;
    while (clear < search->best.depth && !frees(search, (Translation){direction, clear})) {
        blocked = clear;
        clear *= 1.5;
    }
    if (clear >= search->best.depth) {
        clear = search->best.depth;
        if (!frees(search, (Translation){direction, clear}))
            return;
    }
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (blocked + clear) / 2;
        if (frees(search, (Translation){direction, middle}))
            clear = middle;
        else
            blocked = middle;
    }
    search->best = (Translation){direction, clear};
}

/* For when the boundary near the start is too finely cut to list: find any way out, and follow the
 * boundary from there toward the start. */
static void search_locally(Search *search)
{
    const MinkowskiBoundary *boundary = &search->boundary;
    double first_step = max_of(boundary->within, boundary->tolerance * 1024);
    Vec sum = {0, 0};
    for (int i = 0; i < boundary->count; i++)
        sum = vec_add(sum, boundary->pieces[i].first_normal);
    line_search(search, vec_unit(sum), first_step);
    for (int i = 0; i < boundary->count; i += MINKOWSKI_PIECES / SEARCHED_DIRECTIONS + 1)
        line_search(search, boundary->pieces[i].first_normal, first_step);
    const Vec axes[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    for (int i = 0; i < 4; i++)
        line_search(search, axes[i], first_step);

    for (int i = 0; i < DESCENTS; i++) {
        Translation before = search->best;
        search->best.depth *= 1 + 0x1p-16; /* so that the exact point nearby wins */
        try_boundary(search, move_of(before), before.depth);
        if (search->best.depth > before.depth)
            search->best = before;
        if (search->best.depth >= before.depth - boundary->tolerance)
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
    search->best =
        (Translation){{0, -1}, 2 * (mover_size + wall_size) + search->boundary.tolerance};
    /* Most overlaps are shallow, and need only the edges close by. */
    double within = max_of(min_of(mover_size, wall_size) / 16, wall_size * 0x1p-16);
    within = max_of(within, search->boundary.tolerance);
    for (;;) {
        try_boundary(search, (Vec){0, 0}, within);
        if (search->best.depth <= search->boundary.within)
            return;
        if (search->boundary.count == MINKOWSKI_PIECES)
            break;
        within = min_of(within * 4, search->best.depth);
    }
    search_locally(search);
}

/* A move along a second surface is free or not by luck of rounding. Asking for each shape in turn
 * gives the same answer when the arguments are swapped. */
static bool accept_away(Search *search, Vec normal, bool for_both)
{
    Translation translation = {normal, search->boundary.tolerance * 16};
    Search mirror = {.a = search->b, .b = search->a, .swapped = !search->swapped};
    return (!for_both || frees(&mirror, translation)) && accept(search, translation);
}

/* Prefers one piece's normal; in a corner, takes the mean of two. */
static bool try_directions_away(Search *search, bool for_both)
{
    const MinkowskiBoundary *boundary = &search->boundary;

    Vec normals[MINKOWSKI_PIECES];
    for (int i = 0; i < boundary->count; i++) {
        MinkowskiPoint foot;
        minkowski_foot(boundary, &boundary->pieces[i], &foot);
        normals[i] = foot.normal;
        if (accept_away(search, foot.normal, for_both))
            return true;
    }
    for (int i = 1; i < boundary->count; i++)
        for (int j = 0; j < i; j++)
            if (accept_away(search, vec_unit(vec_add(normals[i], normals[j])), for_both))
                return true;
    if (boundary->count > 0 && search->best.depth == 0)
        search->best.normal = normals[0];
    return false;
}

static bool find_direction_away(Search *search)
{
    MinkowskiBoundary *boundary = &search->boundary;
    boundary->focus = (Vec){0, 0};
    boundary->within = boundary->tolerance;
    minkowski_collect(boundary, search->mover, search->wall);
    return try_directions_away(search, true) || try_directions_away(search, false);
}

Translation concave_minimum_translation(const Shape *a, const Shape *b, bool overlapping)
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
    search.boundary.tolerance = max_of(magnitude * 0x1p-45, DBL_MIN);

    if (overlapping)
        find_shortest(&search);
    /* The direction of a move as short as a rounding error is noise: take the surface's. */
    if (search.best.depth <= search.boundary.tolerance && find_direction_away(&search))
        search.best.depth = 0;
    return (Translation){swapped ? vec_neg(search.best.normal) : search.best.normal,
                         search.best.depth};
}
