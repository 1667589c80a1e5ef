/* The way out of an overlap. Pushing out of one body at a time gets lost in a block of tiles, so
 * straight ways through are tried as well, and the shortest is taken. */
#include "mover/mover.h"

enum { THROUGH_LIMIT = 256, WEDGED_DEPTHS = 2 };

typedef struct {
    Mover *mover;
    bool through_walls; /* the way may cross what the body does not overlap now */
    double limit;       /* the length of the best way so far */
    bool found;
    Vec end;
} Translation;

static bool is_wall(const Body *body)
{
    return !body->one_way && (body_is_fixed(body) || body_type(body) == TYPE_NONE);
}

/* True if the body's middle is in the open, and would go through a wall that the body is only
 * partly in. */
static bool comes_out_behind(Mover *mover, Vec way)
{
    Shape shape = shape_at(&mover->shape, mover->position);
    Vec middle = shape_center(&shape);
    mover_look(mover, shape_bounds(&shape));
    const BodyList *near = &mover->scratch->near;
    bool behind = false;
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        Impact impact;
        if (!is_wall(other) || !response_blocks(mover_response(mover, other)) ||
            !shape_overlaps(&shape, SHAPE_OF(other)) ||
            !shape_raycast(SHAPE_OF(other), middle, vec_add(middle, way), &impact))
            continue;
        if (impact.t == 0)
            return false;
        behind = true;
    }
    return behind;
}

/* A body with no type may come out on either side of a wall that it is in. */
static bool is_open(Mover *mover, Vec end)
{
    Vec way = vec_sub(end, mover->position);
    return mover_has_way(mover, mover->position, way) &&
           !mover_crosses_line(mover, mover->position, end) &&
           (body_type(mover->body) == TYPE_NONE || !comes_out_behind(mover, way));
}

static void offer(Translation *best, Vec end)
{
    Mover *mover = best->mover;
    Vec way = vec_sub(end, mover->position);
    double length = vec_length(way);
    /* Of ways that are as good as equal, the first stays. */
    double margin = best->found ? mover->tolerance.depth : -mover->tolerance.depth;
    if (length >= best->limit - margin || !vec_within_limit(end) ||
        !(best->through_walls || is_open(mover, end)))
        return;
    best->limit = length;
    best->found = true;
    best->end = end;
}

/* How far along `heading` the boxes have surely parted. */
static double distance_to_clear(Box mine, Box theirs, Vec heading)
{
    double x = heading.x > 0 ? theirs.max.x - mine.min.x : mine.max.x - theirs.min.x;
    double y = heading.y > 0 ? theirs.max.y - mine.min.y : mine.max.y - theirs.min.y;
    return min_of(heading.x == 0 ? INFINITY : x / fabs(heading.x),
                  heading.y == 0 ? INFINITY : y / fabs(heading.y));
}

/* How far along `heading` the shape leaves `obstacle`, found by coming back from beyond it. */
static double distance_to_leave(const Shape *shape, const Shape *obstacle, Vec heading,
                                double limit, double margin)
{
    double clear = distance_to_clear(shape_bounds(shape), shape_bounds(obstacle), heading);
    double far = min_of(clear, limit) + margin;
    Shape beyond = shape_moved(shape, vec_scale(heading, far));
    Impact impact;
    return shape_sweep(&beyond, vec_scale(heading, -far), obstacle, &impact) ? far * (1 - impact.t)
                                                                             : 0;
}

static void go_through(Translation *best, Vec heading)
{
    Mover *mover = best->mover;
    double depth = mover->tolerance.depth, gone = 0;
    for (int steps = 0; steps < THROUGH_LIMIT && gone <= best->limit; steps++) {
        Vec place = vec_add(mover->position, vec_scale(heading, gone));
        Contact contact;
        if (!vec_within_limit(place))
            return;
        Body *other =
            mover_depenetrate(mover, &place) ? NULL : mover_deepest(mover, place, &contact);
        if (!other) {
            offer(best, place);
            return;
        }
        Mover held = mover_of_shape(mover, mover_held_by(mover, place, other, &contact));
        Shape shape = mover_shape(&held, position_on_body(held.body, mover->body, place));
        double out =
            distance_to_leave(&shape, SHAPE_OF(other), heading, best->limit - gone, 4 * depth);
        /* Stop just inside, from where depenetration puts the body flush with the surface. */
        double inside = min_of(2 * mover->tolerance.noise + (gone + out) * 0x1p-48, depth / 2);
        gone += max_of(out - inside, 4 * depth);
    }
}

