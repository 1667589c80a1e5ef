/* Makes the fans of nodes and samples, and repairs them after a change. */
#include "base/sort.h"
#include "nav/lookout.h"

/* For links of one length. */
static bool link_before(const void *a, const void *b, void *context)
{
    const Link *one = a, *other = b;
    const Graph *graph = context;
    const Arc *first = &graph->arcs.items[one->to / 2], *second = &graph->arcs.items[other->to / 2];
    if (!vec_equal(first->centre, second->centre))
        return vec_before(first->centre, second->centre);
    if (!vec_equal(first->from, second->from))
        return vec_before(first->from, second->from);
    if (!vec_equal(first->to, second->to))
        return vec_before(first->to, second->to);
    double radius = node_disc(graph, one->to).radius,
           other_radius = node_disc(graph, other->to).radius;
    return radius != other_radius ? radius < other_radius : one->to < other->to;
}

/* Sets graph->sorted to the links that were found, by length. */
static bool sort_by_length(Graph *graph)
{
    size_t count = graph->found.count;
    if (!ARRAY_RESERVE(graph->walls.memory, &graph->keys, 2 * count) ||
        !ARRAY_RESERVE(graph->walls.memory, &graph->sorted, count))
        return false;
    uint64_t *keys = graph->keys.items;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (uint64_t)key_bits(graph->found.items[i].length) << 32 | i;
    sort_keys(keys, keys + count, count);
    for (size_t i = 0; i < count; i++)
        graph->sorted.items[i] = graph->found.items[(uint32_t)keys[i]];
    return true;
}

/* A link may have been found twice. */
static bool sort_found(Graph *graph)
{
    Links *found = &graph->found;
    size_t count = found->count;
    if (count < 2)
        return true;
    if (!sort_by_length(graph))
        return false;
    Link *sorted = graph->sorted.items;
    found->count = 0;
    for (size_t first = 0, end = 0; first < count;) {
        while (end < count && sorted[end].length == sorted[first].length)
            end++;
        sort_items(sorted + first, end - first, sizeof(Link), link_before, graph);
        for (; first < end; first++) {
            if (found->count == 0 || found->items[found->count - 1].to != sorted[first].to)
                found->items[found->count++] = sorted[first];
        }
    }
    return true;
}

static bool look_round(Lookout *lookout)
{
    /* Askew, so that no tangent along a row of tiles is found from two sides. */
    Vec from = {0.8, 0.6};
    for (int quarter = 0; quarter < 4; quarter++, from = vec_clockwise(from)) {
        if (!look_within(lookout, (Wedge){from, vec_clockwise(from)}))
            return false;
    }
    return true;
}

bool graph_look_round(Graph *graph, Vec point, Box *seen)
{
    Lookout lookout = {graph, {point, 0}, .seen = {point, point}};
    graph->found.count = 0;
    if (!look_round(&lookout) || !sort_found(graph))
        return false;
    *seen = lookout.seen;
    return true;
}

bool graph_keep_found(Graph *graph, Fan *fan)
{
    size_t size = graph->found.count * sizeof(Link);
    if (graph->found.count != fan->count) {
        Link *links = size > 0 ? memory_allocate(graph->walls.memory, size) : NULL;
        if (size > 0 && !links)
            return false;
        memory_free(graph->walls.memory, fan->links, fan->count * sizeof(Link));
        *fan = (Fan){links, (uint32_t)graph->found.count, false};
    }
    if (size > 0)
        memcpy(fan->links, graph->found.items, size);
    fan->known = true;
    return true;
}

/* The directions of the tangents that may meet the box. False if it is too near for them to fit in
 * a quarter turn. */
static bool wedge_of_box(const Lookout *lookout, Box box, Wedge *wedge)
{
    if (isinf(box.min.x))
        return false;
    Vec middle = vec_midpoint(box.min, box.max);
    double apart = vec_distance(middle, lookout->disc.centre);
    double reach =
        vec_distance(middle, box.max) + apart * 0x1p-14 + vec_magnitude(middle) * 0x1p-44;
    *wedge =
        (Wedge){direction_past(lookout, middle, reach), direction_past(lookout, middle, -reach)};
    return apart > 1.5 * (reach + fabs(lookout->disc.radius));
}

