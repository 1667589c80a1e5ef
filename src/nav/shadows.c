#include "nav/shadows.h"

enum { SHADOW_SPLITS = 12, MANY_SPANS = 4 * WEDGES_TESTED };

static Vec direction_at(const Lookout *lookout, double slope)
{
    return vec_unit(vec_along(lookout->middle, vec_clockwise(lookout->middle), slope));
}

static void list_open_wedges(Lookout *lookout)
{
    const Span *open = lookout->graph->open.items;
    size_t count = lookout->graph->open.count,
           wedges = count < WEDGES_TESTED ? count : WEDGES_TESTED;
    for (size_t i = 0; i < wedges; i++)
        lookout->open[i] = (Wedge){direction_at(lookout, open[i * count / wedges].low),
                                   direction_at(lookout, open[(i + 1) * count / wedges - 1].high)};
    lookout->open_count = wedges;
}

bool open_wedge(Lookout *lookout, Wedge wedge)
{
    Graph *graph = lookout->graph;
    lookout->middle = vec_unit(vec_add(wedge.from, wedge.to));
    Span whole = {slope_of(lookout, wedge.from) - 2 * ANGLE_SLACK,
                  slope_of(lookout, wedge.to) + 2 * ANGLE_SLACK};
    graph->shadows.count = graph->open.count = 0;
    if (!ARRAY_PUSH(graph->walls.memory, &graph->open, whole))
        return false;
    list_open_wedges(lookout);
    return true;
}

bool close_span(Lookout *lookout, Span shadow)
{
    Graph *graph = lookout->graph;
    size_t first = first_open(graph, shadow.low), end = first;
    while (end < graph->open.count && graph->open.items[end].low <= shadow.high)
        end++;
    if (end == first)
        return true;
    if (!ARRAY_RESERVE(graph->walls.memory, &graph->open, graph->open.count + 1))
        return false;
    Span *open = graph->open.items, kept[2];
    size_t count = 0;
    if (open[first].low < shadow.low)
        kept[count++] = (Span){open[first].low, shadow.low};
    if (open[end - 1].high > shadow.high)
        kept[count++] = (Span){shadow.high, open[end - 1].high};
    memmove(open + first + count, open + end, (graph->open.count - end) * sizeof *open);
    memcpy(open + first, kept, count * sizeof *open);
    graph->open.count += count - (end - first);
    /* The old wedges still hold the spans, and new ones would hold little less. */
    if (graph->open.count < MANY_SPANS)
        list_open_wedges(lookout);
    return true;
}

bool enqueue_shadow(Lookout *lookout, Span shadow, double squared)
{
    Graph *graph = lookout->graph;
    double beyond = squared + lookout->disc.radius * lookout->disc.radius;
    QueueItem item = {beyond, (uint32_t)graph->shadows.count, ITEM_SHADOW};
    return !(shadow.low < shadow.high) ||
           (ARRAY_PUSH(graph->walls.memory, &graph->shadows, shadow) &&
            queue_push(&graph->queue, graph->walls.memory, item));
}

static bool shade_between(Lookout *lookout, Vec from, Vec to, double distance)
{
    Span span = {slope_of(lookout, from), slope_of(lookout, to)};
    return (isinf(span.low) && isinf(span.high)) || !meets_open(lookout->graph, span) ||
           enqueue_shadow(lookout, span, distance * distance);
}

static bool shade_by_disc(Lookout *lookout, Vec centre, double reach)
{
    double distance = vec_distance(centre, lookout->disc.centre), own = lookout->disc.radius;
    double left = min_of(reach, own + distance), right = max_of(-reach, own - distance);
    return left <= right || shade_between(lookout, direction_past(lookout, centre, left),
                                          direction_past(lookout, centre, right), distance);
}

/* A long wall is taken in pieces, so that its near end can cast a shadow early. */
static bool shade_by_edge(Lookout *lookout, Vec a, Vec b, double reach, int splits)
{
    Vec centre = lookout->disc.centre;
    double own = lookout->disc.radius, aside = clamp(own, -reach, reach);
    double near = vec_distance(segment_nearest(a, b, centre), centre);
    double far = sqrt(max_of(distance_squared(a, centre), distance_squared(b, centre)));
    if (splits > 0 && far > 2 * near + 4 * reach) {
        Vec middle = vec_midpoint(a, b);
        return !may_see_box(lookout, box_grow(box_around(a, b), reach)) ||
               (shade_by_edge(lookout, a, middle, reach, splits - 1) &&
                shade_by_edge(lookout, middle, b, reach, splits - 1));
    }
    if (near <= 2 * fabs(own - aside) + reach / 2)
        return true;
    Vec from = direction_past(lookout, a, aside), to = direction_past(lookout, b, aside);
    double sweep = vec_cross(vec_sub(a, centre), vec_sub(b, centre));
    if (sweep * vec_cross(from, to) <= 0)
        return true;
    return sweep > 0 ? shade_between(lookout, from, to, far)
                     : shade_between(lookout, to, from, far);
}

bool shade_by_wall(Lookout *lookout, const Wall *wall)
{
    double reach = wall->reach - (wall->radius - wall->reach);
    bool faces = !vec_equal(wall->a, wall->b) &&
                 vec_dot(vec_sub(lookout->disc.centre, wall->a), wall->normal) > 0;
    return shade_by_disc(lookout, wall->a, reach) &&
           (!faces || shade_by_edge(lookout, wall->a, wall->b, reach, SHADOW_SPLITS));
}
