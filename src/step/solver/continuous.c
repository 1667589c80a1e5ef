/* Contacts are made for the motion that was foreseen. Where a blow has sent a body elsewhere, it is
 * stopped at the next one in its way, and keeps its velocity for the contact of the next step. */
#include "step/solver/state.h"
#include "step/solver/union_find.h"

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

/* One that is getting out of the other's way goes on. */
static bool gives_way(const Traveller *one, Vec closing)
{
    return one->rigid && vec_dot(one->sweep.shift, closing) >= 0;
}

/* Bodies that are joined stop together: a link that stopped alone would be torn from its chain,
 * which then whips itself apart. Both arrays are by rigid. */
typedef struct {
    double *times; /* kept by the root of each set */
    uint32_t *parents;
} Stops;

static bool stops_begin(World *world, Solver *solver, Stops *stops)
{
    size_t count = solver->rigids.count;
    if (!solver_reserve_scratch(world, solver, count * (sizeof(double) + sizeof(uint32_t))))
        return false;
    stops->times = (void *)solver->scratch.items;
    stops->parents = (void *)(stops->times + count);
    for (uint32_t i = 0; i < count; i++) {
        stops->times[i] = 1;
        stops->parents[i] = i;
    }
    const uint32_t *rigid_of = solver->rigid_of.items;
    for (const Joint *joint = solver->first_joint; joint; joint = joint->next) {
        const Body *a = joint->ends[0].shape, *b = joint->ends[1].shape;
        if (b && find_rigid(solver, a->slot) && find_rigid(solver, b->slot))
            set_unite(stops->parents, rigid_of[a->slot], rigid_of[b->slot]);
    }
    return true;
}

static double *stop_of(const Solver *solver, const Stops *stops, const Rigid *rigid)
{
    return &stops->times[set_root(stops->parents, (uint32_t)(rigid - solver->rigids.items))];
}

static void stop_at(const Solver *solver, const Stops *stops, const Traveller *one, double time)
{
    double *its = stop_of(solver, stops, one->rigid);
    *its = min_of(*its, time);
}

static void check_pair(const World *world, const Solver *solver, const Stops *stops, uint64_t key)
{
    const Rigid *first = rigid_at(solver, pair_first(key & ~OUTER_KEY));
    const Rigid *second = find_rigid(solver, pair_second(key));
    if (!first->fast && !(second && !second->sleeping && second->fast))
        return;
    /* A chain that stopped whenever it struck itself would stutter in its flight. */
    if (second && stop_of(solver, stops, first) == stop_of(solver, stops, second))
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
    bool stops_a = gives_way(&a, closing);
    bool stops_b = gives_way(&b, vec_neg(closing));
    if (!stops_a && !stops_b)
        return;
    double time = time_of_meeting(&a, first->reach, &b,
                                  second ? min_of(thickness, second->thickness) : thickness);
    if (stops_a)
        stop_at(solver, stops, &a, time);
    if (stops_b)
        stop_at(solver, stops, &b, time);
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
    Stops stops;
    if (!stops_begin(world, solver, &stops))
        return false;
    for (size_t i = 0; i < solver->inner.count; i++)
        check_pair(world, solver, &stops, solver->inner.items[i]);
    for (size_t i = 0; i < solver->outer.count; i++)
        check_pair(world, solver, &stops, solver->outer.items[i]);
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        double time = *stop_of(solver, &stops, rigid);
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
