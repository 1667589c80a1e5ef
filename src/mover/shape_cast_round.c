/* Casts of rounded shapes. Two cores first come near where a vertex of one meets a vertex or an
 * edge of the other, so concave cores need no cutting up. */
#include "mover/cast_input.h"

typedef struct {
    const CastInput *input;
    const Core *mover, *obstacle;
    Vec heading; /* the unit vector of the move */
} Rounded;

static void keep(const CastInput *input, double order, Face face)
{
    input->best->order = order;
    input->best->face = face;
    input->best->cornered = false;
}

/* Keeps the face of an edge if `point`, moving by `delta`, meets it between its ends. */
static bool try_edge(const CastInput *input, Face face, const Edge *edge, Vec point, Vec delta)
{
    if (!input_closes(input, face.rate) || face.gap < -input->radius)
        return false;
    double order = (face.gap + input->depth) / face.rate;
    if (order >= input->best->order)
        return false;
    Vec travel = vec_scale(delta, max_of(order, 0));
    Vec along = vec_sub(edge->to, edge->from);
    if (vec_dot(vec_add(vec_sub(point, edge->from), travel), along) < 0 ||
        vec_dot(vec_add(vec_sub(point, edge->to), travel), along) > 0)
        return false;
    keep(input, order, face);
    return true;
}

/* A leaning capsule may touch a corner with its side, so near its end that it is as good as lying
 * on the obstacle's side. Then that stands for the corner. */
static void lay_end(const Rounded *round, const Edge *mine, int vertex, Face *face)
{
    const CastInput *input = round->input;
    const Core *core = round->obstacle;
    double t = max_of(face->gap / face->rate, 0);
    int starts[2] = {core_previous(core, vertex), vertex};
    for (int i = 0; i < 2 && core->count > 1; i++) {
        Vec normal = edge_normal(core_vertex(core, starts[i]),
                                 core_vertex(core, core_next(core, starts[i])));
        Vec lower = vec_dot(vec_sub(mine->to, mine->from), normal) < 0 ? mine->to : mine->from;
        Face side = input_face(input, normal, lower, face->theirs);
        side.obstacle_side = true;
        if (input_closes(input, side.rate) && side.gap - t * side.rate >= -input->depth / 2) {
            *face = side;
            return;
        }
    }
}

/* A corner's curve, by its normals where the shapes touch and where the tolerance is used up. */
typedef struct {
    Vec touching, sunk;
    double best_agreement;
} Curve;

/* Where a curve is within the tolerance of the side that it leads into, the side stands for it.
 * That is what keeps a ball from being turned by the corner of the next tile. */
static void flatten(const Rounded *round, const Core *core, int vertex, Curve *curve, Face *face)
{
    const CastInput *input = round->input;
    bool theirs = core == round->obstacle;
    int starts[2] = {core_previous(core, vertex), vertex};
    for (int i = 0; i < 2 && core->count > 1; i++) {
        Vec from = core_vertex(core, starts[i]), to = core_vertex(core, core_next(core, starts[i]));
        Vec normal = theirs ? edge_normal(from, to) : edge_normal(to, from);
        double agreement = vec_dot(normal, curve->sunk);
        double bend = 1 - max_of(agreement, vec_dot(normal, curve->touching));
        if (vec_equal(from, to) || input->radius * bend > input->depth ||
            agreement <= curve->best_agreement)
            continue;
        Face side = input_face(input, normal, face->mine, face->theirs);
        side.obstacle_side = theirs;
        if (input_closes(input, side.rate)) {
            *face = side;
            curve->best_agreement = agreement;
        }
    }
}

/* Adding zero turns -0 into 0. */
static Vec normal_at(const Rounded *round, double aside, double back)
{
    Vec across = vec_clockwise(round->heading);
    Vec normal = vec_unit(vec_sub(vec_scale(across, aside), vec_scale(round->heading, back)));
    return vec_add(normal, (Vec){0, 0});
}

/* Works from the distance by which the line misses: the quadratic formula cancels on long casts. */
static void try_vertices(const Rounded *round, const Edge *mine, const Edge *theirs)
{
    const CastInput *input = round->input;
    Vec between = vec_sub(mine->from, theirs->from);
    double ahead = -vec_dot(between, round->heading);
    double aside = vec_cross(round->heading, between);
    double inner = input->radius - input->depth;
    if (ahead <= 0 || fabs(aside) >= inner)
        return;
    double sunk_back = sqrt((inner - aside) * (inner + aside));
    double order = (ahead - sunk_back) / input->length;
    if (order >= input->best->order)
        return;
    double back = min_of(ahead, sqrt((input->radius - aside) * (input->radius + aside)));
    Curve curve = {normal_at(round, aside, back), normal_at(round, aside, sunk_back), 0};
    Face face = input_face(input, curve.touching, mine->from, theirs->from);
    if (!input_closes(input, face.rate))
        return;
    face.gap = (ahead - back) / input->length * face.rate;
    flatten(round, round->obstacle, theirs->index, &curve, &face);
    if (!face.obstacle_side)
        flatten(round, round->mover, mine->index, &curve, &face);
    keep(input, order, face);
}

static void try_obstacle_edge(const Rounded *round, const Edge *theirs)
{
    const CastInput *input = round->input;
    Vec back = vec_neg(input->delta);
    bool has_side = !vec_equal(theirs->from, theirs->to);
    Vec normal = edge_normal(theirs->from, theirs->to);
    Box area = input_area(input, box_around(theirs->from, theirs->to), back);
    Edge mine;
    for (EdgeWalk walk = core_edges(round->mover, area); edge_walk_next(&walk, &mine);) {
        if (has_side) {
            Face face = input_face(input, normal, mine.from, theirs->from);
            face.obstacle_side = true;
            try_edge(input, face, theirs, mine.from, input->delta);
        }
        if (!vec_equal(mine.from, mine.to)) {
            Face face = input_face(input, edge_normal(mine.to, mine.from), mine.from, theirs->from);
            if (try_edge(input, face, &mine, theirs->from, back) && round->mover->count == 2)
                lay_end(round, &mine, theirs->index, &input->best->face);
        }
        try_vertices(round, &mine, theirs);
    }
}

void shape_cast_round(const CastInput *input, const Core *mover, const Core *obstacle)
{
    Rounded round = {input, mover, obstacle, vec_unit(input->delta)};
    Box area = input_area(input, mover->bounds, input->delta);
    Edge edge;
    for (EdgeWalk walk = core_edges(obstacle, area); edge_walk_next(&walk, &edge);)
        try_obstacle_edge(&round, &edge);
}
