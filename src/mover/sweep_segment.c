/* One straight part of a move: what it hits first, and the free position where it ends. */
#include "mover/mover.h"
#include "world/search.h"

/* In tolerances: long enough to sink in beside a sharp tip, and far too short to see. */
#define PROBE_LENGTH 1024

typedef struct {
    Mover *mover;
    Shape shape;
    Vec delta;
    Box path;
    bool leaving; /* what the shape overlaps does not count */
    bool crosses;
    Body *other;
    CastOutput cast;
} Search;

/* `up` is the part of the normal that points from the platform's top to its rider, and `fall` is
 * the rider's motion. A corner holds only what comes down on it, so that it never acts as a wall.
 */
static bool lands_on(const CastOutput *cast, double up, Vec fall, bool on_side, double depth)
{
    if (up <= 0x1p-20)
        return false;
    if (on_side || fall.y >= fabs(fall.x))
        return true;
    return up >= 0.7 && (fall.y > 0 || cast->face.gap <= depth);
}

static bool one_way_holds(const Mover *mover, const Shape *shape, Vec delta, const Body *other,
                          const Shape *obstacle, const CastOutput *cast)
{
    const Face *face = &cast->face;
    double depth = max_of(mover->tolerance.depth, cast->noise);
    bool holds =
        other->one_way
            ? !mover->drops && lands_on(cast, -face->normal.y, delta, face->obstacle_side, depth)
            : lands_on(cast, face->normal.y, vec_neg(delta), !face->obstacle_side, depth);
    /* To a character, a corner that is gentle enough is a bump in the ground. */
    holds |= other->one_way && !mover->drops && mover->ground_upward > 0 &&
             -face->normal.y >= mover->ground_upward;
    Contact contact;
    return holds && !(shape_contact(shape, obstacle, &contact) && contact.depth > 2 * depth);
}

/* A body that is stuck may move along or out of what holds it, but no deeper. */
static bool cast_from_inside(const Shape *shape, Vec delta, const Shape *obstacle, CastOutput *out)
{
    Contact contact;
    if (!shape_contact(shape, obstacle, &contact))
        return false;
    double rate = -vec_dot(delta, contact.normal);
    *out = (CastOutput){.order = -contact.depth,
                        .face = {.normal = contact.normal, .gap = -contact.depth, .rate = rate}};
    return rate > vec_length(delta) * 0x1p-30;
}

bool mover_cast(const Mover *mover, const Shape *shape, Vec delta, const Body *other,
                const Shape *obstacle, CastOutput *out)
{
    bool one_way = other->one_way || mover->body->one_way;
    if (mover->stuck && !one_way && shape_overlaps(shape, obstacle) &&
        (mover->tolerance.skin == 0 || shape_overlaps(&mover->body->shape, obstacle)))
        return cast_from_inside(shape, delta, obstacle, out);
    return shape_cast(shape, delta, obstacle, &mover->tolerance, out) &&
           (!one_way || one_way_holds(mover, shape, delta, other, obstacle, out));
}

static inline void consider(Search *search, Body *other)
{
    if (!box_touches(search->path, shape_bounds(&other->shape)))
        return;
    int response = mover_response(search->mover, other);
    if (!response_blocks(response)) {
        search->crosses |= response != FILTER_IGNORE;
        return;
    }
    CastOutput cast;
    if (vec_is_zero(search->delta) ||
        (search->leaving && shape_overlaps(&search->shape, &other->shape)) ||
        !mover_cast(search->mover, &search->shape, search->delta, other, &other->shape, &cast))
        return;
    if (!search->other || cast.order < search->cast.order ||
        (cast.order == search->cast.order && other->id < search->other->id)) {
        search->other = other;
        search->cast = cast;
    }
}

static double visit(void *context, Body *other)
{
    Search *search = context;
    const Body *body = search->mover->body;
    if (other != body && mask_has(other->mask, body->layer))
        consider(search, other);
    return search->other ? clamp(search->cast.order, 0, 1) : 1;
}

static void search_way(Search *search, Mover *mover, Vec from, Vec delta, bool leaving)
{
    search->mover = mover;
    search->shape = mover_shape(mover, from);
    search->delta = delta;
    search->leaving = leaving;
    search->crosses = false;
    search->other = NULL;
    Box bounds = shape_bounds(&search->shape);
    search->path = box_on_way(bounds, delta);
    World *world = mover->world;
    if (is_short_move(bounds, vec_magnitude(delta)))
        mover_look(mover, search->path);
    if (box_within(search->path, mover->covered)) {
        for (size_t i = 0; i < world->movement.near.count; i++)
            consider(search, world->movement.near.items[i]);
    } else {
        bounds = box_grow(bounds, mover->tolerance.depth);
        mover->failed |= !world_cast(world, bounds, delta, mover->body->mask, visit, search);
    }
}

