/* A sharp cast between two outlines of many edges. Casting at one edge costs as much as the mover
 * has vertices, so it is done only for the edges that the mover meets before the best hit. */
#include "geom/edge_pairs.h"
#include "geom/polygon.h"
#include "mover/cast_input.h"

typedef struct {
    EdgePairSearch pairs; /* first, so that the visitor can find the rest */
    const CastInput *input;
    const Core *mover;
    Edge earliest;
    int piece, edge; /* of the best hit, or -1: a tie goes to the least, as in a plain loop */
    uint64_t tried[POLYGON_MAX_POINTS / 64 + 1];
} LargeCast;

static void cast_at_side(LargeCast *cast, const Core *piece, int number, Edge edge)
{
    const CastInput *input = cast->input;
    if (!box_touches(input_area(input, piece->bounds, input->delta), edge_box(edge)))
        return;
    bool wins_tie = number < cast->piece || (number == cast->piece && edge.index < cast->edge);
    double limit = wins_tie ? nextafter(input->best->order, INFINITY) : input->best->order;
    CastOutput hit = *input->best;
    CastInput trial = *input;
    trial.best = &hit;
    hit.order = limit;
    Core side;
    core_of_segment(edge.from, edge.to, &side);
    shape_cast_convex(&trial, piece, &side);
    if (hit.order < limit) {
        *input->best = hit;
        cast->piece = number;
        cast->edge = edge.index;
    }
}

static bool faces_move(const LargeCast *cast, Edge edge)
{
    return vec_cross(vec_sub(edge.to, edge.from), cast->input->delta) > 0;
}

static void try_edge(EdgePairSearch *pairs, Edge mine, Edge theirs, double time)
{
    (void)mine, (void)time;
    LargeCast *cast = (LargeCast *)pairs;
    uint64_t *word = &cast->tried[theirs.index / 64], bit = (uint64_t)1 << theirs.index % 64;
    if (*word & bit || !faces_move(cast, theirs))
        return;
    *word |= bit;
    if (cast->mover->convex) {
        cast_at_side(cast, cast->mover, 0, theirs);
    } else {
        for (int i = 0; i < core_triangle_count(cast->mover); i++) {
            Core piece;
            core_of_triangle(cast->mover, i, &piece);
            cast_at_side(cast, &piece, i, theirs);
        }
    }
    pairs->before = max_of(cast->input->best->order, 0);
}

static void note_earliest(EdgePairSearch *pairs, Edge mine, Edge theirs, double time)
{
    (void)mine;
    LargeCast *cast = (LargeCast *)pairs;
    if (faces_move(cast, theirs)) {
        cast->earliest = theirs;
        pairs->before = time;
    }
}

void shape_cast_large(const CastInput *input, const Core *mover, const Core *obstacle)
{
    double margin = input->radius + 2 * input->depth, before = max_of(input->best->order, 0);
    LargeCast cast = {.pairs = {input->delta, margin, before, note_earliest},
                      .input = input,
                      .mover = mover,
                      .earliest = {.index = -1},
                      .piece = -1};
    cores_search_edge_pairs(mover, obstacle, &cast.pairs);
    if (cast.earliest.index < 0)
        return;
    cast.pairs = (EdgePairSearch){input->delta, margin, before, try_edge};
    try_edge(&cast.pairs, cast.earliest, cast.earliest, 0);
    cores_search_edge_pairs(mover, obstacle, &cast.pairs);
}
