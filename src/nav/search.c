#include "nav/search.h"

#define REPLACED UINT32_MAX /* as a label's `next` */

enum { LINK_BATCH = 32, WALLS_PER_ROUND = 4 };

static const Reached unreached = {0, INFINITY, 0};

void search_clear(Search *search)
{
    ARRAY_FREE(search->memory, &search->labels);
    ARRAY_FREE(search->memory, &search->arcs);
    frontier_clear(&search->frontier, search->memory);
}

static bool cover_arcs(Search *search, const Graph *graph)
{
    size_t count = search->arcs.count, needed = graph->arcs.count;
    if (needed <= count)
        return true;
    if (!ARRAY_RESERVE(search->memory, &search->arcs, needed))
        return false;
    for (size_t i = count; i < needed; i++)
        search->arcs.items[i] = unreached;
    search->arcs.count = needed;
    return true;
}

/* Whether going on round the arc from `one` is as good as `other`. Going back round it is no way
 * to go on from, so that must be clearly better. */
static bool outdoes(const Label *one, const Label *other, double radius)
{
    double turn = turn_on_arc(one->node, one->arrive, other->arrive);
    double by_one = one->distance + radius * fabs(turn);
    double slack = (other->distance + radius) * 0x1p-21;
    return one->node == other->node && turn >= -TURN_SLACK / 4
               ? by_one <= other->distance + slack / 4
               : by_one < other->distance - slack;
}

PREFETCHER void prefetch_links(const Graph *graph, uint32_t node)
{
    const Fan *fan = &graph->arcs.items[node / 2].fans[node & 1];
    if (fan->count == 0)
        return;
    __builtin_prefetch(fan->links);
    __builtin_prefetch(fan->links + fan->count / 2);
    __builtin_prefetch(fan->links + fan->count - 1);
}

static inline bool offer(Search *search, const Graph *graph, const Link *link, uint32_t parent,
                         double distance)
{
    Label label = {distance, link->to, parent, 0, link->arrive, link->heading};
    Reached *reached = &search->arcs.items[link->to / 2];
    uint32_t *first = &reached->first;
    double radius = link->radius;
    for (uint32_t *place = first; *place;) {
        Label *old = &search->labels.items[*place - 1];
        if (outdoes(old, &label, radius))
            return true;
        if (outdoes(&label, old, radius)) {
            *place = old->next;
            old->next = REPLACED;
        } else {
            place = &old->next;
        }
    }
    label.next = *first;
    double key = distance;
    if (search->greed > 0) {
        Vec point = disc_point(node_disc(graph, link->to), heading_vec(link->heading));
        double rest = sqrt(distance_squared(point, search->goal));
        key += search->greed * rest;
    }
    if (!ARRAY_PUSH(search->memory, &search->labels, label))
        return false;
    *first = (uint32_t)search->labels.count;
    if (distance < reached->distance)
        *reached = (Reached){*first, (float)distance, link->arrive};
    return frontier_add(&search->frontier, search->memory, (float)key, *first - 1);
}

bool search_begin(Search *search, const Graph *graph, Vec goal, double greed)
{
    for (size_t i = 0; i < search->labels.count; i++)
        search->arcs.items[search->labels.items[i].node / 2] = unreached;
    search->labels.count = 0;
    double stride = greed > 0 ? 0 : WALLS_PER_ROUND * walls_typical_size(&graph->walls);
    frontier_begin(&search->frontier, (float)stride);
    search->goal = goal;
    search->greed = greed;
    bool done = cover_arcs(search, graph);
    for (size_t i = 0; done && i < graph->found.count; i++)
        done = offer(search, graph, &graph->found.items[i], NO_INDEX, graph->found.items[i].length);
    return done;
}

static inline double distance_along(const Label *label, double radius, const Link *link)
{
    return label->distance + radius * fabsf(link->leave - label->arrive) + link->length;
}

/* Most links lead nowhere better. They are sifted out first, without a branch. */
static bool follow_links(Search *search, const Graph *graph, uint32_t id, const Link *links,
                         size_t count)
{
    Label label = search->labels.items[id];
    double radius = graph->arcs.items[label.node / 2].radius;
    float sense = label.node & 1 ? -1 : 1;
    uint8_t useful[LINK_BATCH] = {0};
    size_t useful_count = 0;
    for (const Link *link = links; link < links + count; link++) {
        Reached reached = search->arcs.items[link->to / 2];
        float bound = reached.distance + link->radius * fabsf(link->arrive - reached.arrive);
        useful[useful_count] = (uint8_t)(link - links);
        useful_count += (sense * (link->leave - label.arrive) >= -TURN_SLACK) &
                        (distance_along(&label, radius, link) <
                         (bound + link->radius) * (1 + 0x1p-19) - link->radius);
    }
    for (size_t i = 0; i < useful_count; i++) {
        const Arc *arc = &graph->arcs.items[links[useful[i]].to / 2];
        __builtin_prefetch(&arc->centre);
        __builtin_prefetch(&arc->seen.max.y);
    }
    for (size_t i = 0; i < useful_count; i++) {
        const Link *link = &links[useful[i]];
        if (!offer(search, graph, link, id, distance_along(&label, radius, link)))
            return false;
    }
    return true;
}

bool search_advance(Search *search, Graph *graph, uint32_t *taken)
{
    uint32_t id, soon;
    if (!frontier_take(&search->frontier, search->memory, &id, &soon))
        return false;
    uint32_t node = search->labels.items[id].node;
    prefetch_links(graph, search->labels.items[soon].node);
    *taken = search->labels.items[id].next == REPLACED ? NO_INDEX : id;
    if (*taken == NO_INDEX)
        return true;
    if ((!graph->arcs.items[node / 2].fans[node & 1].known && !graph_make_fan(graph, node)) ||
        !cover_arcs(search, graph))
        return false;
    Fan fan = graph->arcs.items[node / 2].fans[node & 1];
    for (size_t done = 0; done < fan.count; done += LINK_BATCH) {
        size_t left = fan.count - done;
        if (!follow_links(search, graph, id, fan.links + done,
                          left < LINK_BATCH ? left : LINK_BATCH))
            return false;
    }
    return true;
}