bool mover_has_way(Mover *mover, Vec from, Vec delta)
{
    Search search;
    search_way(&search, mover, from, delta, true);
    return !search.other;
}

/* Feels a short way along a face from where the move meets it. `probe` finds something if the face
 * runs straight into another body, as the side of a tile in a floor does. */
static bool is_buried(const Search *search, Vec from, const Face *face, Vec toward, Search *probe)
{
    Mover *mover = search->mover;
    Vec corner = vec_add(from, vec_scale(search->delta, clamp(face->gap / face->rate, 0, 1)));
    Vec along = tangent_toward(face->normal, toward);
    search_way(probe, mover, corner, vec_scale(along, PROBE_LENGTH * mover->tolerance.depth),
               false);
    return probe->other;
}

/* The face that a probe has hit, as the move itself would meet it. False if it would not. */
static bool face_from_probe(const Search *search, const Search *probe, Face *out)
{
    const CastOutput *cast = &probe->cast;
    *out = cast->cornered && !cast->face.obstacle_side ? cast->other_face : cast->face;
    if (out->gap > 2 * search->mover->tolerance.depth)
        return false;
    Vec from = shape_position(&search->shape), corner = shape_position(&probe->shape);
    out->mine = vec_add(vec_sub(out->mine, corner), from);
    out->gap += vec_dot(vec_sub(from, corner), out->normal);
    out->rate = -vec_dot(search->delta, out->normal);
    return out->rate > search->mover->tolerance.depth;
}

/* A corner that lands just on a seam meets the hidden sides of the tiles there as well as their
 * tops. Goes round from face to face until one lies open. */
static void choose_face(Search *search, Vec from)
{
    Search probe;
    Body *other = search->other;
    Face face = search->cast.other_face;
    if (!is_buried(search, from, &search->cast.face, vec_neg(face.normal), &probe))
        return;
    Vec toward = vec_neg(search->cast.face.normal);
    for (int turns = 0; is_buried(search, from, &face, toward, &probe); turns++) {
        if (turns == 3 || !face_from_probe(search, &probe, &face))
            return;
        toward = probe.delta;
        other = probe.other;
    }
    search->other = other;
    search->cast.face = face;
}

static void end_at_hit(const Search *search, Vec from, SweepSegment *segment)
{
    const CastOutput *cast = &search->cast;
    segment->other = search->other;
    segment->normal = cast->face.normal;
    segment->t = shape_cast_time(cast);
    segment->end = vec_add(from, vec_scale(search->delta, segment->t));
    if (segment->t > 0 && is_axis(segment->normal) && search->mover->tolerance.skin == 0)
        *(segment->normal.y == 0 ? &segment->end.x : &segment->end.y) =
            shape_cast_flush(cast, &search->shape);
}

/* The end has no free place near it, as in a gap that is too narrow by less than the tolerance.
 * Then whatever it overlaps there is an obstacle after all, from where the exact sweep meets it. */
static void end_before_overlap(Mover *mover, Vec from, Vec delta, SweepSegment *segment)
{
    Shape shape = mover_shape(mover, from);
    for (int tries = 0; tries < 4; tries++) {
        Contact contact;
        Impact impact;
        Body *other = mover_deepest(mover, segment->end, &contact);
        if (!other || !shape_sweep(&shape, delta, &other->shape, &impact) || impact.t >= segment->t)
            break;
        *segment = (SweepSegment){vec_add(from, vec_scale(delta, impact.t)), impact.t, other,
                                  impact.normal, segment->crosses};
        if (mover_depenetrate(mover, &segment->end))
            return;
    }
    segment->end = from;
    segment->t = 0;
}

SweepSegment mover_plan(Mover *mover, Vec from, Vec delta)
{
    Search search;
    search_way(&search, mover, from, delta, false);
    SweepSegment segment = {.end = vec_add(from, delta), .t = 1, .crosses = search.crosses};
    if (search.other) {
        if (search.cast.cornered)
            choose_face(&search, from);
        end_at_hit(&search, from, &segment);
    }
    if (!position_allowed(segment.end))
        return (SweepSegment){.end = from, .t = 1, .crosses = search.crosses};
    if (!vec_equal(segment.end, from) && !mover_depenetrate(mover, &segment.end))
        end_before_overlap(mover, from, delta, &segment);
    return segment;
}
