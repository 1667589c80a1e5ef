#include "broadphase/grid_traversal.h"

typedef struct {
    int64_t first, last;
} Cells;

/* One axis of a level, and the box measured in its cells and grown back by the overhang. */
typedef struct {
    int axis;
    TraversalAxis box;
    double first, last; /* every box starts between these */
    uint64_t stride;
} Ruler;

static inline double coordinate(Vec v, int axis)
{
    return axis ? v.y : v.x;
}

static inline Ruler ruler_of(const Traversal *traversal, const GridLevel *level, int axis)
{
    const TraversalAxis *box = &traversal->axes[axis];
    double origin = coordinate(level->origin, axis);
    double scale = coordinate(level->per_cell, axis);
    double min = (box->min - origin) * scale - coordinate(level->overhang, axis);
    double max = (box->max - origin) * scale;
    return (Ruler){axis, traversal_axis(min, max, box->delta * scale),
                   coordinate(level_place(level, level->bounds.min), axis),
                   coordinate(level_place(level, level->bounds.max), axis),
                   axis ? level->stride : 1};
}

/* The cells whose boxes the box may touch during a span of time. */
static inline Cells cells_during(const Ruler *ruler, Interval span)
{
    double a = ruler->box.delta * span.from;
    double b = ruler->box.delta * span.to;
    return (Cells){cell_at(clamp(ruler->box.min + min_of(a, b), ruler->first, ruler->last)),
                   cell_at(clamp(ruler->box.max + max_of(a, b), ruler->first, ruler->last))};
}

/* A bucket may turn up in several strips, so a box counts only in its own. */
static inline void traverse_bucket(Traversal *traversal, const GridEntry *entries,
                                   const GridLevel *level, int axis, Cells strips, uint32_t id)
{
    for (; id != NO_ID; id = entries[id].next) {
        const Box *bounds = &entries[id].bounds;
        Interval span = times_in_box(traversal, bounds);
        if (span.from > span.to)
            continue;
        int64_t strip = cell_at(coordinate(level_place(level, bounds->min), axis));
        if (strip >= strips.first && strip <= strips.last)
            traversal_visit(traversal, id);
    }
}

/* Looks at every box, for when that is quicker than the strips that remain. */
static void traverse_all(Traversal *traversal, const GridEntry *entries, const GridLevel *level,
                         int axis, Cells strips)
{
    for (size_t bucket = 0; bucket < level->buckets.count; bucket++)
        traverse_bucket(traversal, entries, level, axis, strips, level->buckets.items[bucket]);
}

static void traverse_strips(Traversal *traversal, const GridEntry *entries, const GridLevel *level,
                            Interval whole)
{
    int major = fabs(traversal->axes[1].delta) * level->per_cell.y >
                fabs(traversal->axes[0].delta) * level->per_cell.x;
    Ruler along = ruler_of(traversal, level, major);
    Ruler across = ruler_of(traversal, level, !major);
    bool backwards = along.box.delta < 0;
    Cells strips = cells_during(&along, whole);
    int64_t budget = (int64_t)level->buckets.count;
    while (strips.first <= strips.last) {
        int64_t strip = backwards ? strips.last : strips.first;
        Interval span =
            interval_common(times_in_range(&along.box, (double)strip, (double)(strip + 1)), whole);
        if (span.from > traversal->limit && along.box.delta != 0)
            return;
        span = (Interval){min_of(span.from, 1), clamp(span.to, 0, traversal->limit)};
        Cells cells = cells_during(&across, span);
        budget -= cells.last - cells.first + 1;
        if (budget < 0) {
            traverse_all(traversal, entries, level, major, strips);
            return;
        }
        for (int64_t cell = cells.first; cell <= cells.last; cell++) {
            uint64_t bucket = (uint64_t)strip * along.stride + (uint64_t)cell * across.stride;
            traverse_bucket(traversal, entries, level, major, (Cells){strip, strip},
                            level->buckets.items[bucket & (level->buckets.count - 1)]);
        }
        strips.first += !backwards;
        strips.last -= backwards;
    }
}

void traverse_level(Traversal *traversal, const GridEntry *entries, const GridLevel *level,
                    const ObbTree *tree)
{
    if (level->count == 0)
        return;
    Interval whole = times_in_box(traversal, &level->bounds);
    if (whole.from > whole.to)
        return;
    if (tree)
        obb_tree_traverse(tree, traversal);
    else if (level->buckets.count == 1)
        traverse_all(traversal, entries, level, 0, (Cells){INT64_MIN, INT64_MAX});
    else
        traverse_strips(traversal, entries, level, whole);
}
