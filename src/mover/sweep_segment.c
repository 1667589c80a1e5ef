/* One straight part of a move: what it hits first, and the free position where it ends. */
#include "mover/mover.h"
#include "mover/one_way.h"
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
    bool has_near;   /* `near` has all that is on the way */
    bool needs_near; /* to judge a hit */
    Body *other;
    CastOutput cast;
} Search;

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
        (mover->tolerance.skin == 0 || shape_overlaps(&mover->shape, obstacle)))
        return cast_from_inside(shape, delta, obstacle, out);
    Contact contact;
    if (one_way && !mover->drops && one_way_bears_sunk(mover, shape, other, obstacle, &contact) &&
        contact.depth > mover->tolerance.depth)
        return cast_from_inside(shape, delta, obstacle, out);
    return shape_cast(shape, delta, obstacle, &mover->tolerance, out) &&
           (!one_way || one_way_holds(mover, shape, delta, other, obstacle, out));
}

static inline void consider(Search *search, Body *other)
{
    if (!box_touches(search->path, body_bounds(other)))
        return;
    int response = mover_response(search->mover, other);
    if (!response_blocks(response)) {
        search->crosses |= response != FILTER_IGNORE;
        search->needs_near |= response == FILTER_UNKNOWN && search->mover->lists_unknown;
        return;
    }
    CastOutput cast;
    if (vec_is_zero(search->delta) ||
        (search->leaving && shape_overlaps(&search->shape, SHAPE_OF(other))) ||
        !mover_cast(search->mover, &search->shape, search->delta, other, SHAPE_OF(other), &cast))
        return;
    if (search->other && (cast.order > search->cast.order ||
                          (cast.order == search->cast.order && other->id > search->other->id)))
        return;
    if (search->mover->stuck && only_grazes(&search->shape, search->delta, SHAPE_OF(other),
                                            mover_sinking_depth(search->mover)))
        return;
    if (other->one_way && one_way_may_be_seam(&search->shape, &cast)) {
        search->needs_near = true;
        if (search->has_near &&
            one_way_is_entered(search->mover, &search->shape, search->delta, other, &cast))
            return;
    }
    search->other = other;
    search->cast = cast;
}

static double visit(void *context, Body *other)
{
    Search *search = context;
    const Body *body = search->mover->body;
    if (body_owner(other) != body_owner(body) && mask_has(other->mask, body->layer))
        consider(search, other);
    return search->other ? clamp(search->cast.order, 0, 1) : 1;
}

static void search_way(Search *search, Mover *mover, Vec from, Vec delta, bool leaving)
{
    search->mover = mover;
    search->shape = mover_shape(mover, from);
    search->delta = delta;
    search->leaving = leaving;
    search->crosses = search->needs_near = false;
    search->other = NULL;
    Box bounds = shape_bounds(&search->shape);
    search->path = box_on_way(bounds, delta);

    if (is_short_move(bounds, vec_magnitude(delta)))
        mover_look(mover, search->path);
    search->has_near = box_within(search->path, mover->covered);
    if (!search->has_near) {
        bounds = box_grow(bounds, mover->tolerance.depth);
        mover->failed |=
            !world_cast_box(mover->world, bounds, delta,
                            mover_among(mover->body, mover->body->mask), visit, search);
        if (!search->needs_near)
            return;
        mover_look_along(mover, bounds, delta);
        search->has_near = true;
        search->other = NULL;
    }
    for (size_t i = 0; i < mover->scratch->near.count; i++)
        consider(search, mover->scratch->near.items[i]);
}

bool mover_has_way(Mover *mover, Vec from, Vec delta)
{
    for (Body *shape = mover->body; shape; shape = mover_next_shape(mover, shape)) {
        Mover single = mover_of_shape(mover, shape);
        Search search;
        search_way(&search, &single, position_on_body(shape, mover->body, from), delta, true);
        mover_rejoin(mover, &single);
        if (search.other)
            return false;
    }
    return true;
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
    Face next;
    bool hidden = face_from_probe(search, &probe, &next);
    Vec toward = vec_neg(search->cast.face.normal);
    for (int turns = 0; is_buried(search, from, &face, toward, &probe); turns++) {
        bool leads_on = face_from_probe(search, &probe, &next);
        /* A wall that the move only brushes does not hide the floor beside it. */
        if (!leads_on && hidden && turns == 0)
            break;
        if (!leads_on || turns == 3)
            return;
        face = next;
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
        if (!other || !shape_sweep(&shape, delta, SHAPE_OF(other), &impact) ||
            impact.t >= segment->t)
            break;
        *segment = (SweepSegment){vec_add(from, vec_scale(delta, impact.t)),
                                  impact.t,
                                  other,
                                  mover->body,
                                  impact.normal,
                                  segment->crosses};
        if (mover_depenetrate(mover, &segment->end))
            return;
    }
    segment->end = from;
    segment->t = 0;
}

/* A skin that served where the shape set out may be too thin for the obstacle that it has come to,
 * and would catch on its seams. True if it has been thickened, with `from` moved to suit. */
static bool thicken_skin(const Search *search, Vec *from)
{
    Mover *mover = search->mover;
    Tolerance old = mover->tolerance;
    Tolerance needed =
        tolerance_against(&mover->shape, SHAPE_OF(search->other), search->cast.noise);
    if (needed.skin <= old.skin || mover->stuck)
        return false;
    mover->tolerance = needed;
    if (mover_depenetrate(mover, from))
        return true;
    mover->tolerance = old;
    return false;
}

static SweepSegment plan_single(Mover *mover, Vec from, Vec delta)
{
    Search search;
    do
        search_way(&search, mover, from, delta, false);
    while (search.other && mover->tolerance.skin > 0 && thicken_skin(&search, &from));
    SweepSegment segment = {
        .end = vec_add(from, delta), .t = 1, .shape = mover->body, .crosses = search.crosses};
    if (search.other) {
        if (search.cast.cornered)
            choose_face(&search, from);
        end_at_hit(&search, from, &segment);
    }
    if (!vec_within_limit(segment.end))
        return (SweepSegment){.end = from, .t = 1, .crosses = search.crosses};
    if (!vec_equal(segment.end, from) && !mover_depenetrate(mover, &segment.end))
        end_before_overlap(mover, from, delta, &segment);
    return segment;
}

/* The body goes as far as the first of its shapes to be stopped. */
static SweepSegment plan_compound(Mover *mover, Vec from, Vec delta)
{
    SweepSegment first = {.end = vec_add(from, delta), .t = 1};
    for (Body *shape = mover->body; shape; shape = shape->next_shape) {
        if (shape->sensor)
            continue;
        Mover single = mover_of_shape(mover, shape);
        Vec start = position_on_body(shape, mover->body, from);
        SweepSegment segment = plan_single(&single, start, delta);
        mover_rejoin(mover, &single);
        if (segment.t > first.t || (segment.t == first.t && (first.other || !segment.other)))
            continue;
        first = segment;
        if (shape != mover->body)
            first.end = vec_add(from, vec_sub(segment.end, start));
    }
    first.crosses = true;
    if (!vec_within_limit(first.end))
        return (SweepSegment){.end = from, .t = 1, .crosses = true};
    if (!vec_equal(first.end, from) && !mover_depenetrate(mover, &first.end)) {
        first.end = from;
        first.t = 0;
    }
    return first;
}

SweepSegment mover_plan(Mover *mover, Vec from, Vec delta)
{
    return mover->compound ? plan_compound(mover, from, delta) : plan_single(mover, from, delta);
}
