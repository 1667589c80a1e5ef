#include "geom/collide.h"
#include "geom/distance.h"
#include "geom/minimum_translation.h"
#include "geom/relation.h"

#include <float.h>

static void keep_shallower(Contact *best, double depth, Vec normal)
{
    if (depth < best->depth) {
        best->depth = depth;
        best->normal = normal;
    }
}

static Contact mirrored(Contact contact)
{
    contact.normal = vec_neg(contact.normal);
    return contact;
}

static void try_face(const Core *own, Edge edge, const Core *other, Contact *best)
{
    Vec normal = edge_normal(edge.from, edge.to);
    double depth = core_support(other, edge.from, vec_neg(normal));
    if (depth >= best->depth)
        return;
    /* Rounding can tilt a very short edge until its line cuts through its own shape. */
    if (vec_length(arrow_vec(edge_arrow(edge))) < box_magnitude(own->bounds) * 0x1p-20)
        depth += core_support(own, edge.from, normal);
    keep_shallower(best, depth, normal);
}

/* Rotating calipers: no more than the depth of `other` behind the edge, from a vertex that follows
 * the edges round. */
static double caliper_depth(Edge edge, const Core *other, int *vertex)
{
    Vec inward = vec_neg(edge_normal(edge.from, edge.to));
    double depth = vec_dot(vec_sub(core_vertex(other, *vertex), edge.from), inward);
    for (;;) {
        int next = core_next(other, *vertex);
        double deeper = vec_dot(vec_sub(core_vertex(other, next), edge.from), inward);
        if (deeper <= depth)
            return depth;
        depth = deeper;
        *vertex = next;
    }
}

static int deepest_vertex(Edge edge, const Core *other)
{
    Vec normal = edge_normal(edge.from, edge.to);
    int deepest = 0;
    for (int i = 1; i < other->count; i++)
        if (vec_dot(vec_sub(core_vertex(other, i), core_vertex(other, deepest)), normal) < 0)
            deepest = i;
    return deepest;
}

/* The calipers name the likeliest face, and then rule out all that are deeper. */
static void try_many_faces(const Core *own, const Core *other, Contact *best)
{
    int start = deepest_vertex(core_edge(own, 0), other), vertex = start, likeliest = 0;
    double least = INFINITY;
    for (int i = 0; i < own->count; i++) {
        Edge edge = core_edge(own, i);
        double depth =
            vec_equal(edge.from, edge.to) ? INFINITY : caliper_depth(edge, other, &vertex);
        if (depth < least) {
            least = depth;
            likeliest = i;
        }
    }
    Contact bound = *best;
    try_face(own, core_edge(own, likeliest), other, &bound);
    vertex = start;
    for (int i = 0; i < own->count; i++) {
        Edge edge = core_edge(own, i);
        if (!vec_equal(edge.from, edge.to) && caliper_depth(edge, other, &vertex) <= bound.depth)
            try_face(own, edge, other, best);
    }
}

/* Tries moving `other` out through each face of `own`. */
static void try_faces(const Core *own, const Core *other, Contact *best)
{
    if (own->count > MANY_VERTICES && other->count > MANY_VERTICES) {
        try_many_faces(own, other, best);
        return;
    }
    for (int i = 0; i < own->count; i++) {
        Edge edge = core_edge(own, i);
        if (!vec_equal(edge.from, edge.to))
            try_face(own, edge, other, best);
    }
}

/* For convex cores that meet, the shortest way out is through a face. */
static Contact through_nearest_face(const Core *a, const Core *b)
{
    Contact contact = {.normal = {0, 1}, .depth = b->count > 1 ? INFINITY : 0};
    try_faces(a, b, &contact);
    contact = mirrored(contact);
    try_faces(b, a, &contact);
    contact.depth += a->radius + b->radius;
    return contact;
}

/* The way out is right only if both are convex. */
static Contact contact_in_order(const Core *a, const Core *b)
{
    if (a->radius + b->radius > 0 && cores_relation(a, b, (Reach){0, 0}) == APART) {
        ClosestPoints closest = cores_closest_points(a, b);
        return (Contact){closest.normal, closest_shared_point(&closest, cores_reach(a, b)),
                         -closest.gap};
    }
    Contact contact = a->convex && b->convex ? through_nearest_face(a, b) : (Contact){0};
    contact.point = cores_shared_point(a, b);
    return contact;
}

