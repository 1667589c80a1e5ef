#include "mover/one_way.h"

#include "geom/shape_core.h"

/* `normal` points from the platform to its rider, and `motion` is the rider's. A corner holds only
 * what comes down on it, so that it never acts as a wall. */
static bool lands_on(Vec up, Vec normal, Vec motion, bool on_side, bool resting)
{
    double upward = vec_dot(normal, up), fall = -vec_dot(motion, up);
    if (upward <= 0x1p-20)
        return false;
    if (on_side || fall >= fabs(vec_cross(motion, up)))
        return true;
    return upward >= 0.7 && (fall > 0 || resting);
}

static bool face_holds(const Mover *mover, Vec delta, const Body *other, const Face *face,
                       double depth)
{
    bool resting = face->gap <= depth;
    if (!other->one_way)
        return lands_on(mover->up, vec_neg(face->normal), vec_neg(delta), !face->obstacle_side,
                        resting);
    /* To a character, a corner that is gentle enough is a bump in the ground. */
    return !mover->drops &&
           (lands_on(mover->up, face->normal, delta, face->obstacle_side, resting) ||
            (mover->ground_upward > 0 && vec_dot(face->normal, mover->up) >= mover->ground_upward));
}

/* A thin shape that only touches is in by its whole skin, so for that it matters on which side. */
static bool is_sunk(const Shape *shape, const Shape *obstacle, Vec up, double depth)
{
    Contact contact;
    return shape_contact(shape, obstacle, &contact) &&
           contact.depth > (vec_dot(contact.normal, up) > 0x1p-20 ? 2 : 1.5) * depth;
}

bool one_way_holds(const Mover *mover, const Shape *shape, Vec delta, const Body *other,
                   const Shape *obstacle, CastOutput *cast)
{
    double depth = max_of(mover->tolerance.depth, cast->noise);
    if (!face_holds(mover, delta, other, &cast->face, depth)) {
        /* A tip that lands just on a seam meets the hidden side as soon as the top. */
        if (!cast->cornered || !face_holds(mover, delta, other, &cast->other_face, depth))
            return false;
        cast->face = cast->other_face;
        cast->cornered = false;
    }
    return !is_sunk(shape, obstacle, other->one_way ? mover->up : vec_neg(mover->up), depth);
}

bool one_way_bears_sunk(const Mover *mover, const Shape *shape, const Body *other,
                        const Shape *obstacle, Contact *out)
{
    double depth = other->one_way ? one_way_depth(mover->body, other) : 0;
    return depth > 0 && shape_contact(shape, obstacle, out) && out->depth <= depth &&
           vec_dot(out->normal, mover->up) > 0.5;
}

Vec one_way_recover(Mover *mover, Vec delta)
{
    double fall = -vec_dot(delta, mover->up), rise = 0, clear = 0;
    if (fall < 0 || mover->world->dynamic_count == 0)
        return delta;
    Shape shape = mover_shape(mover, mover->position);
    mover_look(mover, shape_bounds(&shape));
    const BodyList *near = &mover->scratch->near;
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        if (!other->one_way || !is_dynamic(other) || !response_blocks(mover_response(mover, other)))
            continue;
        Shape probe =
            shape_moved(&shape, vec_scale(mover->up, -MOVER_FEEL * mover->tolerance.depth));
        Contact contact;
        if (!one_way_bears_sunk(mover, mover->drops ? &probe : &shape, other, SHAPE_OF(other),
                                &contact))
            continue;
        double upward = vec_dot(contact.normal, mover->up);
        rise = max_of(rise, contact.depth / upward);
        clear = max_of(clear, 2 * one_way_depth(mover->body, other) / upward);
    }
    if (mover->drops)
        return fall > 0 ? vec_sub(delta, vec_scale(mover->up, max_of(clear - fall, 0))) : delta;
    if (rise > 0)
        mover->position = mover_plan(mover, mover->position, vec_scale(mover->up, rise)).end;
    return delta;
}

static bool is_concave(const Shape *shape)
{
    Core core;
    core_of(shape, &core);
    return !core.convex;
}

