/* A point takes the way of a sample that it sees, and pulls that taut. So the way is always clear,
 * and is longer than the shortest by at most twice the distance to the sample. */
#include "nav/flow.h"

#include "nav/room.h"
#include "nav/samples.h"

/* Smaller squares are tried where a point cannot see the sample, or where two ways nearly tie. */
enum { LEVEL_COUNT = 9, TIE_LEVELS = 6, RADII_PER_SQUARE = 4 };

/* How much longer than the shortest a way may be: this part of it, or else a diameter. */
#define DETOUR 0.01

/* That goes by the ways which the sample has. This holds for those that only the point has, too. */
#define WORST_DETOUR 0.08

/* The cosine of the widest angle between a point's way and its sample's. */
#define LEAST_AGREEMENT 0.5

static const FlowReading no_way = {{0, 0}, INFINITY, NO_INDEX};

void flow_init(Flow *flow, Reallocate reallocate, void *context)
{
    *flow = (Flow){.memory = {reallocate, context, 0}, .ways.search.memory = &flow->memory};
}

void flow_clear(Flow *flow)
{
    search_clear(&flow->ways.search);
    ARRAY_FREE(&flow->memory, &flow->ways.source_links);
    ARRAY_FREE(&flow->memory, &flow->choices);
    ARRAY_FREE(&flow->memory, &flow->followers);
    ARRAY_FREE(&flow->memory, &flow->order);
    flow->edition = 0;
}

void flow_set_target(Flow *flow, Vec target)
{
    if (!vec_equal(flow->target, target))
        flow->edition = 0;
    flow->target = target;
}

static bool restart(Flow *flow, Graph *graph, World *world, const Traveller *traveller)
{
    if (++flow->stamp == 0) {
        flow->choices.count = 0;
        flow->stamp = 1;
    }
    flow->ways.source = flow->target;
    Place place = graph_place(graph, world, traveller, snap_reach(graph), &flow->ways.source);
    flow->has_source = place == PLACE_FREE;
    if (place != PLACE_FREE)
        return place == PLACE_BLOCKED;
    if (!graph_look_round(graph, flow->ways.source, &flow->source_sees) ||
        !ARRAY_RESERVE(&flow->memory, &flow->ways.source_links, graph->found.count))
        return false;
    flow->ways.source_links.count = graph->found.count;
    for (size_t i = 0; i < graph->found.count; i++)
        flow->ways.source_links.items[i] = graph->found.items[i];
    return search_begin(&flow->ways.search, graph, flow->ways.source, flow->ways.source, 0);
}

bool flow_begin_reading(FlowReader *reader, World *world, const Traveller *traveller)
{
    Graph *graph = reader->graph = world_graph(world, traveller, reader->flow);
    if (!graph)
        return false;
    if (graph->samples.count > SAMPLE_LIMIT)
        graph_drop_samples(graph);
    bool current = reader->flow->edition == graph->edition;
    reader->flow->edition = 0;
    return current || restart(reader->flow, graph, world, traveller);
}

bool flow_end_reading(const FlowReader *reader)
{
    reader->flow->edition = reader->graph->edition;
    return true;
}

/* The shortest way by one link of a point. It may be given as infinite if it is over `most`. */
static double weigh_link(const FlowReader *reader, const Link *link, double most,
                         Approach *approach)
{
    const Search *search = &reader->flow->ways.search;
    double least = INFINITY;
    if (!(least_by_link(search, link) < most))
        return least;
    uint32_t next = search->arcs.items[link->to / 2].first;
    for (; next; next = search->labels.items[next - 1].next) {
        double distance = distance_by_link(reader->graph, &search->labels.items[next - 1], link);
        if (distance < least) {
            least = distance;
            *approach = (Approach){next - 1, {-link->heading.x, -link->heading.y}};
        }
    }
    return least;
}

/* Chooses among the ways that are known, and returns the length of the best. */
static double choose_known(const FlowReader *reader, Fan fan, double reach, Choice *choice)
{
    double best = INFINITY, second = INFINITY, rival = INFINITY;
    Approach approach = {0};
    for (uint32_t i = 0; i < fan.count; i++) {
        double distance = weigh_link(reader, &fan.links[i], best + 2 * reach, &approach);
        second = min_of(second, max_of(best, distance));
        if (distance < best) {
            best = distance;
            choice->best = approach;
        }
    }
    /* Another way gains on the best at the rate by which their directions differ. */
    double detour = max_of(DETOUR * best, 2 * reader->graph->walls.radius),
           trust = WORST_DETOUR / 2 * best;
    for (uint32_t i = 0; second < best + 2 * reach && i < fan.count; i++) {
        double distance = weigh_link(reader, &fan.links[i], best + 2 * reach, &approach);
        if (distance >= best + 2 * reach)
            continue;
        double squared =
            distance_squared(heading_vec(approach.heading), heading_vec(choice->best.heading));
        if (squared > 0)
            trust = min_of(trust, (distance - best + detour) / sqrt(squared));
        if (squared > 2 && distance < rival) {
            rival = distance;
            choice->rival = approach;
        }
    }
    choice->reached = best < INFINITY;
    choice->trust = (float)trust;
    choice->lead = choice->reached ? (float)(rival - best) : INFINITY;
    return best;
}

