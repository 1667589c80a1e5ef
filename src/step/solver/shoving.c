/* The crowd moves after the dynamic bodies, and may never overlap one. So each first shoves the
 * members out of its way, and is then stopped by those that had nowhere to go. */
#include "step/crowd/crowd.h"
#include "step/solver/state.h"
#include "world/search.h"

/* Of the body's thickness: less than a contact leaves. */
#define CLEARANCE 0.004

/* A turn, or a wall that deflects the member, may call for another shove. */
enum { MOST_SHOVES = 8, IMPACT_TRIES = 24 };

/* The move that keeps a member's piece ahead of the sweep, from where they first meet. */
static Vec overrun(const Rigid *rigid, const Hull *own, const Hull *piece, Vec middle)
{
    const Sweep *sweep = &rigid->sweep, still = {.turn = 0};
    ImpactGoal goal = {0, CLEARANCE / 4 * rigid->thickness, IMPACT_TRIES};
    double t = hull_time_of_impact(own, sweep, piece, &still, goal);
    if (t > 1)
        return (Vec){0, 0};
    Hull later;
    hull_swept(own, sweep, t, &later);
    Separation apart = hull_separation(&later, piece);
    Vec away = vec_neg(apart.normal);
    Vec arm = vec_sub(middle, vec_add(sweep->center, vec_scale(sweep->shift, t)));
    double lever = clamp(vec_cross(arm, away), -rigid->reach, rigid->reach);
    double closing = vec_dot(sweep->shift, away) + clamp(sweep->turn, -2, 2) * lever;
    return vec_scale(
        away, max_of(max_of(closing, 0) * (1 - t) + CLEARANCE * rigid->thickness - apart.gap, 0));
}

static Vec greatest_overrun(const Rigid *rigid, const Body *shape, const Body *member)
{
    Shape own = body_shape(shape), other = body_shape(member);
    Vec most = {0, 0};
    for (int i = 0; i < shape_piece_count(&own, CUT_INTO_TRIANGLES); i++) {
        Hull hull, piece;
        rigid_piece(rigid, &own, i, &hull);
        PieceWalk walk;
        piece_walk_begin(&walk, &other, CUT_INTO_EDGES,
                         sweep_bounds(&rigid->sweep, hull_bounds(&hull), rigid->reach));
        for (int number; piece_walk_next(&walk, &number);) {
            rigid_piece(NULL, &other, number, &piece);
            Vec way = overrun(rigid, &hull, &piece, shape_center(&other));
            most = vec_dot(way, way) > vec_dot(most, most) ? way : most;
        }
    }
    return most;
}

static bool shove(const Rigid *rigid, const Body *shape, const Body *member)
{
    for (int i = 0; i < MOST_SHOVES; i++) {
        Vec start = body_position(member), way = greatest_overrun(rigid, shape, member);
        if (vec_is_zero(way) || !vec_within_limit(way))
            break;
        if (!crowd_shove(body_owner(member), way))
            return false;
        if (vec_distance(start, body_position(member)) <= SLOP * rigid->thickness)
            break;
    }
    return true;
}

/* Leaves those that a shape may meet in solver->found. */
static bool find_members(World *world, Solver *solver, const Rigid *rigid, const Body *shape)
{
    BodyList *found = &solver->found;
    Box area = box_grow(swept_area(shape, &rigid->sweep), rigid->skinned * rigid->thickness / 2);
    if (!world_query_box(world, area, (Among){shape->mask, 1 << SET_CROWD | SCOPE_BY_BOUNDS},
                         found))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        if (shape_bars_member(world, solver, shape, found->items[i]))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
    return true;
}

static bool shove_all(World *world, Solver *solver, const Rigid *rigid)
{
    for (const Body *shape = rigid->body; shape; shape = shape->next_shape) {
        if (!find_members(world, solver, rigid, shape))
            return false;
        bodies_sort(&solver->found);
        for (size_t i = 0; i < solver->found.count; i++) {
            if (!shove(rigid, shape, solver->found.items[i]))
                return false;
        }
    }
    return true;
}

/* No contact knows that the member is jammed, so the velocity goes with the motion. */
static void lose_velocity(World *world, const Solver *solver, const Rigid *rigid, Sweep wanted)
{
    Vec *velocity = &world->velocities[rigid->slot];
    Vec lost = vec_sub(wanted.shift, rigid->sweep.shift), way = vec_unit(lost);
    double loss = clamp(vec_dot(*velocity, way), 0, vec_length(lost) / solver->dt);
    *velocity = vec_sub(*velocity, vec_scale(way, loss));
    if (wanted.turn != 0)
        rigid->body->spin *= rigid->sweep.turn / wanted.turn;
}

static bool stop_at_members(World *world, Solver *solver, Rigid *rigid)
{
    solver->found.count = 0;
    for (const Body *shape = rigid->body; shape && solver->found.count == 0;
         shape = shape->next_shape) {
        if (!find_members(world, solver, rigid, shape))
            return false;
    }
    if (solver->found.count == 0)
        return true;
    Sweep wanted = rigid->sweep;
    if (!rigid_confine_by_crowd(world, solver, rigid))
        return false;
    lose_velocity(world, solver, rigid, wanted);
    return true;
}

bool members_make_way(World *world, Solver *solver)
{
    if (world->crowd_count == 0)
        return true;
    bool any_near = false;
    for (size_t i = 0; i < solver->awake.count; i++) {
        const Rigid *rigid = awake_rigid(solver, i);
        if (!rigid->walled && !rigid->strayed)
            continue;
        any_near = true;
        if (!shove_all(world, solver, rigid))
            return false;
    }
    /* A member may have been shoved into the way of any body. */
    for (size_t i = 0; any_near && i < solver->awake.count; i++) {
        if (!stop_at_members(world, solver, awake_rigid(solver, i)))
            return false;
    }
    return true;
}
