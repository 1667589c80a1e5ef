/* Each run of walls is tested only against the legs that lead its way. */
#include "nav/legs.h"

enum { MOST_SECTORS = 512, FEW_LEGS = 4 };

bool add_legs(Lookout *lookout, uint32_t id, uint32_t sense, Tangent tangent, double slope)
{
    Graph *graph = lookout->graph;
    const Wall *wall = &graph->walls.all.items[id];
    Disc from = lookout->disc, to = {wall->a, sense ? -wall->radius : wall->radius};
    double apart = vec_distance(from.centre, to.centre);
    if (apart == 0 || apart < fabs(from.radius - to.radius) - 2 * (wall->radius - wall->reach))
        return true;
    if (!wall->has_arcs && !graph_make_arcs(graph, id))
        return false;
    Vec normal = disc_outward(to, tangent.direction);
    for (id = wall->arcs; id != NO_INDEX; id = graph->arcs.items[id].next) {
        const Arc *arc = &graph->arcs.items[id];
        Leg leg = {tangent, slope, 2 * id + sense, 0, false};
        if ((from.radius == 0 ? arc_holds_for_point(graph, arc, normal) : arc_holds(arc, normal)) &&
            !ARRAY_PUSH(graph->walls.memory, &graph->legs, leg))
            return false;
    }
    return true;
}

/* Lists of legs, by slope. */
typedef struct {
    uint32_t first[MOST_SECTORS]; /* plus 1 */
    int count;
} Sectors;

static int sector_of(const Sectors *sectors, double slope)
{
    return (int)clamp((slope + 1) / 2 * sectors->count, 0, sectors->count - 1);
}

static void list_legs(Leg *legs, size_t count, Sectors *sectors)
{
    sectors->count = count <= FEW_LEGS          ? 1
                     : count < MOST_SECTORS / 2 ? 2 * (int)count
                                                : MOST_SECTORS;
    memset(sectors->first, 0, (size_t)sectors->count * sizeof *sectors->first);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *first = &sectors->first[sector_of(sectors, legs[i].slope)];
        legs[i].next = *first;
        *first = i + 1;
    }
}

static void block_legs(const Lookout *lookout, const Sectors *sectors, Blocker blocker)
{
    const Graph *graph = lookout->graph;
    Leg *legs = graph->legs.items;
    int last = sector_of(sectors, blocker.span.high);
    for (int sector = sector_of(sectors, blocker.span.low); sector <= last; sector++) {
        for (uint32_t i = sectors->first[sector]; i; i = legs[i - 1].next) {
            Leg *leg = &legs[i - 1];
            if (leg->blocked | (leg->slope < blocker.span.low) | (leg->slope > blocker.span.high) |
                (leg->tangent.length < blocker.near))
                continue;
            Vec direction = leg->tangent.direction;
            leg->blocked =
                run_blocks(&graph->walls, blocker.run, disc_point(lookout->disc, direction),
                           disc_point(node_disc(graph, leg->node), direction));
        }
    }
}

static Link link_of(const Lookout *lookout, const Leg *leg)
{
    const Arc *arc = &lookout->graph->arcs.items[leg->node / 2];
    Disc from = lookout->disc, to = node_disc(lookout->graph, leg->node);
    Vec direction = leg->tangent.direction;
    double leave =
        from.radius == 0 ? 0 : turn_between(lookout->arc_start, disc_outward(from, direction));
    return (Link){leg->node,          (float)leg->tangent.length,
                  (float)leave,       (float)turn_between(arc->from, disc_outward(to, direction)),
                  (float)arc->radius, heading_of(direction)};
}

bool link_clear_legs(const Lookout *lookout)
{
    Graph *graph = lookout->graph;
    size_t count = graph->legs.count;
    if (count == 0)
        return true;
    if (!ARRAY_RESERVE(graph->walls.memory, &graph->found, graph->found.count + count))
        return false;
    Sectors sectors;
    list_legs(graph->legs.items, count, &sectors);
    for (size_t i = 0; i < graph->blockers.count; i++)
        block_legs(lookout, &sectors, graph->blockers.items[i]);
    for (const Leg *leg = graph->legs.items; leg < graph->legs.items + count; leg++) {
        if (!leg->blocked)
            graph->found.items[graph->found.count++] = link_of(lookout, leg);
    }
    return true;
}