static Contact circles_contact(const Shape *a, const Shape *b)
{
    Vec on_a = shape_position(a), on_b = shape_position(b);
    Reach reach = {a->radius, b->radius};
    ClosestPoints closest = {point_gap(on_a, on_b, reach), on_a, on_b,
                             vec_unit(vec_sub(on_a, on_b))};
    if (vec_equal(on_a, on_b) && a->radius > b->radius)
        closest.normal = vec_neg(closest.normal);
    return (Contact){closest.normal, closest_shared_point(&closest, reach), -closest.gap};
}

/* Between two ways along one axis that are as short, the smaller box goes up or left. */
static void try_axis(Contact *best, Vec back, double back_depth, double forth_depth, bool smaller)
{
    if (back_depth < forth_depth || (back_depth == forth_depth && smaller))
        keep_shallower(best, back_depth, back);
    else
        keep_shallower(best, forth_depth, vec_neg(back));
}

static Contact boxes_contact(Box a, Box b)
{
    Vec low = box_nearest(b, a.min), high = box_nearest(b, a.max);
    Contact contact = {.point = vec_midpoint(low, high), .depth = INFINITY};
    bool smaller = vec_equal(a.min, b.min) ? !vec_before(b.max, a.max) : vec_before(b.min, a.min);
    try_axis(&contact, (Vec){0, -1}, a.max.y - b.min.y, b.max.y - a.min.y, smaller);
    try_axis(&contact, (Vec){-1, 0}, a.max.x - b.min.x, b.max.x - a.min.x, smaller);
    return contact;
}

static Contact circle_box_contact(const Shape *circle, Box box)
{
    Vec center = shape_position(circle), nearest = box_nearest(box, center);
    if (!vec_equal(center, nearest))
        return (Contact){vec_unit(vec_sub(center, nearest)), nearest,
                         -point_gap(center, nearest, (Reach){circle->radius, 0})};
    Contact contact = boxes_contact((Box){center, center}, box);
    contact.depth += circle->radius;
    return contact;
}

static Contact simple_contact(const Shape *a, const Shape *b)
{
    if (a->kind == SHAPE_CIRCLE)
        return b->kind == SHAPE_CIRCLE ? circles_contact(a, b)
                                       : circle_box_contact(a, rect_bounds(b));
    return b->kind == SHAPE_CIRCLE ? mirrored(circle_box_contact(b, rect_bounds(a)))
                                   : boxes_contact(rect_bounds(a), rect_bounds(b));
}

static Contact general_contact(const Shape *a, const Shape *b, Relation relation)
{
    Core a_core, b_core;
    core_of(a, &a_core);
    core_of(b, &b_core);
    Contact contact = core_comes_first(&a_core, &b_core)
                          ? contact_in_order(&a_core, &b_core)
                          : mirrored(contact_in_order(&b_core, &a_core));
    if (!a_core.convex || !b_core.convex) {
        Translation translation = concave_minimum_translation(a, b, relation == OVERLAPPING);
        contact.normal = translation.normal;
        contact.depth = translation.depth;
    }
    return contact;
}

/* The move is rounded when it is made, and may stop an ulp short. */
static double depth_that_frees(const Shape *a, const Shape *b, Vec normal, double depth)
{
    depth = max_of(depth, DBL_TRUE_MIN);
    double step = max_of((box_magnitude(shape_bounds(a)) + depth) * 0x1p-54, DBL_TRUE_MIN);
    for (;;) {
        Shape moved = shape_moved(a, vec_scale(normal, depth));
        if (!shape_overlaps(&moved, b))
            return depth;
        depth += step;
        step *= 2;
    }
}

bool shape_contact(const Shape *a, const Shape *b, Contact *out)
{
    Relation relation = shapes_relation(a, b);
    if (relation == APART)
        return false;
    bool simple = !shape_has_outline(a) && !shape_has_outline(b);
    *out = simple ? simple_contact(a, b) : general_contact(a, b, relation);
    out->depth = relation == TOUCHING ? 0 : depth_that_frees(a, b, out->normal, out->depth);
    return true;
}
