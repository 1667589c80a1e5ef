#include "geom/corner.h"

/* Rounding in a move or turn can bring neighbours onto one point. */
static Arrow toward_neighbour(const Core *core, int index, int (*step)(const Core *, int))
{
    Vec vertex = core_vertex(core, index);
    int other = step(core, index);
    while (other != index && vec_equal(core_vertex(core, other), vertex))
        other = step(core, other);
    return (Arrow){vertex, core_vertex(core, other)};
}

/* The same rounding can swap the sides of a needle, which would make it nearly a full circle. */
static bool is_inside_out(const Core *core, int index, const Corner *corner)
{
    if (!core->outline || arrow_dot(corner->ahead, corner->behind) <= 0)
        return false;
    const Vec *given = core->outline->given;
    Arrow ahead = {given[index], given[core_next(core, index)]};
    return opposite_signs(corner_turn(corner), side_of(ahead, given[core_previous(core, index)]));
}

Corner corner_at_vertex(const Core *core, int index)
{
    Corner corner = {toward_neighbour(core, index, core_next),
                     toward_neighbour(core, index, core_previous), core_is_solid(core)};
    return is_inside_out(core, index, &corner) ? (Corner){corner.behind, corner.ahead, true}
                                               : corner;
}

Corner corner_along_edge(const Core *core, Edge edge)
{
    return (Corner){edge_arrow(edge), arrow_reversed(edge_arrow(edge)), core_is_solid(core)};
}

static bool points_inside(const Corner *corner, Arrow direction)
{
    if (!corner->solid)
        return false;
    bool past_ahead = arrow_cross(corner->ahead, direction) > 0;
    bool before_behind = arrow_cross(direction, corner->behind) > 0;
    return corner_turn(corner) >= 0 ? past_ahead && before_behind : past_ahead || before_behind;
}

bool corners_overlap(const Corner *a, const Corner *b)
{
    if (points_inside(a, b->ahead) || points_inside(a, b->behind) || points_inside(b, a->ahead) ||
        points_inside(b, a->behind))
        return true;
    return a->solid && b->solid && arrow_cross(a->ahead, b->ahead) == 0 &&
           arrow_dot(a->ahead, b->ahead) > 0;
}

/* Whether a corner that is not reflex lies on the inner side of a line through it. */
static bool is_behind(const Corner *corner, Arrow line)
{
    double ahead = arrow_cross(line, corner->ahead), behind = arrow_cross(line, corner->behind);
    if (ahead < 0 || behind < 0)
        return false;
    if (!corner->solid || ahead > 0 || behind > 0)
        return true;
    return arrow_dot(line, corner->ahead) > 0 || arrow_dot(line, corner->behind) < 0;
}

/* Of the faces that the motion runs into, keeps the one that it meets most squarely. */
typedef struct {
    Arrow motion;
    Vec normal;
    double closing;
    bool found;
} Faces;

static bool runs_into(Faces *faces, Arrow face)
{
    if (arrow_cross(face, faces->motion) <= 0)
        return false;
    Vec normal = edge_normal(face.from, face.to);
    double closing = -vec_dot(normal, arrow_vec(faces->motion));
    if (!faces->found || closing > faces->closing)
        *faces = (Faces){faces->motion, normal, closing, true};
    return true;
}

/* Convex corners collide if the motion crosses every line that parts them. */
static bool crosses_all_partings(const Corner *mover, const Corner *wall, Faces *faces)
{
    const Arrow edges[] = {wall->ahead, wall->behind, mover->ahead, mover->behind};
    for (int i = 0; i < 8; i++) {
        Arrow line = i % 2 ? arrow_reversed(edges[i / 2]) : edges[i / 2];
        if (vec_equal(line.from, line.to))
            continue;
        if (is_behind(wall, line) && is_behind(mover, arrow_reversed(line)) &&
            !runs_into(faces, line))
            return false;
    }
    return faces->found;
}

bool corners_collide(const Corner *mover, Arrow motion, const Corner *wall, Vec *normal)
{
    if (corner_turn(mover) < 0)
        return false;
    Faces faces = {.motion = motion};
    if (corner_turn(wall) < 0) {
        runs_into(&faces, wall->ahead);
        runs_into(&faces, arrow_reversed(wall->behind));
    } else if (!crosses_all_partings(mover, wall, &faces)) {
        return false;
    }
    *normal = faces.normal;
    return faces.found;
}
