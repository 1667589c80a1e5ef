/* Each wall is tested only against the links that lead its way. */
#include "nav/blockers.h"

enum { MOST_SECTORS = 512, FEW_LINKS = 4 };

/* Lists of links, by slope. */
typedef struct {
    uint32_t first[MOST_SECTORS]; /* plus 1 */
    int count;
} Sectors;

static int sector_of(const Sectors *sectors, double slope)
{
    return (int)clamp((slope + 1) / 2 * sectors->count, 0, sectors->count - 1);
}

static void list_legs(const Lookout *lookout, const Link *links, size_t count, Sectors *sectors)
{
    sectors->count = count <= FEW_LINKS         ? 1
                     : count < MOST_SECTORS / 2 ? 2 * (int)count
                                                : MOST_SECTORS;
    memset(sectors->first, 0, (size_t)sectors->count * sizeof *sectors->first);
    for (uint32_t i = 0; i < count; i++) {
        Disc to = node_disc(lookout->graph, links[i].to);
        Vec direction = tangent_between(lookout->disc, to).direction;
        uint32_t *first = &sectors->first[sector_of(sectors, slope_of(lookout, direction))];
        lookout->graph->legs.items[i] =
            (Leg){disc_point(lookout->disc, direction), disc_point(to, direction), *first, false};
        *first = i + 1;
    }
}

static void block_legs(const Lookout *lookout, const Sectors *sectors, const Wall *wall)
{
    Span span = {-1, 1};
    if (sectors->count > 1)
        span = span_of_disc(lookout, vec_midpoint(wall->a, wall->b),
                            vec_distance(wall->a, wall->b) / 2 + wall->radius);
    Leg *legs = lookout->graph->legs.items;
    int last = sector_of(sectors, span.high);
    for (int sector = sector_of(sectors, span.low); sector <= last; sector++) {
        for (uint32_t i = sectors->first[sector]; i; i = legs[i - 1].next) {
            Leg *leg = &legs[i - 1];
            leg->blocked = leg->blocked || wall_blocks(wall, leg->from, leg->to);
        }
    }
}

bool drop_blocked_links(const Lookout *lookout, size_t first)
{
    Graph *graph = lookout->graph;
    size_t count = graph->found.count - first, kept = 0;
    if (count == 0)
        return true;
    if (!ARRAY_RESERVE(graph->walls.memory, &graph->legs, count))
        return false;
    Link *links = graph->found.items + first;
    Sectors sectors;
    list_legs(lookout, links, count, &sectors);
    for (size_t i = 0; i < graph->visited.count; i++)
        block_legs(lookout, &sectors, &graph->walls.all.items[graph->visited.items[i]]);
    for (size_t i = 0; i < count; i++) {
        links[kept] = links[i];
        kept += !graph->legs.items[i].blocked;
    }
    graph->found.count = first + kept;
    return true;
}
