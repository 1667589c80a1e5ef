#include "broadphase/grid_traversal.h"

typedef struct {
    double from, to;
} Span;

typedef struct {
    int64_t first, last;
} Cells;

static inline TraceAxis axis_of(double min, double max, double delta)
{
    double slack = (max_of(fabs(min), fabs(max)) + fabs(delta)) * 0x1p-48 + 0x1p-100;
    if (fabs(delta) < slack / 2)
        return (TraceAxis){min - slack, max + slack, 0, 0x1p600};
    return (TraceAxis){min - slack, max + slack, delta, 1 / delta};
}

void trace_begin(Trace *trace, const Index *index, Box box, Vec delta, SlotVisitor visit,
                 void *context)
{
    trace->axes[0] = axis_of(box.min.x, box.max.x, delta.x);
    trace->axes[1] = axis_of(box.min.y, box.max.y, delta.y);
    trace->limit = 1;
    trace->cards = index->cards.items;
    trace->visit = visit;
    trace->context = context;
}

/* A visitor's times are rounded too, and a tie must still be visited. */
void trace_limit(Trace *trace, double limit)
{
    trace->limit = min_of(trace->limit, limit + 0x1p-30);
}

/* The times at which the box touches the range from min to max. */
static inline Span axis_span(const TraceAxis *axis, double min, double max)
{
    double a = (min - axis->max) * axis->per_delta;
    double b = (max - axis->min) * axis->per_delta;
    return (Span){min_of(a, b), max_of(a, b)};
}

static inline Span span_common(Span a, Span b)
{
    return (Span){max_of(a.from, b.from), min_of(a.to, b.to)};
}

static inline Span times_in_box(const Trace *trace, const Box *box)
{
    return span_common(span_common(axis_span(&trace->axes[0], box->min.x, box->max.x),
                                   axis_span(&trace->axes[1], box->min.y, box->max.y)),
                       (Span){0, trace->limit});
}

/* One axis of a shelf, and the box measured in its cells and grown back by the overhang. */
typedef struct {
    int axis;
    TraceAxis box;
    double first, last; /* every body starts between these */
    uint64_t stride;
} Ruler;

static inline double coordinate(Vec v, int axis)
{
    return axis ? v.y : v.x;
}

static inline Ruler ruler_of(const Trace *trace, const Shelf *shelf, int axis)
{
    const TraceAxis *box = &trace->axes[axis];
    double origin = coordinate(shelf->origin, axis);
    double scale = coordinate(shelf->per_cell, axis);
    double min = (box->min - origin) * scale - coordinate(shelf->overhang, axis);
    double max = (box->max - origin) * scale;
    return (Ruler){axis, axis_of(min, max, box->delta * scale),
                   coordinate(shelf_place(shelf, shelf->bounds.min), axis),
                   coordinate(shelf_place(shelf, shelf->bounds.max), axis),
                   axis ? shelf->stride : 1};
}

/* The cells whose bodies the box may touch during a span of time. */
static inline Cells cells_during(const Ruler *ruler, Span span)
{
    double a = ruler->box.delta * span.from;
    double b = ruler->box.delta * span.to;
    return (Cells){cell_at(clamp(ruler->box.min + min_of(a, b), ruler->first, ruler->last)),
                   cell_at(clamp(ruler->box.max + max_of(a, b), ruler->first, ruler->last))};
}

/* A chain may turn up in several strips, so a body counts only in its own. */
static inline void trace_chain(Trace *trace, const Shelf *shelf, int axis, Cells strips,
                               uint32_t slot)
{
    for (; slot != NO_SLOT; slot = trace->cards[slot].next) {
        const Box *bounds = &trace->cards[slot].bounds;
        Span span = times_in_box(trace, bounds);
        if (span.from > span.to)
            continue;
        int64_t strip = cell_at(coordinate(shelf_place(shelf, bounds->min), axis));
        if (strip >= strips.first && strip <= strips.last)
            trace_limit(trace, trace->visit(trace->context, slot));
    }
}

/* Looks at every body, for when that is quicker than the strips that remain. */
static void trace_all(Trace *trace, const Shelf *shelf, int axis, Cells strips)
{
    for (size_t chain = 0; chain < shelf->chains.count; chain++)
        trace_chain(trace, shelf, axis, strips, shelf->chains.items[chain]);
}

static void trace_strips(Trace *trace, const Shelf *shelf, Span whole)
{
    int major = fabs(trace->axes[1].delta) * shelf->per_cell.y >
                fabs(trace->axes[0].delta) * shelf->per_cell.x;
    Ruler along = ruler_of(trace, shelf, major);
    Ruler across = ruler_of(trace, shelf, !major);
    bool backwards = along.box.delta < 0;
    Cells strips = cells_during(&along, whole);
    int64_t budget = (int64_t)shelf->chains.count;
    while (strips.first <= strips.last) {
        int64_t strip = backwards ? strips.last : strips.first;
        Span span = span_common(axis_span(&along.box, (double)strip, (double)(strip + 1)), whole);
        if (span.from > trace->limit && along.box.delta != 0)
            return;
        span = (Span){min_of(span.from, 1), clamp(span.to, 0, trace->limit)};
        Cells cells = cells_during(&across, span);
        budget -= cells.last - cells.first + 1;
        if (budget < 0) {
            trace_all(trace, shelf, major, strips);
            return;
        }
        for (int64_t cell = cells.first; cell <= cells.last; cell++) {
            uint64_t chain = (uint64_t)strip * along.stride + (uint64_t)cell * across.stride;
            trace_chain(trace, shelf, major, (Cells){strip, strip},
                        shelf->chains.items[chain & (shelf->chains.count - 1)]);
        }
        strips.first += !backwards;
        strips.last -= backwards;
    }
}

void trace_shelf(Trace *trace, const Shelf *shelf)
{
    if (shelf->count == 0)
        return;
    Span whole = times_in_box(trace, &shelf->bounds);
    if (whole.from > whole.to)
        return;
    if (shelf->chains.count == 1)
        trace_all(trace, shelf, 0, (Cells){INT64_MIN, INT64_MAX});
    else
        trace_strips(trace, shelf, whole);
}