bool one_way_may_be_seam(const Shape *shape, const CastOutput *cast)
{
    return !cast->face.obstacle_side || is_concave(shape);
}

static bool is_piece(const Mover *mover, const Body *body)
{
    return body->one_way && response_blocks(mover_response(mover, body));
}

bool one_way_is_entered_at(const Mover *mover, const Shape *shape, const Body *piece, Vec corner)
{
    const BodyList *near = &mover->scratch->near;
    double depth = max_of(mover->tolerance.depth, obstacle_noise(SHAPE_OF(piece), corner));
    Shape speck = shape_circle(corner.x, corner.y, 4 * depth);
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        if (other != piece && box_touches(shape_bounds(&speck), body_bounds(other)) &&
            is_piece(mover, other) && shape_touches(&speck, SHAPE_OF(other)) &&
            is_sunk(shape, SHAPE_OF(other), mover->up, depth))
            return true;
    }
    return false;
}

/* The part of a line that some pieces lie against, measured along it from `origin`. */
typedef struct {
    Vec origin, normal;
    double from, to;
} Extent;

static Extent extent_of(const Shape *shape, Vec origin, Vec normal)
{
    Vec along = vec_clockwise(normal);
    return (Extent){origin, normal, -shape_support(shape, origin, vec_neg(along)),
                    shape_support(shape, origin, along)};
}

/* Follows the pieces whose tops go on in the line of `row`. */
static bool is_entered_along(const Mover *mover, const Shape *shape, Extent row, double depth)
{
    const BodyList *near = &mover->scratch->near;
    Box bounds = shape_bounds(shape);
    for (bool grown = true; grown;) {
        grown = false;
        for (size_t i = 0; i < near->count; i++) {
            const Body *other = near->items[i];
            if (!box_touches(bounds, body_bounds(other)) || !is_piece(mover, other) ||
                fabs(shape_support(SHAPE_OF(other), row.origin, row.normal)) > 4 * depth)
                continue;
            Extent next = extent_of(SHAPE_OF(other), row.origin, row.normal);
            if (next.from > row.to + 4 * depth || next.to < row.from - 4 * depth)
                continue;
            if (is_sunk(shape, SHAPE_OF(other), mover->up, depth))
                return true;
            grown |= next.from < row.from || next.to > row.to;
            row.from = min_of(row.from, next.from);
            row.to = max_of(row.to, next.to);
        }
    }
    return false;
}

/* The normal of the side that leads from a corner of the piece, and faces most nearly up. */
static Vec top_normal(const Shape *piece, Vec corner, Vec up, double depth)
{
    Core core;
    core_of(piece, &core);
    Vec best = vec_neg(up);
    Edge edge;
    Box area = box_grow((Box){corner, corner}, core.radius + 4 * depth);
    for (EdgeWalk walk = core_edges(&core, area); edge_walk_next(&walk, &edge);) {
        Vec normal = edge_normal(edge.from, edge.to);
        if (vec_dot(normal, up) > vec_dot(best, up))
            best = normal;
    }
    return best;
}

bool one_way_is_entered(const Mover *mover, const Shape *shape, Vec delta, const Body *piece,
                        const CastOutput *cast)
{
    Shape there = shape_moved(shape, vec_scale(delta, shape_cast_time(cast)));
    Vec point = shape_distance(&there, SHAPE_OF(piece)).on_b;
    if (!cast->face.obstacle_side && one_way_is_entered_at(mover, &there, piece, point))
        return true;
    /* One foot of a concave shape may be in a piece that is far from the one under the other. */
    double depth = max_of(mover->tolerance.depth, cast->noise);
    Vec normal = cast->face.obstacle_side ? cast->face.normal
                                          : top_normal(SHAPE_OF(piece), point, mover->up, depth);
    return is_concave(shape) && shape_support(&there, point, vec_neg(normal)) > 4 * depth &&
           is_entered_along(mover, &there, extent_of(SHAPE_OF(piece), point, normal), depth);
}