/* Sets graph->found to those of the fan's links that are not well inside the wedge. */
static bool keep_links_outside(Graph *graph, Fan fan, Wedge wedge)
{
    if (!ARRAY_RESERVE(graph->walls.memory, &graph->found, fan.count))
        return false;
    for (uint32_t i = 0; i < fan.count; i++) {
        Vec heading = heading_vec(fan.links[i].heading);
        if (vec_cross(wedge.from, heading) < 0x1p-18 || vec_cross(heading, wedge.to) < 0x1p-18)
            graph->found.items[graph->found.count++] = fan.links[i];
    }
    return true;
}

bool graph_make_sample_fan(Graph *graph, Sample *sample)
{
    Lookout lookout = {graph, {sample->point, 0}, .seen = sample->seen};
    Wedge wedge;
    graph->found.count = 0;
    if (wedge_of_box(&lookout, sample->stale, &wedge)
            ? !keep_links_outside(graph, sample->fan, wedge) || !look_within(&lookout, wedge)
            : !look_round(&lookout))
        return false;
    if (!sort_found(graph) || !graph_keep_found(graph, &sample->fan))
        return false;
    sample->seen = lookout.seen;
    sample->stale = box_empty();
    return true;
}

/* Links of no length lead on to the next arc round the same corner. */
static bool join_arcs(Graph *graph, uint32_t node, Vec direction)
{
    const Arc *arcs = graph->arcs.items, *arc = &arcs[node / 2];
    bool backwards = node & 1;
    for (uint32_t id = graph->walls.all.items[arc->wall].arcs; id != NO_INDEX; id = arcs[id].next) {
        const Arc *earlier = backwards ? &arcs[id] : arc, *later = backwards ? arc : &arcs[id];
        if (!vec_equal(earlier->to, later->from))
            continue;
        float end = (float)turn_between(earlier->from, earlier->to);
        Link link = {2 * id + backwards,  0,
                     backwards ? 0 : end, backwards ? end : 0,
                     (float)arc->radius,  heading_of(direction)};
        if (!ARRAY_PUSH(graph->walls.memory, &graph->found, link))
            return false;
    }
    return true;
}

bool graph_make_fan(Graph *graph, uint32_t node)
{
    Arc *arc = &graph->arcs.items[node / 2];
    Lookout lookout = {graph, node_disc(graph, node), arc->from,
                       .seen = box_grow((Box){arc->centre, arc->centre}, arc->radius)};
    Wedge wedge = node & 1 ? (Wedge){left_of(arc->from), left_of(arc->to)}
                           : (Wedge){vec_clockwise(arc->from), vec_clockwise(arc->to)};
    Wedge part = wedge, stale;
    graph->found.count = 0;
    if (wedge_of_box(&lookout, arc->stale[node & 1], &stale)) {
        if (!keep_links_outside(graph, arc->fans[node & 1], stale))
            return false;
        part = (Wedge){vec_cross(wedge.from, stale.from) > 0 ? stale.from : wedge.from,
                       vec_cross(stale.to, wedge.to) > 0 ? stale.to : wedge.to};
        if (vec_cross(wedge.from, stale.to) < 0 || vec_cross(stale.from, wedge.to) < 0 ||
            vec_dot(vec_add(wedge.from, wedge.to), vec_add(stale.from, stale.to)) < 0)
            part = (Wedge){0};
    }
    if ((!vec_is_zero(part.from) && !look_within(&lookout, part)) ||
        !join_arcs(graph, node, node & 1 ? wedge.from : wedge.to) || !sort_found(graph))
        return false;
    arc = &graph->arcs.items[node / 2];
    if (!graph_keep_found(graph, &arc->fans[node & 1]))
        return false;
    arc->seen = box_union(arc->seen, lookout.seen);
    arc->stale[node & 1] = box_empty();
    return true;
}
