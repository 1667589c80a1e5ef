#include "step/crossings.h"

#include "geom/manifold.h"
#include "mover/crossing.h"
#include "world/events.h"

/* Of the way that a turn takes an outline: a shallower overlap may be missed. */
#define PRECISION 0x1p-8

enum { IMPACT_TRIES = 512 };

void crossings_clear(Crossings *crossings, Memory *memory)
{
    ARRAY_FREE(memory, &crossings->hits);
    ARRAY_FREE(memory, &crossings->pairs);
}

Box swept_area(const Body *shape, const Sweep *sweep)
{
    Box box = body_bounds(shape);
    return sweep->turn == 0 ? box_on_way(box, sweep->shift)
                            : sweep_bounds(sweep, box, box_reach(box, sweep->center));
}

double reach_beyond(Box area, const Body *shape)
{
    Box bounds = body_bounds(shape);
    return max_of(vec_magnitude(vec_sub(area.min, bounds.min)),
                  vec_magnitude(vec_sub(area.max, bounds.max)));
}

/* How far the turn alone can take its outline. */
static double swing_of(const Shape *shape, const Sweep *sweep)
{
    bool on_the_spot =
        shape->kind == SHAPE_CIRCLE && vec_equal(shape_position(shape), sweep->center);
    return on_the_spot ? 0 : fabs(sweep->turn) * box_reach(shape_bounds(shape), sweep->center);
}

static double time_of_overlap(const Hull *a, const Sweep *sweep_a, const Hull *b,
                              const Sweep *sweep_b, double depth)
{
    double t = hull_time_of_impact(a, sweep_a, b, sweep_b,
                                   (ImpactGoal){-depth, depth * (1 - PRECISION), IMPACT_TRIES});
    if (t > 1)
        return INFINITY;
    Hull later_a, later_b;
    hull_swept(a, sweep_a, t, &later_a);
    hull_swept(b, sweep_b, t, &later_b);
    return hull_separation(&later_a, &later_b).gap < 0 ? t : INFINITY;
}

double time_of_crossing(const Shape *a, const Sweep *sweep_a, const Shape *b, const Sweep *sweep_b)
{
    double swing = swing_of(a, sweep_a) + swing_of(b, sweep_b), time = INFINITY;
    Impact impact;
    if (swing == 0)
        return shape_crosses(a, vec_sub(sweep_a->shift, sweep_b->shift), b, true, &impact)
                   ? impact.t
                   : INFINITY;
    if (shape_overlaps(a, b))
        return INFINITY;
    for (int i = 0; i < shape_piece_count(a, CUT_INTO_EDGES); i++) {
        Hull hull_a, hull_b;
        shape_piece(a, CUT_INTO_EDGES, i, &hull_a);
        Box area =
            sweep_bounds(sweep_a, hull_bounds(&hull_a), hull_reach(&hull_a, sweep_a->center));
        area = box_grow(box_on_way(area, vec_neg(sweep_b->shift)), swing_of(b, sweep_b));
        PieceWalk walk;
        piece_walk_begin(&walk, b, CUT_INTO_EDGES, area);
        for (int piece; piece_walk_next(&walk, &piece);) {
            shape_piece(b, CUT_INTO_EDGES, piece, &hull_b);
            time = min_of(time,
                          time_of_overlap(&hull_a, sweep_a, &hull_b, sweep_b, PRECISION * swing));
        }
    }
    return time;
}

bool crossings_add(Crossings *crossings, Body *other, double time)
{
    CastHit hit = {other, {.t = time}};
    return time > 1 || ARRAY_PUSH(&other->world->memory, &crossings->hits, hit);
}

bool crossings_end_shape(Crossings *crossings, const Body *shape)
{
    cast_hits_sort(&crossings->hits);
    size_t count = crossings->hits.count;
    crossings->hits.count = 0;
    for (size_t i = 0; i < count; i++) {
        Pair pair = (Pair)shape->slot << 32 | crossings->hits.items[i].body->slot;
        if (!ARRAY_PUSH(&shape->world->memory, &crossings->pairs, pair))
            return false;
    }
    return true;
}

bool crossings_note(Crossings *crossings, World *world)
{
    for (size_t i = 0; i < crossings->pairs.count; i++) {
        Pair pair = crossings->pairs.items[i];
        if (!world_note_crossing(world, world->bodies.items[pair_first(pair)],
                                 world->bodies.items[pair_second(pair)]))
            return false;
    }
    return true;
}