/* Searches on until no way is missing that could serve within `reach` of the point. */
static bool choose(const FlowReader *reader, Vec point, Fan fan, Box sees, double reach,
                   Choice *choice)
{
    Flow *flow = reader->flow;
    Vec source = flow->ways.source;
    bool direct = box_touches(sees, (Box){source, source}) &&
                  box_touches(flow->source_sees, (Box){point, point}) &&
                  !walls_block(&reader->graph->walls, source, point);
    if (direct) {
        Approach straight = {NO_INDEX, heading_of(vec_unit(vec_sub(point, source)))};
        double trust = WORST_DETOUR / 2 * vec_distance(point, source);
        *choice =
            (Choice){.reached = true, .best = straight, .trust = (float)trust, .lead = INFINITY};
        return true;
    }
    for (size_t batch = 1;; batch *= 2) {
        double enough = choose_known(reader, fan, reach, choice) + 2 * reach;
        if (fan.count == 0 || search_frontier(&flow->ways.search) >= enough)
            return true;
        for (size_t i = 0; i < batch && search_frontier(&flow->ways.search) < enough; i++) {
            if (!search_advance(&flow->ways.search, reader->graph))
                return false;
        }
    }
}

static bool bound_choice(const FlowReader *reader, Vec point, double reach, Choice *choice)
{
    const WayTree *ways = &reader->flow->ways;
    Anchor anchor = anchor_of(ways, reader->graph, choice->best.label);
    Vec heading = heading_vec(choice->best.heading);
    Wedge wedge = {left_of(heading), vec_clockwise(heading)};
    double length = sqrt(distance_squared(point, anchor.disc.centre)) + reach;
    if (!bound_anchor(ways, reader->graph, &anchor, heading, length, &wedge))
        return false;
    choice->left = heading_of(wedge.from);
    choice->right = heading_of(wedge.to);
    return true;
}

static const Choice *choice_at(const FlowReader *reader, uint32_t number)
{
    Flow *flow = reader->flow;
    Graph *graph = reader->graph;
    if (number < flow->choices.count && flow->choices.items[number].stamp == flow->stamp)
        return &flow->choices.items[number];
    while (flow->choices.count <= number) {
        if (!ARRAY_PUSH(&flow->memory, &flow->choices, (Choice){0}))
            return NULL;
    }
    Sample *sample = &graph->samples.items[number];
    Choice *choice = &flow->choices.items[number];
    double reach = box_size(sample->square).x * 1.25;
    if ((!sample->fan.known && !graph_make_sample_fan(graph, sample)) ||
        !choose(reader, sample->point, sample->fan, sample->seen, reach, choice) ||
        (choice->reached && !bound_choice(reader, sample->point, reach, choice)))
        return NULL;
    choice->stamp = flow->stamp;
    return choice;
}

static FlowReading read_anchor(const Anchor *anchor, Tangent tangent, bool measures)
{
    if (anchor->node == NO_INDEX && tangent.length == 0)
        return (FlowReading){{0, 0}, 0, NO_INDEX};
    double before = measures ? anchor_distance(anchor, tangent.direction) : 0;
    return (FlowReading){vec_neg(tangent.direction), before + tangent.length, anchor->node};
}

static bool read_dragged(const FlowReader *reader, uint32_t label, Vec from, Vec point,
                         FlowReading *out)
{
    Anchor anchor = anchor_of(&reader->flow->ways, reader->graph, label);
    if (!drag_anchor(&reader->flow->ways, reader->graph, from, point, &anchor))
        return false;
    *out = read_anchor(&anchor, tangent_between(anchor.disc, (Disc){point, 0}), true);
    return true;
}

static bool is_within_bounds(const Choice *choice, Vec heading)
{
    return vec_cross(heading_vec(choice->left), heading) >= 0 &&
           vec_cross(heading, heading_vec(choice->right)) >= 0 &&
           vec_dot(heading, heading_vec(choice->best.heading)) > 0;
}

/* Whether the sample's way is near enough to the shortest, for a point that sees it. */
static bool is_trusted(const FlowReader *reader, const Choice *choice, Vec from, Vec point)
{
    return (double)choice->trust * choice->trust >= distance_squared(from, point) ||
           (choice->best.label == NO_INDEX &&
            is_within_bounds(choice, vec_sub(point, reader->flow->ways.source)));
}

