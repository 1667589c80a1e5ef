/* The exact half of the mover: finds what a position overlaps, and nudges it free. */
#include "mover/mover.h"

enum { PUSH_LIMIT = 12 };

static double noise_against(const Mover *mover, Vec position, const Body *other)
{
    return max_of(mover->tolerance.depth, obstacle_noise(SHAPE_OF(other), position));
}

/* A body that is stuck is not held by what it overlapped at the start. If only its skin did, then
 * the body itself must still stay out. */
static bool was_stuck_in(const Mover *mover, Vec position, const Body *other)
{
    const Shape *bare = &mover->shape;
    Shape start = mover_shape(mover, shape_position(bare)), now = shape_at(bare, position);
    return shape_overlaps(&start, SHAPE_OF(other)) &&
           (shape_overlaps(bare, SHAPE_OF(other)) || !shape_overlaps(&now, SHAPE_OF(other)));
}

static bool is_held_by(const Mover *mover, Vec position, const Body *other, Contact *out)
{
    Shape shape = mover_shape(mover, position);
    if (!response_blocks(mover_response(mover, other)) ||
        !shape_overlaps(&shape, SHAPE_OF(other)) ||
        (mover->stuck && was_stuck_in(mover, position, other)))
        return false;
    shape_contact(&shape, SHAPE_OF(other), out);
    if (mover->stuck && out->depth < mover_sinking_depth(mover))
        return false;
    if (!other->one_way && !mover->body->one_way)
        return true;
    double up = vec_dot(out->normal, mover->up) * (other->one_way ? 1 : -1);
    return up > 0x1p-20 && !mover->drops && out->depth <= 2 * noise_against(mover, position, other);
}

static Body *deepest_shape(const Mover *mover, Vec position, const Body *other, Contact *out)
{
    Body *deepest = NULL;
    for (Body *shape = mover->body; shape; shape = shape->next_shape) {
        Mover single = mover_of_shape(mover, shape);
        Contact contact;
        if (is_held_by(&single, position_on_body(shape, mover->body, position), other, &contact) &&
            (!deepest || contact.depth > out->depth)) {
            deepest = shape;
            *out = contact;
        }
    }
    return deepest;
}

Body *mover_held_by(const Mover *mover, Vec position, const Body *other, Contact *out)
{
    if (mover->compound)
        return deepest_shape(mover, position, other, out);
    return is_held_by(mover, position, other, out) ? mover->body : NULL;
}

static inline bool may_overlap(const Mover *mover, Box bounds, const Shape *other)
{
    return mover->shape.kind == SHAPE_RECT && other->kind == SHAPE_RECT
               ? box_overlaps(bounds, rect_bounds(other))
               : box_touches(bounds, shape_bounds(other));
}

static bool is_deeper(const Body *other, const Contact *contact, const Body *deepest,
                      const Contact *most)
{
    return !deepest || contact->depth > most->depth ||
           (contact->depth == most->depth && other->id < deepest->id);
}

static Body *deepest_for_single(Mover *mover, Vec position, Contact *out)
{
    Box bounds = mover_bounds(mover, position);
    mover_look(mover, bounds);
    const BodyList *near = &mover->scratch->near;
    Body *deepest = NULL;
    for (size_t i = 0; i < near->count; i++) {
        Body *other = near->items[i];
        Contact contact;
        if (!may_overlap(mover, bounds, SHAPE_OF(other)) ||
            !is_held_by(mover, position, other, &contact))
            continue;
        if (is_deeper(other, &contact, deepest, out)) {
            deepest = other;
            *out = contact;
        }
    }
    return deepest;
}

/* Each shape searches for itself, as a large body has much within its bounds. */
static __attribute__((noinline)) Body *deepest_for_compound(Mover *mover, Vec position,
                                                            Contact *out)
{
    Body *deepest = NULL;
    for (Body *shape = mover->body; shape; shape = shape->next_shape) {
        if (shape->sensor)
            continue;
        Mover single = mover_of_shape(mover, shape);
        Contact contact;
        Body *other =
            deepest_for_single(&single, position_on_body(shape, mover->body, position), &contact);
        mover_rejoin(mover, &single);
        if (other && is_deeper(other, &contact, deepest, out)) {
            deepest = other;
            *out = contact;
        }
    }
    return deepest;
}

Body *mover_deepest(Mover *mover, Vec position, Contact *out)
{
    return mover->compound ? deepest_for_compound(mover, position, out)
                           : deepest_for_single(mover, position, out);
}

