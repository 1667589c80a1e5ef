/* A box that moves along a line, and the times at which it touches other boxes. */
#ifndef GRAZE_BROADPHASE_TRAVERSAL_H
#define GRAZE_BROADPHASE_TRAVERSAL_H

#include "broadphase/scope.h"

/* Returns the part of the way, in 0..1, beyond which nothing more is wanted. */
typedef double (*IdVisitor)(void *context, uint32_t id);

/* One coordinate of the moving box, which is grown to cover every rounding error. */
typedef struct {
    double min, max;
    double delta, per_delta;
} TraversalAxis;

typedef struct {
    TraversalAxis axes[2];
    double limit;
    IdVisitor visit;
    void *context;
} Traversal;

/* Of time. Empty if it ends before it starts. */
typedef struct {
    double from, to;
} Interval;

static inline TraversalAxis traversal_axis(double min, double max, double delta)
{
    double slack = (max_of(fabs(min), fabs(max)) + fabs(delta)) * 0x1p-48 + 0x1p-100;
    if (fabs(delta) < slack / 2)
        return (TraversalAxis){min - slack, max + slack, 0, 0x1p600};
    return (TraversalAxis){min - slack, max + slack, delta, 1 / delta};
}

static inline Traversal traversal_of(Box box, Vec delta, IdVisitor visit, void *context)
{
    return (Traversal){{traversal_axis(box.min.x, box.max.x, delta.x),
                        traversal_axis(box.min.y, box.max.y, delta.y)},
                       1,
                       visit,
                       context};
}

/* A visitor's times are rounded too, and a tie must still be visited. */
static inline void traversal_limit(Traversal *traversal, double limit)
{
    traversal->limit = min_of(traversal->limit, limit + 0x1p-30);
}

static inline void traversal_visit(Traversal *traversal, uint32_t id)
{
    traversal_limit(traversal, traversal->visit(traversal->context, id));
}

/* The times at which the box touches the range from min to max. */
static inline Interval times_in_range(const TraversalAxis *axis, double min, double max)
{
    double a = (min - axis->max) * axis->per_delta;
    double b = (max - axis->min) * axis->per_delta;
    return (Interval){min_of(a, b), max_of(a, b)};
}

static inline Interval interval_common(Interval a, Interval b)
{
    return (Interval){max_of(a.from, b.from), min_of(a.to, b.to)};
}

static inline Interval times_in_box(const Traversal *traversal, const Box *box)
{
    Interval x = times_in_range(&traversal->axes[0], box->min.x, box->max.x);
    Interval y = times_in_range(&traversal->axes[1], box->min.y, box->max.y);
    return interval_common(interval_common(x, y), (Interval){0, traversal->limit});
}

#endif
