/* Searches along a line, one strip of cells after another. */
#include "world/search.h"

/* One coordinate of the moving box, which is grown to cover every rounding error here. */
typedef struct {
    double min, max;
    double delta, per_delta;
} Axis;

typedef struct {
    Axis axes[2];
    double limit; /* nothing later than this is wanted */
    const Card *cards;
    Body *const *bodies;
    const Mask *mask; /* NULL if the shelves alone decide */
    CastVisitor visit;
    void *context;
} Trace;

typedef struct {
    double from, to;
} Span;

/* A visitor's times are rounded too, and a tie must still be visited. */
static const double time_slack = 0x1p-30;

static double coordinate(Vec v, int axis)
{
    return axis ? v.y : v.x;
}

static Axis axis_of(double min, double max, double delta)
{
    double slack = (max_of(fabs(min), fabs(max)) + fabs(delta)) * 0x1p-48 + 0x1p-100;
    if (fabs(delta) < slack / 2)
        return (Axis){min - slack, max + slack, 0, 0x1p600};
    return (Axis){min - slack, max + slack, delta, 1 / delta};
}

/* The times at which the box touches the range from min to max. */
static Span axis_span(const Axis *axis, double min, double max)
{
    double a = (min - axis->max) * axis->per_delta;
    double b = (max - axis->min) * axis->per_delta;
    return (Span){min_of(a, b), max_of(a, b)};
}

static Span span_common(Span a, Span b)
{
    return (Span){max_of(a.from, b.from), min_of(a.to, b.to)};
}

static Span box_span(const Trace *trace, const Box *box)
{
    return span_common(span_common(axis_span(&trace->axes[0], box->min.x, box->max.x),
                                   axis_span(&trace->axes[1], box->min.y, box->max.y)),
                       (Span){0, trace->limit});
}

static bool reaches(const Trace *trace, uint32_t slot)
{
    Span span = box_span(trace, &trace->cards[slot].bounds);
    return span.from <= span.to;
}

static void visit_slot(Trace *trace, uint32_t slot)
{
    Body *body = trace->bodies[slot];
    if (!trace->mask || mask_has(trace->mask, body->layer))
        trace->limit = min_of(trace->limit, trace->visit(trace->context, body) + time_slack);
}

/* A shelf as seen along one axis. */
typedef struct {
    int axis;
    double cell, per_cell, reach, min, max;
    uint64_t stride;
} Ruler;

typedef struct {
    int64_t first, last;
} Cells;

static Ruler ruler_of(const Shelf *shelf, int axis)
{
    return (Ruler){axis,
                   coordinate(shelf->cell, axis),
                   coordinate(shelf->per_cell, axis),
                   coordinate(shelf->reach, axis),
                   coordinate(shelf->bounds.min, axis),
                   coordinate(shelf->bounds.max, axis),
                   axis ? shelf->stride : 1};
}

/* The cells whose bodies the box may touch during a span of time. */
static Cells cells_during(const Axis *axis, const Ruler *ruler, Span span)
{
    double a = axis->delta * span.from;
    double b = axis->delta * span.to;
    return (Cells){
        cell_at(max_of(axis->min + min_of(a, b) - ruler->reach, ruler->min), ruler->per_cell),
        cell_at(min_of(axis->max + max_of(a, b), ruler->max), ruler->per_cell)};
}

static int64_t strip_of(const Trace *trace, const Ruler *along, uint32_t slot)
{
    return cell_at(coordinate(trace->cards[slot].bounds.min, along->axis), along->per_cell);
}

/* Looks at every body, for when that is quicker than the strips that remain. */
static void trace_all(Trace *trace, const Shelf *shelf, const Ruler *along, Cells strips)
{
    for (size_t chain = 0; chain < shelf->chains.count; chain++) {
        uint32_t slot = shelf->chains.items[chain];
        for (; slot != NO_SLOT; slot = trace->cards[slot].next) {
            if (!reaches(trace, slot))
                continue;
            int64_t strip = strip_of(trace, along, slot);
            if (strip >= strips.first && strip <= strips.last)
                visit_slot(trace, slot);
        }
    }
}

/* A chain may turn up in several strips, so a body counts only in its own. */
static void trace_chain(Trace *trace, const Ruler *along, int64_t strip, uint32_t slot)
{
    for (; slot != NO_SLOT; slot = trace->cards[slot].next) {
        if (reaches(trace, slot) && strip_of(trace, along, slot) == strip)
            visit_slot(trace, slot);
    }
}

static void trace_shelf(Trace *trace, const Shelf *shelf)
{
    Span whole = box_span(trace, &shelf->bounds);
    if (whole.from > whole.to)
        return;
    int major = fabs(trace->axes[1].delta) * shelf->per_cell.y >
                fabs(trace->axes[0].delta) * shelf->per_cell.x;
    const Axis *ahead = &trace->axes[major];
    const Axis *aside = &trace->axes[!major];
    Ruler along = ruler_of(shelf, major);
    Ruler across = ruler_of(shelf, !major);
    Cells strips = cells_during(ahead, &along, whole);
    int64_t budget = (int64_t)shelf->chains.count - 1;
    while (strips.first <= strips.last) {
        int64_t strip = ahead->delta < 0 ? strips.last : strips.first;
        double start = (double)strip * along.cell;
        Span span = span_common(axis_span(ahead, start, start + along.cell + along.reach), whole);
        if (span.from > trace->limit && ahead->delta != 0)
            return;
        span.to = min_of(span.to, trace->limit);
        Cells cells = {0, -1};
        if (span.from <= span.to)
            cells = cells_during(aside, &across, span);
        budget -= cells.last >= cells.first ? cells.last - cells.first + 1 : 1;
        if (budget < 0) {
            trace_all(trace, shelf, &along, strips);
            return;
        }
        for (int64_t cell = cells.first; cell <= cells.last; cell++) {
            uint64_t chain = (uint64_t)strip * along.stride + (uint64_t)cell * across.stride;
            trace_chain(trace, &along, strip,
                        shelf->chains.items[chain & (shelf->chains.count - 1)]);
        }
        strips.first += ahead->delta >= 0;
        strips.last -= ahead->delta < 0;
    }
}

static bool cast_in(World *world, Box box, Vec delta, const Mask *mask, Scope scope,
                    CastVisitor visit, void *context)
{
    if (!world_prepare_search(world, scope))
        return false;
    Trace trace = {
        .axes = {axis_of(box.min.x, box.max.x, delta.x), axis_of(box.min.y, box.max.y, delta.y)},
        .limit = 1,
        .cards = world->index.cards.items,
        .bodies = world->bodies.items,
        .mask = mask_lanes(mask) & lane_bit(SHARED_LANE) ? mask : NULL,
        .visit = visit,
        .context = context,
    };
    for (size_t i = 0; i < world->index.shelves.count; i++) {
        const Shelf *shelf = &world->index.shelves.items[i];
        if (shelf->count > 0 && scope_has_shelf(scope, shelf))
            trace_shelf(&trace, shelf);
    }
    return true;
}

bool world_cast(World *world, Box box, Vec delta, const Mask *mask, CastVisitor visit,
                void *context)
{
    return cast_in(world, box, delta, mask, scope_of(mask), visit, context);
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
    return cast_in(world, box, delta, mask, scope, collect, &world->found);
}

bool world_gather_along(World *world, Box box, Vec delta, const Mask *mask)
{
    return world_gather_along_in(world, box, delta, mask, scope_of(mask));
}
