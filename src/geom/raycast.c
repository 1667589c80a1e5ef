#include "geom/collide.h"
#include "geom/edge_pairs.h"
#include "geom/point_cast.h"
#include "geom/relation.h"

/* The closed test is on the ray as a whole, so its end needs no second look. */
static bool cast_at_edge(const PointCast *ray, Arrow edge, Impact *out)
{
    if (reach_length(ray->reach) > 0)
        return cast_at_capsule(ray, edge, out);
    double from_side = cast_side(ray, edge.from), to_side = cast_side(ray, edge.to);
    if (from_side == 0 && to_side == 0) {
        /* End on. A polygon has a face here too, and that wins the tie. */
        *out = (Impact){cast_time_at(ray, edge.from), vec_neg(vec_unit(arrow_vec(ray->direction)))};
        return out->t >= 0;
    }
    return from_side >= 0 && to_side <= 0 && cast_at_line(ray, edge, out);
}

typedef struct {
    EdgePairSearch pairs; /* first, so that the visitor can find the rest */
    const Core *core;
    PointCast ray;
    Impact first;
    int edge; /* of `first`: a tie goes to the least */
} RaySearch;

static void try_edge(RaySearch *search, Edge edge)
{
    Impact impact;
    if (core_is_solid(search->core) && arrow_cross(edge_arrow(edge), search->ray.direction) == 0)
        return;
    if (cast_at_edge(&search->ray, edge_arrow(edge), &impact) &&
        (impact.t < search->first.t ||
         (impact.t == search->first.t && edge.index < search->edge))) {
        search->first = impact;
        search->edge = edge.index;
    }
}

static void try_pair(EdgePairSearch *pairs, Edge start, Edge edge, double time)
{
    (void)start, (void)time;
    RaySearch *search = (RaySearch *)pairs;
    try_edge(search, edge);
    pairs->before = min_of(pairs->before, search->first.t + CAST_TIME_ERROR);
}

static Impact first_impact(const Core *core, Vec from, Vec to)
{
    RaySearch search = {.pairs = {vec_sub(to, from), core->radius, 1 + CAST_TIME_ERROR, try_pair},
                        .core = core,
                        .ray = {from, {from, to}, {core->radius, 0}, true},
                        .first = {INFINITY, vec_unit(vec_sub(from, to))}};
    Core start;
    core_of_segment(from, from, &start);
    if (cores_are_large(&start, core)) {
        cores_search_edge_pairs(&start, core, &search.pairs);
    } else {
        Edge edge;
        EdgeWalk walk = core_edges(core, box_within_reach(box_around(from, to), search.ray.reach));
        while (edge_walk_next(&walk, &edge))
            try_edge(&search, edge);
    }
    search.first.t = min_of(search.first.t, 1);
    return search.first;
}

static bool way_out(const Shape *shape, Vec from, Impact *out)
{
    Shape start = shape_circle(from.x, from.y, 0);
    Contact contact;
    if (!shape_contact(&start, shape, &contact))
        return false;
    *out = (Impact){0, contact.normal};
    return true;
}

/* For a start outside the box, and a ray whose own box touches it. */
static bool raycast_box(Box box, Vec from, Vec to, Impact *out)
{
    Vec delta = vec_sub(to, from);
    Vec near = {delta.x > 0 ? box.min.x : box.max.x, delta.y > 0 ? box.min.y : box.max.y};
    Vec far = {delta.x > 0 ? box.max.x : box.min.x, delta.y > 0 ? box.max.y : box.min.y};
    double one = side_of((Arrow){from, to}, (Vec){near.x, far.y});
    double other = side_of((Arrow){from, to}, (Vec){far.x, near.y});
    if ((one > 0 && other > 0) || (one < 0 && other < 0))
        return false;
    double x_time = from.x < box.min.x || from.x > box.max.x ? (near.x - from.x) / delta.x : -1;
    double y_time = from.y < box.min.y || from.y > box.max.y ? (near.y - from.y) / delta.y : -1;
    *out = x_time > y_time ? (Impact){x_time, {delta.x > 0 ? -1 : 1, 0}}
                           : (Impact){y_time, {0, delta.y > 0 ? -1 : 1}};
    return true;
}

static bool raycast_circle(const Shape *circle, Vec from, Vec to, Impact *out)
{
    PointCast ray = {from, {from, to}, {circle->radius, 0}, true};
    Vec center = shape_position(circle);
    bool stops_short = arrow_dot(ray.direction, (Arrow){to, center}) > 0 &&
                       circles_clearance(to, 0, center, circle->radius) > 0;
    if (stops_short || !cast_at_disc(&ray, center, out))
        return false;
    out->t = min_of(out->t, 1);
    if (circle->radius == 0)
        out->normal = vec_unit(vec_sub(from, to));
    return true;
}

static bool raycast_outline(const Shape *shape, Vec from, Vec to, Impact *out)
{
    Core core, ray;
    core_of(shape, &core);
    core_of_segment(from, to, &ray);
    if (cores_relation(&ray, &core, cores_reach(&ray, &core)) == APART)
        return false;
    *out = first_impact(&core, from, to);
    return true;
}

bool shape_raycast(const Shape *shape, Vec from, Vec to, Impact *out)
{
    Box bounds = shape_bounds(shape);
    if (!box_touches(bounds, box_around(from, to)))
        return false;
    if (box_touches(bounds, (Box){from, from}) && way_out(shape, from, out))
        return true;
    if (shape->kind == SHAPE_RECT)
        return raycast_box(bounds, from, to, out);
    if (shape->kind == SHAPE_CIRCLE)
        return raycast_circle(shape, from, to, out);
    return raycast_outline(shape, from, to, out);
}
