#include "nav/search.h"

#define REPLACED UINT32_MAX /* as a label's `next` */

void search_clear(Search *search)
{
    ARRAY_FREE(search->memory, &search->labels);
    ARRAY_FREE(search->memory, &search->firsts);
    ARRAY_FREE(search->memory, &search->queue);
}

static bool cover_arcs(Search *search, const Graph *graph)
{
    IdList *firsts = &search->firsts;
    size_t needed = graph->arcs.count;
    if (needed <= firsts->count)
        return true;
    if (!ARRAY_RESERVE(search->memory, firsts, needed))
        return false;
    memset(firsts->items + firsts->count, 0, (needed - firsts->count) * sizeof *firsts->items);
    firsts->count = needed;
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

static inline bool offer(Search *search, const Graph *graph, const Link *link, uint32_t parent,
                         double distance)
{
    Label label = {distance, link->to, parent, 0, link->arrive, link->heading};
    uint32_t *first = &search->firsts.items[link->to / 2];
    double radius = graph->arcs.items[link->to / 2].radius;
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
    QueueItem item = {distance, (uint32_t)search->labels.count, 0};
    if (search->greed > 0) {
        Vec point = disc_point(node_disc(graph, link->to), heading_vec(link->heading));
        item.key += search->greed * sqrt(distance_squared(point, search->goal));
    }
    if (!ARRAY_PUSH(search->memory, &search->labels, label))
        return false;
    *first = item.id + 1;
    return queue_push(&search->queue, search->memory, item);
}

bool search_begin(Search *search, const Graph *graph, Vec goal, double greed)
{
    for (size_t i = 0; i < search->labels.count; i++)
        search->firsts.items[search->labels.items[i].node / 2] = 0;
    search->labels.count = search->queue.count = 0;
    search->goal = goal;
    search->greed = greed;
    bool done = cover_arcs(search, graph);
    for (size_t i = 0; done && i < graph->found.count; i++)
        done = offer(search, graph, &graph->found.items[i], NO_INDEX, graph->found.items[i].length);
    return done;
}

bool search_advance(Search *search, Graph *graph, uint32_t *taken)
{
    uint32_t id = queue_pop(&search->queue).id;
    Label label = search->labels.items[id];
    *taken = label.next == REPLACED ? NO_INDEX : id;
    if (label.next == REPLACED)
        return true;
    if ((!graph->arcs.items[label.node / 2].fans[label.node & 1].known &&
         !graph_make_fan(graph, label.node)) ||
        !cover_arcs(search, graph))
        return false;
    const Arc *arc = &graph->arcs.items[label.node / 2];
    Fan fan = arc->fans[label.node & 1];
    for (uint32_t i = 0; i < fan.count; i++) {
        const Link *link = &fan.links[i];
        double turn = turn_on_arc(label.node, label.arrive, link->leave);
        if (turn >= -TURN_SLACK && !offer(search, graph, link, id,
                                          label.distance + arc->radius * fabs(turn) + link->length))
            return false;
    }
    return true;
}
