#include "mover/character_corner.h"

/* The most bodies that one corner may be made of. */
enum { PIECE_LIMIT = 8 };

/* How far the shape must go on for the part of it that reaches furthest along `flank` to come level
 * with `point`. For a box that is nothing, and for a ball up to its radius. */
static double distance_to_flank(const Shape *shape, Vec point, Vec ahead, Vec flank, double depth)
{
    Core core;
    core_of(shape, &core);
    double widest = core_support(&core, point, flank), foremost = -INFINITY;
    for (int i = 0; i < core.count; i++) {
        Vec vertex = vec_sub(core_vertex(&core, i), point);
        if (vec_dot(vertex, flank) >= widest - depth)
            foremost = max_of(foremost, vec_dot(vertex, ahead));
    }
    return max_of(-foremost, 0);
}

/* The way along `aside` that takes the character round the corner. False if there is none. */
static bool plan_slip(Character *character, SweepSegment blocked, Vec ahead, Vec aside,
                      SweepSegment *out)
{
    Mover *mover = &character->mover;
    double depth = mover->tolerance.depth, corner = character->options->corner;
    double most = corner + 2 * depth, shift = 0;
    for (int pieces = 0; pieces < PIECE_LIMIT; pieces++) {
        Mover clipped = mover_of_shape(mover, blocked.shape);
        Shape shape =
            mover_shape(&clipped, position_on_body(blocked.shape, mover->body, blocked.end));
        double onward =
            MOVER_FEEL * depth +
            distance_to_flank(&shape, point_of(character, &blocked), ahead, vec_neg(aside), depth);
        /* Come back at the corner from the side, to learn how far it sticks out. */
        Shape beside =
            shape_moved(&shape, vec_add(vec_scale(ahead, onward), vec_scale(aside, most - shift)));
        Impact impact;
        if (!shape_sweep(&beside, vec_scale(aside, shift - most), SHAPE_OF(blocked.other),
                         &impact) ||
            impact.t == 0)
            return false;
        shift = most - impact.t * (most - shift);
        *out = mover_plan(mover, mover->position, vec_scale(aside, shift));
        if (out->other)
            return false;
        /* A slanted roof gives way to a small shift too, but not for long. */
        onward += vec_dot(vec_sub(blocked.end, mover->position), ahead);
        blocked = mover_plan(mover, out->end, vec_scale(ahead, onward + corner / 2));
        if (!blocked.other)
            return true;
    }
    return false;
}

bool slip_round_corner(Character *character, const SweepSegment *blocked, Vec ahead, Vec aside)
{
    if (character->options->corner == 0 || character->mover.stuck)
        return false;
    Mover *mover = &character->mover;
    SweepSegment one, other;
    bool has_one = plan_slip(character, *blocked, ahead, aside, &one);
    if (plan_slip(character, *blocked, ahead, vec_neg(aside), &other) &&
        (!has_one || vec_distance(other.end, mover->position) + mover->tolerance.depth <
                         vec_distance(one.end, mover->position)))
        one = other;
    else if (!has_one)
        return false;
    mover_follow(mover, &one, 0);
    return true;
}
