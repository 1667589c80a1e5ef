/* Casts of shapes with sharp corners. Two convex pieces overlap while no side of either parts
 * them, so each side cuts the time of the overlap shorter. A concave mover is cast as triangles,
 * and a concave or intricate obstacle as its edges. */
#include "mover/shape_cast_cores.h"

enum { WHOLE_OBSTACLE_LIMIT = 16 };

typedef struct {
    const Approach *approach;
    const Core *mover, *obstacle;
    double trusted_length; /* squared; rounding may have turned an edge that is shorter */
} Pieces;

static Vec lowest_vertex(const Core *core, Vec origin, Vec up)
{
    Vec lowest = core_vertex(core, 0);
    double least = vec_dot(vec_sub(lowest, origin), up);
    for (int i = 1; i < core->count; i++) {
        Vec vertex = core_vertex(core, i);
        double height = vec_dot(vec_sub(vertex, origin), up);
        if (height < least) {
            least = height;
            lowest = vertex;
        }
    }
    return lowest;
}

static int face_count(const Pieces *pieces)
{
    return pieces->obstacle->count + pieces->mover->count;
}

/* The obstacle's sides come first, then the mover's. False for a side of no length. */
static bool face_number(const Pieces *pieces, int number, Face *out)
{
    bool theirs = number < pieces->obstacle->count;
    const Core *own = theirs ? pieces->obstacle : pieces->mover;
    int index = theirs ? number : number - pieces->obstacle->count;
    Vec from = core_vertex(own, index), to = core_vertex(own, core_next(own, index));
    if (vec_equal(from, to))
        return false;
    Vec outward = edge_normal(from, to), along = vec_sub(to, from);
    if (vec_dot(along, along) < pieces->trusted_length)
        from = lowest_vertex(own, from, vec_neg(outward));
    Vec facing = lowest_vertex(theirs ? pieces->mover : pieces->obstacle, from, outward);
    *out = theirs ? approach_face(pieces->approach, outward, facing, from)
                  : approach_face(pieces->approach, vec_neg(outward), from, facing);
    out->obstacle_side = theirs;
    return true;
}

static void find_other_face(const Pieces *pieces, Strike *strike)
{
    double t = max_of(strike->face.gap / strike->face.rate, 0);
    double widest = -2 * pieces->approach->depth;
    strike->cornered = false;
    for (int i = 0; i < face_count(pieces); i++) {
        Face face;
        if (!face_number(pieces, i, &face) || !approach_closes(pieces->approach, face.rate))
            continue;
        double gap = face.gap - t * face.rate;
        if (fabs(vec_cross(face.normal, strike->face.normal)) < 0x1p-14) {
            strike->face.obstacle_side |= face.obstacle_side;
        } else if (gap > widest) {
            widest = gap;
            strike->other_face = face;
            strike->cornered = true;
        }
    }
}

static void strike_convex(const Approach *approach, const Core *mover, const Core *obstacle)
{
    double noise =
        max_of(box_magnitude(mover->bounds), box_magnitude(obstacle->bounds)) * NOISE_PER_UNIT;
    double trusted =
        max_of(box_span(mover->bounds), box_span(obstacle->bounds)) * noise / approach->depth;
    Pieces pieces = {approach, mover, obstacle, trusted * trusted};
    double enter = -INFINITY, leave = approach->best->order;
    Face last = {.rate = 0};
    for (int i = 0; i < face_count(&pieces); i++) {
        Face face;
        if (!face_number(&pieces, i, &face))
            continue;
        double gap = face.gap + approach->depth;
        if (approach_closes(approach, face.rate)) {
            if (gap / face.rate > enter) {
                enter = gap / face.rate;
                last = face;
            }
        } else if (gap >= 0) {
            return;
        } else if (face.rate < 0) {
            leave = min_of(leave, gap / face.rate);
        }
        if (enter >= leave)
            return;
    }
    if (last.rate == 0)
        return;
    approach->best->order = enter;
    approach->best->face = last;
    find_other_face(&pieces, approach->best);
}

static void strike_piece(const Approach *approach, const Core *piece, const Core *obstacle)
{
    Box area = approach_area(approach, piece->bounds, approach->delta);
    if (!box_touches(area, obstacle->bounds))
        return;
    if (obstacle->convex && obstacle->count <= WHOLE_OBSTACLE_LIMIT) {
        strike_convex(approach, piece, obstacle);
        return;
    }
    Edge edge;
    for (EdgeWalk walk = core_edges(obstacle, area); edge_walk_next(&walk, &edge);) {
        if (vec_cross(vec_sub(edge.to, edge.from), approach->delta) <= 0)
            continue; /* it faces away */
        Core side;
        core_of_segment(edge.from, edge.to, &side);
        strike_convex(approach, piece, &side);
    }
}

static void strike_triangles(const Approach *approach, const Core *mover, const Core *obstacle)
{
    for (int i = 0; i < core_triangle_count(mover); i++) {
        Triangle triangle = core_triangle(mover, i);
        Vec corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = core_vertex(mover, triangle.corner[k]);
        Core piece = {.points = corners, .count = 3, .convex = true};
        piece.bounds =
            box_union(box_around(corners[0], corners[1]), box_around(corners[2], corners[2]));
        strike_piece(approach, &piece, obstacle);
    }
}

/* A needle that comes point first could slip between two triangles. It is there if it would strike
 * from a little to the left and from a little to the right. */
static void strike_at_needle(const Approach *approach, const Core *mover, const Core *needle)
{
    Vec heading = vec_unit(approach->delta);
    Vec from = core_vertex(needle, 0), to = core_vertex(needle, needle->count - 1);
    if (fabs(vec_cross(vec_sub(to, from), heading)) > 8 * approach->depth)
        return;
    Strike strikes[2];
    for (int side = 0; side < 2; side++) {
        Vec aside = vec_scale(vec_clockwise(heading), (side ? 4 : -4) * approach->depth);
        Core moved;
        core_of_segment(vec_add(from, aside), vec_add(to, aside), &moved);
        Approach trial = *approach;
        trial.best = &strikes[side];
        trial.best->order = 1;
        strike_triangles(&trial, mover, &moved);
    }
    const Strike *later = &strikes[strikes[1].order > strikes[0].order];
    if (later->order >= approach->best->order)
        return;
    Vec tip = vec_dot(vec_sub(to, from), heading) > 0 ? from : to;
    approach->best->order = later->order;
    approach->best->cornered = false;
    approach->best->face = approach_face(approach, later->face.normal, later->face.mine, tip);
}

void strike_sharp(const Approach *approach, const Core *mover, const Core *obstacle)
{
    if (mover->convex) {
        strike_piece(approach, mover, obstacle);
        return;
    }
    strike_triangles(approach, mover, obstacle);
    if (!core_is_solid(obstacle))
        strike_at_needle(approach, mover, obstacle);
}