static bool follow(const FlowReader *reader, const Choice *choice, Vec from, Vec point,
                   FlowReading *out)
{
    if (!choice->reached)
        return true;
    /* Or two squares could send a body to and fro between them. */
    bool contested = (double)choice->lead * choice->lead < 4 * distance_squared(from, point);
    Anchor anchor = anchor_of(&reader->flow->ways, reader->graph, choice->best.label);
    Tangent tangent = tangent_between(anchor.disc, (Disc){point, 0});
    if (is_within_bounds(choice, tangent.direction))
        *out = read_anchor(&anchor, tangent, reader->measures || contested);
    else if (!read_dragged(reader, choice->best.label, from, point, out))
        return false;
    FlowReading other = no_way;
    if (contested && !read_dragged(reader, choice->rival.label, from, point, &other))
        return false;
    if (other.distance < out->distance)
        *out = other;
    return true;
}

/* Whether the point's way sets off so unlike the sample's that the sample's choice says little. Two
 * squares could then send a body to and fro between them. */
static bool has_turned_away(const Choice *choice, const FlowReading *reading)
{
    return reading->node != NO_INDEX &&
           -vec_dot(reading->direction, heading_vec(choice->best.heading)) < LEAST_AGREEMENT;
}

static bool sample_sees(const Graph *graph, const Sample *sample, Vec point)
{
    if (distance_squared(sample->point, point) < sample->clearance)
        return sample->free;
    for (uint32_t i = 0; sample->free && i < sample->wall_count; i++) {
        if (wall_blocks(&graph->walls.all.items[sample->walls[i]], sample->point, point))
            return false;
    }
    return sample->free;
}

static bool read_without_sample(const FlowReader *reader, Vec point, FlowReading *out)
{
    Graph *graph = reader->graph;
    Box sees;
    Fan fan = {0};
    Choice choice;
    if (!graph_look_round(graph, point, &sees) || !graph_keep_found(graph, &fan))
        return false;
    bool done = choose(reader, point, fan, sees, 0, &choice);
    memory_free(graph->walls.memory, fan.links, fan.count * sizeof *fan.links);
    return done && (!choice.reached || read_dragged(reader, choice.best.label, point, point, out));
}

/* Sets *held instead, if the point is in a wall. */
static bool read_free(const FlowReader *reader, Vec point, bool *held, FlowReading *out)
{
    Graph *graph = reader->graph;
    for (unsigned level = 0; level < LEVEL_COUNT; level++) {
        uint32_t number = graph_sample(graph, point, level);
        if (number == NO_INDEX)
            return false;
        const Sample *sample = &graph->samples.items[number];
        if (!sample_sees(graph, sample, point)) {
            IdList near = sample_walls(sample);
            if (level == 0 && (*held = walls_hold(&graph->walls, &near, point)))
                return true;
            continue;
        }
        const Choice *choice = choice_at(reader, number);
        if (!choice)
            return false;
        bool may_split = level < TIE_LEVELS &&
                         box_size(sample->square).x > RADII_PER_SQUARE * graph->walls.radius;
        if (may_split && !is_trusted(reader, choice, sample->point, point))
            continue;
        if (!follow(reader, choice, sample->point, point, out))
            return false;
        if (!has_turned_away(choice, out))
            return true;
        *out = no_way;
    }
    return read_without_sample(reader, point, out);
}

static Place make_room(Graph *graph, Vec *point)
{
    uint32_t number = graph_sample(graph, *point, 0);
    if (number == NO_INDEX)
        return PLACE_NO_MEMORY;
    IdList near = sample_walls(&graph->samples.items[number]);
    if (find_room(&graph->walls, &near, SAMPLE_MARGIN * graph->walls.radius, point))
        return PLACE_FREE;
    if (!walls_near(&graph->walls, box_grow((Box){*point, *point}, snap_reach(graph)),
                    &graph->near))
        return PLACE_NO_MEMORY;
    return find_room(&graph->walls, &graph->near, snap_reach(graph), point) ? PLACE_FREE
                                                                            : PLACE_BLOCKED;
}

bool flow_read_point(const FlowReader *reader, Vec point, FlowReading *out)
{
    bool held = false;
    *out = no_way;
    if (!reader->flow->has_source)
        return true;
    if (!read_free(reader, point, &held, out))
        return false;
    if (!held)
        return true;
    Vec room = point;
    Place place = make_room(reader->graph, &room);
    if (place != PLACE_FREE)
        return place == PLACE_BLOCKED;
    if (!read_free(reader, room, &held, out))
        return false;
    if (out->distance < INFINITY) {
        Vec aim = vec_along(room, out->direction, reader->graph->walls.radius);
        out->direction = vec_unit(vec_sub(aim, point));
        out->distance += vec_distance(point, room);
        out->node = NO_INDEX;
    }
    return true;
}

bool flow_read(Flow *flow, World *world, const Traveller *traveller, Vec point, bool measures,
               FlowReading *out)
{
    FlowReader reader = {flow, NULL, measures};
    return flow_begin_reading(&reader, world, traveller) && flow_read_point(&reader, point, out) &&
           flow_end_reading(&reader);
}