static void search_ways(Translation *best, const Contact *deepest)
{
    static const Vec axes[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    Mover *mover = best->mover;
    Vec place = mover->position;
    if (mover_push_out(mover, &place, best->limit))
        offer(best, place);
    if (best->found && best->limit <= deepest->depth + mover->tolerance.depth)
        return; /* no way can be shorter */
    for (size_t i = 0; i < sizeof axes / sizeof axes[0]; i++)
        go_through(best, axes[i]);
    if (is_axis(deepest->normal))
        return;
    Vec along = vec_clockwise(deepest->normal);
    go_through(best, deepest->normal);
    go_through(best, along);
    go_through(best, vec_neg(along));
}

/* How far the start of a move may take the body, to leave `other`. */
static double recovery_limit(const Mover *mover, const Body *other, double depth)
{
    Box bounds = compound_bounds(mover->body, shape_position(&mover->shape));
    double size = vec_magnitude(box_size(bounds));
    if (body_type(mover->body) == TYPE_CROWD)
        return is_dynamic(other) ? size + depth : size;
    /* One that is wedged by a dynamic body must not leap out from under it: the solver parts them.
     */
    return is_dynamic(other) || is_dynamic(mover->body) ? min_of(size, WEDGED_DEPTHS * depth)
                                                        : size;
}

/* No step leads a member's middle into the level, so it was put there, and any way out will do. */
static bool is_buried_member(const Mover *mover, const Body *other)
{
    Shape shape = shape_at(&mover->shape, mover->position);
    Vec middle = shape_center(&shape);
    Shape point = shape_circle(middle.x, middle.y, 0);
    return body_type(mover->body) == TYPE_CROWD && body_is_level(other) &&
           shape_touches(&point, SHAPE_OF(other));
}

Vec mover_recover(Mover *mover, Vec delta)
{
    Contact contact;
    if (mover_depenetrate(mover, &mover->position))
        return delta;
    Body *other = mover_deepest(mover, mover->position, &contact);
    Translation best = {.mover = mover};
    if (other) {
        best.through_walls = is_buried_member(mover, other);
        best.limit = best.through_walls ? INFINITY : recovery_limit(mover, other, contact.depth);
        search_ways(&best, &contact);
    }
    mover->stuck = !best.found;
    if (mover->stuck)
        return delta;
    Body *shape = mover_held_by(mover, mover->position, other, &contact);
    Vec out = vec_unit(vec_sub(best.end, mover->position));
    mover_follow(mover, &(SweepSegment){.end = best.end, .crosses = true}, 0);
    mover_record(mover, shape, other, 0, out, mover_response_of(mover, shape, other));
    return vec_sub(delta, vec_scale(out, clamp(vec_dot(delta, out), 0, best.limit)));
}

bool world_separate(World *world, Body *body, double limit, bool *freed)
{
    MoverScratch *scratch = mover_scratch(world);
    if (!scratch)
        return false;
    Mover mover;
    mover_begin(&mover, scratch, body, 0);
    mover.response = RESPONSE_SLIDE;
    Contact contact;
    Translation best = {.mover = &mover, .limit = limit, .end = mover.position};
    best.found = !mover_deepest(&mover, mover.position, &contact);
    if (!best.found)
        search_ways(&best, &contact);
    if (!best.found) {
        best.through_walls = true;
        search_ways(&best, &contact);
    }
    if (mover.failed)
        return false;
    *freed = best.found;
    body->role = ROLE_MOVER;
    body_place(body, best.end);
    return true;
}
