#include "nav/search.h"

enum { MOST_OFFERS = 256, MOST_ORIGINS = 32, WALLS_PER_ROUND = 4 };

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
static bool outdoes(const Label *one, const Label *other)
{
    double radius = one->radius, turn = turn_on_arc(one->node, one->arrive, other->arrive);
    double by_one = one->distance + radius * fabs(turn);
    double slack = (other->distance + radius) * 0x1p-21;
    return one->node == other->node && turn >= -TURN_SLACK / 4
               ? by_one <= other->distance + slack / 4
               : by_one < other->distance - slack;
}

static Fan *fan_of(const Graph *graph, uint32_t node)
{
    return &graph->arcs.items[node / 2].fans[node & 1];
}

/* A quick test, by the arc's shortest label: a way that is longer than this is outdone. */
static inline float longest_useful(Reached reached, float arrive, float radius)
{
    return reached.distance + radius * fabsf(arrive - reached.arrive);
}

/* Where some links set out from. */
typedef struct {
    double distance;
    Heading goal;         /* from the centre */
    float radius, arrive; /* the radius is signed, as a disc's is */
    uint32_t label;
} Origin;

/* Links that may lead somewhere better. Those of many labels are gathered, so that the loop over
 * them is long. */
typedef struct {
    const Link *links[MOST_OFFERS];
    const Origin *origins[MOST_OFFERS];
    size_t count;
} Offers;

static inline float length_from(const Origin *origin, const Link *link)
{
    return fabsf(origin->radius * (link->leave - origin->arrive)) + link->length;
}

/* From the end of a link to the goal. Its start has just been read, and its arc has not. */
static inline float rest_after(const Origin *origin, const Link *link)
{
    Heading ahead = link->heading;
    double x = ahead.x * link->length + ahead.y * origin->radius - origin->goal.x;
    double y = ahead.y * link->length - ahead.x * origin->radius - origin->goal.y;
    return (float)sqrt(x * x + y * y);
}

/* Many labels are never taken, so they are compared in full only when they are. */
static bool add_labels(Search *search, Offers *offers)
{
    size_t first = search->labels.count, count = offers->count;
    if (!ARRAY_RESERVE(search->memory, &search->labels, first + count))
        return false;
    Label *labels = search->labels.items;
    Reached *arcs = search->arcs.items;
    float keys[MOST_OFFERS], greed = search->greed;
    for (size_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it counts without a branch */
        const Link *link = offers->links[i];
        const Origin *origin = offers->origins[i];
        double distance = origin->distance + length_from(origin, link);
        labels[first + i] = (Label){distance,     link->to,     origin->label, 0,
                                    link->arrive, link->radius, link->heading};
        Reached *reached = &arcs[link->to / 2];
        float key = (float)distance, bound = key + (key + 3 * link->radius) * REACHED_SLACK;
        float arrivals[2] = {reached->arrive, link->arrive};
        reached->arrive = arrivals[bound < reached->distance]; /* without a branch */
        reached->distance = bound < reached->distance ? bound : reached->distance;
        keys[i] = greed > 0 ? key + greed * rest_after(origin, link) : key;
    }
    search->labels.count += count;
    offers->count = 0;
    return frontier_add(&search->frontier, search->memory, keys, (uint32_t)first, count);
}

/* Most links lead nowhere better. They are sifted out without a branch. */
static inline void sift_links(const Search *search, const Origin *origin, const Link *links,
                              size_t count, Offers *offers)
{
    const Reached *arcs = search->arcs.items;
    Origin from = *origin;
    float distance = (float)from.distance, sense = copysignf(1, from.radius);
    size_t kept = offers->count;
    for (size_t i = 0; i < count; i++) {
        const Link *link = &links[i];
        offers->links[kept] = link;
        offers->origins[kept] = origin;
        kept += (sense * (link->leave - from.arrive) >= (float)-TURN_SLACK) &
                (distance + length_from(&from, link) <
                 longest_useful(arcs[link->to / 2], link->arrive, link->radius));
    }
    offers->count = kept;
}

static inline bool offer_links(Search *search, const Origin *origin, Fan fan, Offers *offers)
{
    while (offers->count + fan.count > MOST_OFFERS) {
        uint32_t room = MOST_OFFERS - (uint32_t)offers->count;
        sift_links(search, origin, fan.links, room, offers);
        if (!add_labels(search, offers))
            return false;
        fan.links += room;
        fan.count -= room;
    }
    sift_links(search, origin, fan.links, fan.count, offers);
    return true;
}

