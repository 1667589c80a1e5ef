/* Casts of shapes with sharp corners. Two convex pieces overlap while no side of either parts
 * them, so each side cuts the time of the overlap shorter. A concave mover is cast as triangles,
 * and a concave or intricate obstacle as its edges. */
#include "mover/cast_input.h"

enum { WHOLE_OBSTACLE_LIMIT = 16 };

typedef struct {
    const CastInput *input;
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
    *out = theirs ? input_face(pieces->input, outward, facing, from)
                  : input_face(pieces->input, vec_neg(outward), from, facing);
    out->obstacle_side = theirs;
    return true;
}

static void find_other_face(const Pieces *pieces, CastOutput *cast)
{
    double t = max_of(cast->face.gap / cast->face.rate, 0);
    double widest = -2 * pieces->input->depth;
    cast->cornered = false;
    for (int i = 0; i < face_count(pieces); i++) {
        Face face;
        if (!face_number(pieces, i, &face) || !input_closes(pieces->input, face.rate))
            continue;
        double gap = face.gap - t * face.rate;
        if (fabs(vec_cross(face.normal, cast->face.normal)) < 0x1p-14) {
            cast->face.obstacle_side |= face.obstacle_side;
        } else if (gap > widest) {
            widest = gap;
            cast->other_face = face;
            cast->cornered = true;
        }
    }
}

void shape_cast_convex(const CastInput *input, const Core *mover, const Core *obstacle)
{
    double noise =
        max_of(box_magnitude(mover->bounds), box_magnitude(obstacle->bounds)) * NOISE_PER_UNIT;
    double trusted =
        max_of(box_span(mover->bounds), box_span(obstacle->bounds)) * noise / input->depth;
    Pieces pieces = {input, mover, obstacle, trusted * trusted};
    double enter = -INFINITY, leave = input->best->order;
    Face last = {.rate = 0};
    for (int i = 0; i < face_count(&pieces); i++) {
        Face face;
        if (!face_number(&pieces, i, &face))
            continue;
        double gap = face.gap + input->depth;
        if (input_closes(input, face.rate)) {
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
    input->best->order = enter;
    input->best->face = last;
    find_other_face(&pieces, input->best);
}

static void cast_piece(const CastInput *input, const Core *piece, const Core *obstacle)
{
    Box area = input_area(input, piece->bounds, input->delta);
    if (!box_touches(area, obstacle->bounds))
        return;
    if (obstacle->convex && obstacle->count <= WHOLE_OBSTACLE_LIMIT) {
        shape_cast_convex(input, piece, obstacle);
        return;
    }
    Edge edge;
    for (EdgeWalk walk = core_edges(obstacle, area); edge_walk_next(&walk, &edge);) {
        if (vec_cross(vec_sub(edge.to, edge.from), input->delta) <= 0)
            continue; /* it faces away */
        Core side;
        core_of_segment(edge.from, edge.to, &side);
        shape_cast_convex(input, piece, &side);
    }
}

static void cast_triangles(const CastInput *input, const Core *mover, const Core *obstacle)
{
    for (int i = 0; i < core_triangle_count(mover); i++) {
        Core piece;
        core_of_triangle(mover, i, &piece);
        cast_piece(input, &piece, obstacle);
    }
}

/* A needle that comes point first could slip between two triangles. It is there if it would hit
 * from a little to the left and from a little to the right. */
static void cast_at_needle(const CastInput *input, const Core *mover, const Core *needle)
{
    Vec heading = vec_unit(input->delta);
    Vec from = core_vertex(needle, 0), to = core_vertex(needle, needle->count - 1);
    if (fabs(vec_cross(vec_sub(to, from), heading)) > 8 * input->depth)
        return;
    CastOutput casts[2];
    for (int side = 0; side < 2; side++) {
        Vec aside = vec_scale(vec_clockwise(heading), (side ? 4 : -4) * input->depth);
        Core moved;
        core_of_segment(vec_add(from, aside), vec_add(to, aside), &moved);
        CastInput trial = *input;
        trial.best = &casts[side];
        trial.best->order = 1;
        cast_triangles(&trial, mover, &moved);
    }
    const CastOutput *later = &casts[casts[1].order > casts[0].order];
    if (later->order >= input->best->order)
        return;
    Vec tip = vec_dot(vec_sub(to, from), heading) > 0 ? from : to;
    input->best->order = later->order;
    input->best->cornered = false;
    input->best->face = input_face(input, later->face.normal, later->face.mine, tip);
}

void shape_cast_sharp(const CastInput *input, const Core *mover, const Core *obstacle)
{
    if (mover->count > MANY_VERTICES && obstacle->count > MANY_VERTICES) {
        shape_cast_large(input, mover, obstacle);
        return;
    }
    if (mover->convex) {
        cast_piece(input, mover, obstacle);
        return;
    }
    cast_triangles(input, mover, obstacle);
    if (!core_is_solid(obstacle))
        cast_at_needle(input, mover, obstacle);
}
