#include "geom/edge_pairs.h"

typedef struct {
    const Core *mover, *wall;
    EdgePairSearch *search;
    double margin; /* with room for rounding */
    Vec across;    /* square to the move */
} Descent;

typedef struct {
    double low, high;
} Interval;

static Interval interval_of(double a, double b)
{
    return (Interval){min_of(a, b), max_of(a, b)};
}

static Interval box_interval(Box box, Vec axis)
{
    Interval x = interval_of(box.min.x * axis.x, box.max.x * axis.x);
    Interval y = interval_of(box.min.y * axis.y, box.max.y * axis.y);
    return (Interval){x.low + y.low, x.high + y.high};
}

/* When two shadows on a unit axis first meet; infinite if they never do. */
static double meeting_time(const Descent *descent, Vec axis, Interval mine, Interval theirs)
{
    double rate = vec_dot(descent->search->delta, axis);
    double ahead = theirs.low - mine.high - descent->margin;
    double behind = mine.low - theirs.high - descent->margin;
    if (ahead > 0)
        return rate > 0 ? ahead / rate : INFINITY;
    if (behind > 0)
        return rate < 0 ? behind / -rate : INFINITY;
    return 0;
}

static double boxes_time(const Descent *descent, Box mine, Box theirs)
{
    if (mine.min.x > mine.max.x || theirs.min.x > theirs.max.x)
        return INFINITY;
    const Vec axes[] = {{1, 0}, {0, 1}, descent->across};
    double time = 0;
    for (int i = 0; i < 3; i++)
        time = max_of(time, meeting_time(descent, axes[i], box_interval(mine, axes[i]),
                                         box_interval(theirs, axes[i])));
    return time;
}

static double edges_time_along(const Descent *descent, Edge mine, Edge theirs, Vec axis)
{
    return meeting_time(descent, axis,
                        interval_of(vec_dot(mine.from, axis), vec_dot(mine.to, axis)),
                        interval_of(vec_dot(theirs.from, axis), vec_dot(theirs.to, axis)));
}

static void try_edges(const Descent *descent, Edge mine, Edge theirs)
{
    EdgePairSearch *search = descent->search;
    double time = max_of(edges_time_along(descent, mine, theirs, descent->across),
                         boxes_time(descent, edge_box(mine), edge_box(theirs)));
    if (time > search->before)
        return;
    time = max_of(time, edges_time_along(descent, mine, theirs, edge_normal(mine.from, mine.to)));
    time =
        max_of(time, edges_time_along(descent, mine, theirs, edge_normal(theirs.from, theirs.to)));
    if (time <= search->before)
        search->visit(search, mine, theirs, time);
}

static void try_leaves(const Descent *descent, int mine, int theirs)
{
    const Core *mover = descent->mover, *wall = descent->wall;
    for (int i = core_leaf_start(mover, mine); i < core_leaf_end(mover, mine); i++)
        for (int j = core_leaf_start(wall, theirs); j < core_leaf_end(wall, theirs); j++)
            try_edges(descent, core_edge(mover, i), core_edge(wall, j));
}

static void descend(const Descent *descent, int mine, int theirs)
{
    const Core *mover = descent->mover, *wall = descent->wall;
    bool mine_is_leaf = mine >= core_leaf_count(mover);
    bool theirs_is_leaf = theirs >= core_leaf_count(wall);
    if (mine_is_leaf && theirs_is_leaf) {
        try_leaves(descent, mine, theirs);
        return;
    }
    bool split_mine =
        theirs_is_leaf || (!mine_is_leaf && box_span(core_node_box(mover, mine)) >
                                                box_span(core_node_box(wall, theirs)));
    int mines[2], theirses[2];
    double times[2];
    for (int i = 0; i < 2; i++) {
        mines[i] = split_mine ? 2 * mine + i : mine;
        theirses[i] = split_mine ? theirs : 2 * theirs + i;
        times[i] =
            boxes_time(descent, core_node_box(mover, mines[i]), core_node_box(wall, theirses[i]));
    }
    int first = times[1] < times[0];
    if (times[first] <= descent->search->before)
        descend(descent, mines[first], theirses[first]);
    if (times[!first] <= descent->search->before)
        descend(descent, mines[!first], theirses[!first]);
}

void cores_search_edge_pairs(const Core *mover, const Core *wall, EdgePairSearch *search)
{
    double magnitude = box_magnitude(box_union(mover->bounds, wall->bounds)) +
                       vec_magnitude(search->delta) + search->margin;
    Descent descent = {mover, wall, search, search->margin + magnitude * 0x1p-46 + 0x1p-1000,
                       vec_clockwise(vec_unit(search->delta))};
    if (boxes_time(&descent, mover->bounds, wall->bounds) <= search->before)
        descend(&descent, 1, 1);
}
