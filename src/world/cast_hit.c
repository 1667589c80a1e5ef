#include "world/cast_hit.h"

#include "base/sort.h"

static bool comes_before(const void *a, const void *b, void *context)
{
    (void)context;
    return cast_hit_before(a, b);
}

void cast_hits_sort(CastHits *hits)
{
    sort_items(hits->items, hits->count, sizeof *hits->items, comes_before, NULL);
}

Vec cast_hit_point(const Shape *a, const Shape *b, Vec normal)
{
    if (a->kind == SHAPE_CIRCLE)
        return vec_sub(shape_position(a), vec_scale(normal, a->radius));
    if (b->kind == SHAPE_CIRCLE)
        return vec_add(shape_position(b), vec_scale(normal, b->radius));
    if (a->kind != SHAPE_RECT || b->kind != SHAPE_RECT)
        return shape_distance(a, b).on_b;
    Box mine = rect_bounds(a), theirs = rect_bounds(b);
    return vec_midpoint(box_nearest(theirs, mine.min), box_nearest(theirs, mine.max));
}
