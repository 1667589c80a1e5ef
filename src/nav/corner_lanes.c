#include "nav/corner_lanes.h"

/* In radii of the traveller. */
#define WIDEST_LANE 12

/* The part of its distance from a corner that a body aims to keep. */
#define KEPT_DISTANCE 0.98

/* Lanes reach half way to the nearest wall that faces the arc. */
static bool measure_lanes(Graph *graph, Arc *arc)
{
    double gap = 2 * WIDEST_LANE * graph->walls.radius;
    if (!walls_near(&graph->walls, box_grow((Box){arc->centre, arc->centre}, arc->radius + gap),
                    &graph->near))
        return false;
    for (size_t i = 0; i < graph->near.count; i++) {
        const Wall *wall = &graph->walls.all.items[graph->near.items[i]];
        Vec out = vec_sub(segment_nearest(wall->a, wall->b, arc->centre), arc->centre);
        if (vec_dot(out, vec_add(arc->from, arc->to)) > arc->radius)
            gap = min_of(gap, vec_length(out) - arc->radius - wall->radius);
    }
    arc->lanes = max_of(gap, 0) / 2;
    arc->lanes_edition = graph->edition;
    return true;
}

bool take_lane(Graph *graph, uint32_t node, double lane, Vec point, Vec *direction)
{
    Arc *arc = &graph->arcs.items[node / 2];
    if (arc->lanes_edition != graph->edition && !measure_lanes(graph, arc))
        return false;
    double height = max_of(sqrt(distance_squared(point, arc->centre)) - arc->radius, 0);
    double radius = arc->radius + min_of(lane * arc->lanes, KEPT_DISTANCE * height);
    Disc wide = {arc->centre, node & 1 ? -radius : radius};
    *direction = vec_neg(tangent_between(wide, (Disc){point, 0}).direction);
    return true;
}