bool mover_is_free(Mover *mover)
{
    Mover bare = *mover;
    bare.tolerance.skin = 0;
    bare.stuck = false;
    Contact contact;
    bool free = !mover_deepest(&bare, bare.position, &contact);
    mover_rejoin(mover, &bare);
    return free;
}

/* From the body's x or y to the side of it that looks against `sign`. */
static double reach_of(const Shape *shape, bool across, double sign)
{
    if (shape->kind == SHAPE_RECT)
        return sign > 0 ? 0 : (across ? shape->w : shape->h);
    if (shape->kind == SHAPE_CIRCLE)
        return -sign * shape->radius;
    Box bounds = shape_bounds(shape);
    Vec side = sign > 0 ? bounds.min : bounds.max;
    return across ? side.x - shape->x : side.y - shape->y;
}

/* Puts the body just against a level or upright side, which adding the depth may overshoot: in a
 * gap of just its width there is no other place. */
static bool make_flush(const Mover *mover, const Body *other, const Contact *contact, Vec *position)
{
    bool across = contact->normal.y == 0;
    double sign = across ? contact->normal.x : contact->normal.y;
    Box bounds = body_bounds(other);
    Vec side = sign > 0 ? bounds.max : bounds.min;
    Shape shape = shape_at(&mover->shape, *position);
    double *place = across ? &shape.x : &shape.y;
    double flush = (across ? side.x : side.y) - reach_of(&shape, across, sign);
    if (fabs(flush - *place) > contact->depth + mover->tolerance.depth)
        return false;
    *place = flush;
    if (shape_overlaps(&shape, SHAPE_OF(other)))
        *place = nextafter(flush, sign * INFINITY);
    if (shape_overlaps(&shape, SHAPE_OF(other)))
        return false;
    *position = shape_position(&shape);
    return true;
}

/* In a wedge, leaving one wall by its normal leads into the other. Go along the other instead. */
static Vec push_along(Vec wall, const Contact *contact, double extra)
{
    Vec along = tangent_toward(wall, contact->normal);
    Vec push = vec_scale(along, (contact->depth + 2 * extra) / vec_dot(along, contact->normal));
    return is_axis(wall) ? push : vec_add(push, vec_scale(wall, extra));
}

bool mover_crosses_line(Mover *mover, Vec from, Vec to)
{
    if (mover->tolerance.thickness > 32 * mover->tolerance.depth)
        return false;
    Shape before = shape_at(&mover->shape, from), after = shape_at(&mover->shape, to);
    Vec start = shape_center(&before), end = shape_center(&after);
    mover_look(mover, box_around(start, end));
    const BodyList *near = &mover->scratch->near;
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        Impact impact;
        if (response_blocks(mover_response(mover, other)) && !other->one_way &&
            shape_raycast(SHAPE_OF(other), start, end, &impact) && impact.t > 0)
            return true;
    }
    return false;
}

static bool push_out(Mover *mover, Vec *position, double limit, bool within_tolerance)
{
    Vec place = *position, wall = {0, 0};
    for (int pushes = 0; pushes < PUSH_LIMIT; pushes++) {
        Contact contact;
        Body *other = mover_deepest(mover, place, &contact);
        if (!other) {
            if (pushes > 0 && mover_crosses_line(mover, *position, place))
                return false;
            *position = place;
            return true;
        }
        double noise = max_of(mover->tolerance.noise, obstacle_noise(SHAPE_OF(other), place));
        double tolerance = noise_against(mover, place, other);
        if (within_tolerance && contact.depth > 4 * tolerance)
            return false;
        double extra = noise * (1 << pushes) / 16;
        if (vec_dot(wall, contact.normal) < 0 && fabs(vec_cross(wall, contact.normal)) > 0x1p-20)
            place = vec_add(place, push_along(wall, &contact, extra));
        else if (!is_axis(contact.normal) || mover->tolerance.skin > 0 || mover->compound ||
                 !make_flush(mover, other, &contact, &place))
            place = vec_add(place, vec_scale(contact.normal, contact.depth + (pushes ? extra : 0)));
        wall = contact.normal;
        if (vec_distance(place, *position) > max_of(limit, 4 * tolerance) ||
            !vec_within_limit(place))
            return false;
    }
    return false;
}

bool mover_push_out(Mover *mover, Vec *position, double limit)
{
    return push_out(mover, position, limit, false);
}

bool mover_depenetrate(Mover *mover, Vec *position)
{
    Contact contact;
    if (!mover_deepest(mover, *position, &contact))
        return true;
    /* A sharp wedge takes many tolerances, but never enough to carry the body through a wall. */
    double limit = min_of(mover->tolerance.thickness / 4, 1024 * mover->tolerance.depth);
    return push_out(mover, position, limit, true);
}
