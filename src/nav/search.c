#include "nav/search.h"

#include "geom/trig.h"

#define REPLACED UINT32_MAX /* as a label's `next` */

void search_clear(Search *search)
{
    ARRAY_FREE(search->memory, &search->labels);
    ARRAY_FREE(search->memory, &search->arcs);
    ARRAY_FREE(search->memory, &search->queue);
}

static bool cover_arcs(Search *search, const Graph *graph)
{
    size_t count = search->arcs.count, needed = graph->arcs.count;
    if (needed <= count)
        return true;
    if (!ARRAY_RESERVE(search->memory, &search->arcs, needed))
        return false;
    memset(search->arcs.items + count, 0, (needed - count) * sizeof(Reached));
    search->arcs.count = needed;
    return true;
}

static bool enqueue(Search *search, float key, uint32_t label)
{
    if (!ARRAY_RESERVE(search->memory, &search->queue, search->queue.count + 4))
        return false;
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    uint64_t item = (uint64_t)bits << 32 | label, *heap = search->queue.items;
    size_t place = search->queue.count++;
    heap[place + 1] = heap[place + 2] = heap[place + 3] =
        UINT64_MAX; /* so each has four children */
    for (; place > 0 && item < heap[(place - 1) / 4]; place = (place - 1) / 4)
        heap[place] = heap[(place - 1) / 4];
    heap[place] = item;
    return true;
}

static uint32_t dequeue(Search *search)
{
    size_t count = --search->queue.count, place = 0;
    uint64_t *heap = search->queue.items, first = heap[0], last = heap[count];
    heap[count] = UINT64_MAX;
    for (size_t child = 1; child < count; child = 4 * place + 1) {
        size_t one = child + (heap[child + 1] < heap[child]);
        size_t other = child + 2 + (heap[child + 3] < heap[child + 2]);
        size_t least = one + (other - one) * (heap[other] < heap[one]);
        heap[place] = heap[least];
        place = least;
    }
    for (; place > 0 && last < heap[(place - 1) / 4]; place = (place - 1) / 4)
        heap[place] = heap[(place - 1) / 4];
    heap[place] = count > 0 ? last : UINT64_MAX;
    return (uint32_t)first;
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
    Reached *reached = &search->arcs.items[link->to / 2];
    uint32_t *first = &reached->first;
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
    double key = distance;
    if (search->greed > 0) {
        Vec point = disc_point(node_disc(graph, link->to), heading_vec(link->heading));
        double rest = sqrt(distance_squared(point, search->goal));
        key += search->greed * rest;
    }
    if (!ARRAY_PUSH(search->memory, &search->labels, label))
        return false;
    *first = (uint32_t)search->labels.count;
    double furthest = max_of(link->arrive, PI / 2 - link->arrive);
    float bound = (float)((distance + radius * furthest) * (1 + 0x1p-18));
    reached->bound = reached->bound == 0 || bound < reached->bound ? bound : reached->bound;
    __builtin_prefetch(graph->arcs.items[link->to / 2].fans[link->to & 1].links);
    return enqueue(search, (float)key, *first - 1);
}

bool search_begin(Search *search, const Graph *graph, Vec goal, double greed)
{
    for (size_t i = 0; i < search->labels.count; i++)
        search->arcs.items[search->labels.items[i].node / 2] = (Reached){0};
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
    uint32_t id = dequeue(search);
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
        double distance = label.distance + arc->radius * fabs(turn) + link->length;
        float bound = search->arcs.items[link->to / 2].bound;
        bool may_serve = (turn >= -TURN_SLACK) & ((bound == 0) | (distance < bound));
        if (may_serve && !offer(search, graph, link, id, distance))
            return false;
    }
    return true;
}
