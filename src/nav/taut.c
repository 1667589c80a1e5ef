/* The links of the anchor are the lines at which the string would catch on another disc, and the
 * line by which it came is that at which it leaves this one. */
#include "nav/taut.h"

/* Headings are floats, so sides are uncertain by this much of a length. */
#define SIDE_SLACK 0x1p-21

enum { DRAG_LIMIT = 256 };

static bool links_of(const WayTree *ways, Graph *graph, uint32_t node, Fan *fan)
{
    if (node == NO_INDEX) {
        *fan = (Fan){ways->source_links.items, (uint32_t)ways->source_links.count, true};
        return true;
    }
    if (!graph->arcs.items[node / 2].fans[node & 1].known && !graph_make_fan(graph, node))
        return false;
    *fan = graph->arcs.items[node / 2].fans[node & 1];
    return true;
}

static void narrow(Wedge *wedge, Vec heading, Vec line, bool clockwise)
{
    double aside = vec_cross(heading, line);
    if (vec_dot(heading, line) <= 0)
        return;
    if (clockwise && aside >= -2 * SIDE_SLACK && vec_cross(line, wedge->to) > 0)
        wedge->to = line;
    if (!clockwise && aside <= 2 * SIDE_SLACK && vec_cross(wedge->from, line) > 0)
        wedge->from = line;
}

bool bound_anchor(const WayTree *ways, Graph *graph, const Anchor *anchor, Vec heading,
                  double length, Wedge *wedge)
{
    Fan fan;
    if (!links_of(ways, graph, anchor->node, &fan))
        return false;
    if (anchor->node != NO_INDEX)
        narrow(wedge, heading, anchor->arrival, anchor->node & 1);
    for (uint32_t i = 0; i < fan.count && fan.links[i].length <= length; i++)
        narrow(wedge, heading, heading_vec(fan.links[i].heading), !(fan.links[i].to & 1));
    return true;
}

/* The part of the way from `from` to `to` at which it crosses, in the given sense, the tangent that
 * leaves the disc in `direction`, beyond `length`. Above 1 if it does not. */
static double crossing(Disc disc, Vec direction, double length, bool clockwise, Vec from, Vec to)
{
    Vec foot = disc_point(disc, direction), start = vec_sub(from, foot), end = vec_sub(to, foot);
    double sense = clockwise ? 1 : -1;
    double before = sense * vec_cross(direction, start), after = sense * vec_cross(direction, end);
    double slack = (vec_magnitude(start) + fabs(disc.radius)) * 4 * SIDE_SLACK;
    if (before > slack || after <= slack)
        return 2;
    double part = before < 0 ? before / (before - after) : 0;
    double along = vec_dot(direction, vec_along(start, vec_sub(end, start), part));
    return along >= length - slack ? part : 2;
}

/* The same for the line by which the way came. It also leaves the disc by going back along that
 * line, as a body does that slides along a flat wall. */
static double unwinding(const Anchor *anchor, Vec from, Vec to)
{
    if (anchor->label == NO_INDEX)
        return 2;
    Vec foot = disc_point(anchor->disc, anchor->arrival), end = vec_sub(to, foot);
    double before = vec_dot(anchor->arrival, vec_sub(from, foot));
    double after = vec_dot(anchor->arrival, end);
    double slack = (vec_distance(from, foot) + vec_magnitude(end) + fabs(anchor->disc.radius)) * 4 *
                   SIDE_SLACK;
    if (after < -slack && fabs(vec_cross(anchor->arrival, end)) <= slack)
        return before > 0 ? before / (before - after) : 0;
    return crossing(anchor->disc, anchor->arrival, 0, anchor->node & 1, from, to);
}

bool drag_anchor(const WayTree *ways, Graph *graph, Vec from, Vec to, Anchor *anchor)
{
    for (int step = 0; step < DRAG_LIMIT; step++) {
        Fan fan;
        if (!links_of(ways, graph, anchor->node, &fan))
            return false;
        const Link *caught = NULL;
        double first = unwinding(anchor, from, to);
        for (uint32_t i = 0; i < fan.count; i++) {
            const Link *link = &fan.links[i];
            double part = crossing(anchor->disc, heading_vec(link->heading), link->length,
                                   !(link->to & 1), from, to);
            if (part < first) {
                first = part;
                caught = link;
            }
        }
        if (first > 1)
            break;
        from = vec_along(from, vec_sub(to, from), first);
        if (caught) {
            Vec heading = heading_vec(caught->heading);
            *anchor = (Anchor){node_disc(graph, caught->to), caught->to, NO_INDEX, heading,
                               anchor_distance(anchor, heading) + caught->length};
        } else {
            *anchor = anchor_of(ways, graph, ways->search.labels.items[anchor->label].parent);
        }
    }
    return true;
}
