/* Contacts are made for the motion that was foreseen. Where a blow has sent a body elsewhere, it is
 * stopped at the next one in its way, and keeps its velocity for the contact of the next step. */
#include "step/solver/state.h"

/* Parts of the thickness. */
#define FAST 0.4
#define TOO_DEEP 0.3

enum { IMPACT_TRIES = 24 };

typedef struct {
    const Body *shape;
    Rigid *rigid; /* or NULL */
    Sweep sweep;
} Traveller;

static double motion_of(const Rigid *rigid)
{
    return sweep_motion(rigid->sweep.shift, rigid->sweep.turn, rigid->reach);
}

static Traveller traveller_at(const World *world, const Solver *solver, uint32_t slot)
{
    const Body *shape = world->bodies.items[slot];
    Rigid *rigid = find_rigid(solver, slot);
    if (rigid && rigid->sleeping)
        return (Traveller){shape, rigid, {.center = body_position(shape)}};
    return (Traveller){shape, rigid, rigid ? rigid->sweep : outer_sweep(shape, solver->dt)};
}

/* When the two first touch, if they go on to sink deep into each other; else 1. */
static double time_of_blow(const Hull *hull_a, const Sweep *a, const Hull *hull_b, const Sweep *b,
                           double thickness)
{
    ImpactGoal deep = {-TOO_DEEP * thickness, SPECULATION * thickness, IMPACT_TRIES};
    double sunk = hull_time_of_impact(hull_a, a, hull_b, b, deep);
    if (sunk == 0 || sunk > 1)
        return 1;
    ImpactGoal touch = {-SLOP * thickness, SPECULATION * thickness / 2, IMPACT_TRIES};
    double touched = hull_time_of_impact(hull_a, a, hull_b, b, touch);
    /* Short of the depth at which it would be let through next time. */
    return touched > 0 ? min_of(touched, sunk) : sunk / 2;
}

static double time_of_meeting(const Traveller *a, double reach, const Traveller *b,
                              double thickness)
{
    Shape shape_a = body_shape(a->shape), shape_b = body_shape(b->shape);
    Box swept_b = swept_area(b->shape, &b->sweep), now_b = body_bounds(b->shape);
    double time = 1;
    for (int i = 0; i < shape_piece_count(&shape_a, CUT_INTO_TRIANGLES); i++) {
        Hull hull_a, hull_b;
        rigid_piece(a->rigid, &shape_a, i, &hull_a);
        Box area = sweep_bounds(&a->sweep, hull_bounds(&hull_a), reach);
        if (!box_touches(area, swept_b))
            continue;
        PieceWalk walk;
        piece_walk_begin(&walk, &shape_b, b->rigid ? CUT_INTO_TRIANGLES : CUT_INTO_EDGES,
                         area_before(area, now_b, swept_b));
        for (int piece; piece_walk_next(&walk, &piece);) {
            rigid_piece(b->rigid, &shape_b, piece, &hull_b);
            time = min_of(time, time_of_blow(&hull_a, &a->sweep, &hull_b, &b->sweep, thickness));
        }
    }
    return time;
}

/* One that is getting out of the other's way goes on. So does a jointed one that meets a dynamic
 * body: stopping a link would tear it from its chain, which then whips itself apart. */
static bool gives_way(const Solver *solver, const Traveller *one, const Traveller *other,
                      Vec closing)
{
    return one->rigid && vec_dot(one->sweep.shift, closing) >= 0 &&
           !(other->rigid && body_has_joints(solver, one->rigid->body));
}

static void stop_at(const Solver *solver, double *times, const Traveller *one, double time)
{
    double *its = &times[one->rigid - solver->rigids.items];
    *its = min_of(*its, time);
}

static void check_pair(const World *world, const Solver *solver, double *times, uint64_t key)
{
    const Rigid *first = rigid_at(solver, pair_first(key & ~OUTER_KEY));
    const Rigid *second = find_rigid(solver, pair_second(key));
    if (!first->fast && !(second && !second->sleeping && second->fast))
        return;
    Traveller a = traveller_at(world, solver, pair_first(key & ~OUTER_KEY));
    Traveller b = traveller_at(world, solver, pair_second(key));
    Vec closing = vec_sub(a.sweep.shift, b.sweep.shift);
    double thickness = first->thickness, motion = sweep_motion(closing, a.sweep.turn, first->reach);
    if (second)
        motion += sweep_motion((Vec){0, 0}, b.sweep.turn, second->reach) - FAST * second->thickness;
    BodyType type = body_type(b.shape);
    if (motion <= FAST * thickness || a.shape->one_way || b.shape->one_way || type == TYPE_CROWD ||
        body_is_level(b.shape))
        return;
    bool stops_a = gives_way(solver, &a, &b, closing);
    bool stops_b = gives_way(solver, &b, &a, vec_neg(closing));
    if (!stops_a && !stops_b)
        return;
    double time = time_of_meeting(&a, first->reach, &b,
                                  second ? min_of(thickness, second->thickness) : thickness);
    if (stops_a)
        stop_at(solver, times, &a, time);
    if (stops_b)
        stop_at(solver, times, &b, time);
}

static bool stop_at_blows(World *world, Solver *solver, bool strayed)
{
    if (strayed) {
        for (size_t i = 0; i < solver->awake.count; i++)
            awake_rigid(solver, i)->motion = 0;
        solver->inner_stale = true;
        if (!candidates_update(world, solver))
            return false;
    }
    if (!ARRAY_RESERVE(&world->memory, &solver->scratch, solver->rigids.count * sizeof(double)))
        return false;
    double *times = (void *)solver->scratch.items;
    for (size_t i = 0; i < solver->rigids.count; i++)
        times[i] = 1;
    for (size_t i = 0; i < solver->inner.count; i++)
        check_pair(world, solver, times, solver->inner.items[i]);
    for (size_t i = 0; i < solver->outer.count; i++)
        check_pair(world, solver, times, solver->outer.items[i]);
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        double time = times[solver->awake.items[i]];
        if (time == 1)
            continue;
        rigid->sweep.shift = vec_scale(rigid->sweep.shift, time);
        rigid->sweep.turn *= time;
        rigid->corner_x = rigid->corner_y = 0;
        rigid->displaced = true;
        if (!rigid_confine(world, solver, rigid))
            return false;
    }
    return true;
}

bool sweeps_confine(World *world, Solver *solver)
{
    bool fast = false, strayed = false;
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        /* Candidates that are older than this step reach only as far as the leeway. */
        rigid->strayed |= motion_of(rigid) > rigid->leeway && 2 * rigid->motion < rigid->leeway;
        if ((rigid->walled || rigid->strayed) && !rigid_confine(world, solver, rigid))
            return false;
        rigid->fast = motion_of(rigid) > FAST * rigid->thickness;
        fast |= rigid->fast;
        strayed |= rigid->strayed;
    }
    return !fast || stop_at_blows(world, solver, strayed);
}