bool search_begin(Search *search, const Graph *graph, Vec source, Vec goal, double greed)
{
    for (size_t i = 0; i < search->labels.count; i++)
        search->arcs.items[search->labels.items[i].node / 2] = unreached;
    search->labels.count = 0;
    double stride = greed > 0 ? 0 : WALLS_PER_ROUND * walls_typical_size(&graph->walls);
    frontier_begin(&search->frontier, (float)vec_distance(source, goal), (float)stride);
    search->goal = goal;
    search->greed = (float)greed;
    Origin origin = {0, heading_of(vec_sub(goal, source)), 0, 0, NO_INDEX};
    Fan fan = {graph->found.items, (uint32_t)graph->found.count, true};
    Offers offers;
    offers.count = 0;
    return cover_arcs(search, graph) && offer_links(search, &origin, fan, &offers) &&
           add_labels(search, &offers);
}

/* Lists a label with its arc, in the place of those that it outdoes. False if it is outdone. */
static bool enlist(Search *search, uint32_t id)
{
    Label *label = &search->labels.items[id];
    uint32_t *first = &search->arcs.items[label->node / 2].first;
    for (uint32_t *place = first; *place;) {
        Label *old = &search->labels.items[*place - 1];
        if (outdoes(old, label))
            return false;
        if (outdoes(label, old))
            *place = old->next;
        else
            place = &old->next;
    }
    label->next = *first;
    *first = id + 1;
    return true;
}

/* Keeps those labels of the round that nothing outdoes. */
static void weed_round(Search *search, const Graph *graph)
{
    const Label *labels = search->labels.items;
    uint32_t *round = search->frontier.round.items;
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < search->frontier.round.count; i++) {
        const Label *label = &labels[round[count] = round[i]];
        count += (float)label->distance <=
                 longest_useful(search->arcs.items[label->node / 2], label->arrive, label->radius);
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(fan_of(graph, labels[round[i]].node));
        round[kept] = round[i];
        kept += enlist(search, round[i]);
    }
    search->frontier.round.count = kept;
}

static bool make_fans(Search *search, Graph *graph)
{
    for (size_t i = 0; i < search->frontier.round.count; i++) {
        uint32_t node = search->labels.items[search->frontier.round.items[i]].node;
        if (!fan_of(graph, node)->known && !graph_make_fan(graph, node))
            return false;
    }
    return cover_arcs(search, graph);
}

PREFETCHER void prefetch_links(Fan fan)
{
    if (fan.count == 0)
        return;
    __builtin_prefetch(fan.links);
    __builtin_prefetch(fan.links + fan.count / 3);
    __builtin_prefetch(fan.links + 2 * fan.count / 3);
    __builtin_prefetch(&fan.links[fan.count - 1].heading);
}

static bool follow_labels(Search *search, const Graph *graph, const uint32_t *ids, size_t count)
{
    Origin origins[MOST_ORIGINS];
    Fan fans[MOST_ORIGINS];
    for (size_t i = 0; i < count; i++) {
        const Label *label = &search->labels.items[ids[i]];
        float radius = label->radius * (float)(1 - 2 * (int)(label->node & 1));
        origins[i] = (Origin){label->distance, {0, 0}, radius, label->arrive, ids[i]};
        fans[i] = *fan_of(graph, label->node);
        prefetch_links(fans[i]);
        if (search->greed > 0) {
            const Arc *arc = &graph->arcs.items[label->node / 2];
            origins[i].goal = heading_of(vec_sub(search->goal, arc->centre));
            __builtin_prefetch(&arc->seen.max.y); /* for the test of the goal */
        }
    }
    Offers offers;
    offers.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!offer_links(search, &origins[i], fans[i], &offers))
            return false;
    }
    return add_labels(search, &offers);
}

bool search_advance(Search *search, Graph *graph)
{
    if (!frontier_take(&search->frontier, search->memory))
        return false;
    weed_round(search, graph);
    if (!make_fans(search, graph))
        return false;
    const uint32_t *round = search->frontier.round.items;
    for (size_t done = 0, count = search->frontier.round.count; done < count;
         done += MOST_ORIGINS) {
        size_t left = count - done;
        if (!follow_labels(search, graph, round + done, left < MOST_ORIGINS ? left : MOST_ORIGINS))
            return false;
    }
    return true;
}
