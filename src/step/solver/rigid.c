/* Each dynamic body by itself: its mass, the forces on it, and its motion. */
#include "geom/elementary.h"
#include "geom/mass.h"
#include "step/solver/solver.h"
#include "step/solver/state.h"

/* What single precision can solve for. */
#define LEAST_SIZE 1e-9
#define LEAST_MASS 1e-18
#define MOST_MASS 1e30

static bool has_weight(const Body *shape)
{
    return !shape->attached || !shape->sensor;
}

static double shape_weight(const Body *shape)
{
    double given = shape->material->mass;
    double area = given > 0 ? given : shape_area(SHAPE_OF(shape));
    return clamp(area > 0 ? area : shape_mass(SHAPE_OF(shape)).area, LEAST_MASS, MOST_MASS);
}

Vec rigid_center(const Rigid *rigid)
{
    const Body *body = rigid->body;
    Vec origin = shape_center(SHAPE_OF(body)), moment = {0, 0};
    for (const Body *shape = body->next_shape; shape; shape = shape->next_shape) {
        Vec arm = vec_sub(shape_center(SHAPE_OF(shape)), origin);
        if (has_weight(shape))
            moment = vec_add(moment, vec_scale(arm, shape_weight(shape) / rigid->mass));
    }
    return vec_add(origin, moment);
}

/* The distance of a shape from its body's centre, by figures that do not change as that moves. */
static Vec local_center(const Body *shape)
{
    const Body *body = body_owner(shape);
    Vec origin = {0, 0};
    Vec own = shape_center((Shape[]){body_shape_at(shape, origin)});
    if (!shape->attached)
        return own;
    const Attachment *place = shape->attachment;
    return vec_rotate(vec_add(place->offset, own),
                      body->kind == SHAPE_RECT ? (Vec){1, 0} : unit_at_turn(-place->body_angle));
}

static void measure(Solver *solver, Rigid *rigid)
{
    const Body *body = rigid->body;
    bool turns = !body->upright && body->kind != SHAPE_RECT;
    double mass = 0, inertia = 0, reach = 0, thickness = INFINITY;
    Vec moment = {0, 0};
    rigid->skinned = false;
    for (const Body *shape = body; shape; shape = shape->next_shape) {
        solver->rigid_of.items[shape->slot] = (uint32_t)(rigid - solver->rigids.items);
        double weight = has_weight(shape) ? shape_weight(shape) : 0;
        mass += weight;
        moment = vec_add(moment, vec_scale(local_center(shape), weight));
    }
    for (const Body *shape = body; shape; shape = shape->next_shape) {
        if (!has_weight(shape))
            continue;
        ShapeMass own = shape_mass(SHAPE_OF(shape));
        double arm = vec_distance(local_center(shape), vec_scale(moment, 1 / mass));
        inertia += shape_weight(shape) * (own.gyration + arm * arm);
        reach = max_of(reach, arm + (shape->kind == SHAPE_CIRCLE ? 0 : own.reach));
        thickness = min_of(thickness, own.thickness);
        rigid->skinned |= own.skin > 0;
    }
    rigid->mass = mass;
    rigid->inverse_inertia = turns ? (float)(1 / clamp(inertia, 1e-30, 1e36)) : 0;
    rigid->thickness = (float)max_of(thickness, LEAST_SIZE);
    rigid->reach = (float)reach;
    rigid->friction = (float)body->material->friction;
    rigid->centred = !body->compound && body->kind != SHAPE_RECT;
    rigid->round = rigid->centred && body->kind == SHAPE_CIRCLE && body->radius > 0;
    rigid->one_way = body->one_way;
    rigid->choosy = body->mask || body->compound || body_has_joints(solver, body);
    rigid->unmeasured = false;
    solver->bouncy |= (float)body->material->restitution > 0 || body->compound;
}

Rigid *rigid_enrol(World *world, Solver *solver, Body *body)
{
    Rigid *rigid = find_rigid(solver, body->slot);
    if (!rigid) {
        size_t index = solver->rigids.count;
        bool forced = solver->wrenches.count > 0;
        if (!ARRAY_RESERVE(&world->memory, &solver->rigids, index + 1) ||
            (forced && !ARRAY_PUSH(&world->memory, &solver->wrenches, (Wrench){.torque = 0})))
            return NULL;
        rigid = &solver->rigids.items[solver->rigids.count++];
        *rigid = (Rigid){.body = body, .slot = body->slot, .unmeasured = true, .displaced = true};
        solver->roster_stale = true;
        solver->gravity = index == 0 ? world->gravity : solver->gravity;
    }
    if (rigid->unmeasured)
        measure(solver, rigid);
    return rigid;
}

static void point_shapes_at(Solver *solver, const Body *body, uint32_t from, uint32_t to)
{
    for (const Body *shape = body; shape; shape = body->attached ? NULL : shape->next_shape) {
        if (shape->slot < solver->rigid_of.count && solver->rigid_of.items[shape->slot] == from)
            solver->rigid_of.items[shape->slot] = to;
    }
}

void rigid_drop(Solver *solver, Rigid *rigid)
{
    uint32_t index = (uint32_t)(rigid - solver->rigids.items);
    uint32_t last = (uint32_t)--solver->rigids.count;
    solver->sleeper_count -= rigid->sleeping;
    point_shapes_at(solver, rigid->body, index, NO_RIGID);
    if (solver->wrenches.count > 0)
        solver->wrenches.items[index] = solver->wrenches.items[--solver->wrenches.count];
    if (index == last)
        return;
    *rigid = solver->rigids.items[last];
    point_shapes_at(solver, rigid->body, last, index);
}

bool rigids_update_roster(World *world, Solver *solver)
{
    if (!solver->roster_stale)
        return true;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->traits, TRAIT_DYNAMIC); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            Body *body = world->bodies.items[scan.slots[i]];
            Rigid *rigid = rigid_enrol(world, solver, body);
            if (!rigid)
                return false;
            if (body->asleep && !rigid->sleeping) {
                rigid->sleeping = true;
                solver->sleeper_count++;
                world->velocities[body->slot] = (Vec){0, 0};
                body->spin = 0;
            }
        }
    }
    return rigids_list_awake(world, solver);
}

bool rigids_list_awake(World *world, Solver *solver)
{
    solver->roster_stale = solver->inner_stale = solver->outer_stale = true;
    solver->any_displaced = true;
    if (!ARRAY_RESERVE(&world->memory, &solver->awake, solver->rigids.count))
        return false;
    solver->awake.count = 0;
    for (uint32_t slot = 0; slot < solver->slot_flags.count; slot++) {
        const Rigid *rigid = find_rigid(solver, slot);
        if (!rigid || rigid->sleeping)
            solver->slot_flags.items[slot] &= (uint8_t)~FLAG_CALM;
    }
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->traits, TRAIT_DYNAMIC); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            if (!rigid_at(solver, scan.slots[i])->sleeping)
                solver->awake.items[solver->awake.count++] = solver->rigid_of.items[scan.slots[i]];
        }
    }
    solver->roster_stale = false;
    return true;
}

Vec rigid_acceleration(const World *world, const Solver *solver, const Rigid *rigid)
{
    Vec fall = vec_scale(world->gravity, rigid->body->material->gravity_scale);
    if (solver->wrenches.count == 0)
        return fall;
    Vec force = solver->wrenches.items[rigid - solver->rigids.items].force;
    return vec_add(fall, vec_scale(force, 1 / rigid->mass));
}

double rigid_spin_rate(const Solver *solver, const Rigid *rigid)
{
    if (solver->wrenches.count == 0)
        return 0;
    return solver->wrenches.items[rigid - solver->rigids.items].torque * rigid->inverse_inertia;
}

void rigid_foresee(World *world, Solver *solver, Rigid *rigid)
{
    Body *body = rigid->body;
    Vec *velocity = &world->velocities[rigid->slot];
    double dt = solver->dt;
    if (body->material->damping > 0) {
        double kept = repeatable_exp(-body->material->damping * dt);
        *velocity = vec_scale(*velocity, kept);
        body->spin *= kept;
    }
    if (rigid->inverse_inertia == 0)
        body->spin = 0;
    /* Each substep moves by the velocity at its end. */
    double lead = dt * dt * (solver->substeps + 1) / (2 * solver->substeps);
    Vec shift = vec_scale(*velocity, dt);
    Vec fall = vec_scale(rigid_acceleration(world, solver, rigid), lead);
    double turn = body->spin * dt + rigid_spin_rate(solver, rigid) * lead;
    Vec center = rigid->centred ? world->positions[rigid->slot] : rigid_center(rigid);
    rigid->sweep = (Sweep){center, vec_add(shift, fall), turn};
    double own_motion = sweep_motion(shift, turn, rigid->reach);
    rigid->motion = (float)min_of(own_motion + fabs(fall.x) + fabs(fall.y), 1e30);
    rigid->corner_x = rigid->corner_y = 0;
    rigid->strayed = rigid->woken = false;
    if (rigid->displaced || rigid->travel + own_motion > RECYCLE_TRAVEL * rigid->thickness) {
        rigid->displaced = solver->any_displaced = true;
        rigid->travel = 0;
    }
    rigid->stirring = own_motion > REST_SPEED * rigid->thickness * dt;
    solver->any_stirring |= rigid->stirring;
    solver->any_flat |= !rigid->round;
    if (2 * rigid->motion >= rigid->leeway)
        solver->inner_stale = solver->outer_stale = true;
    uint8_t flags = rigid->displaced ? 0 : FLAG_CALM;
    for (const Body *shape = body; shape; shape = shape->next_shape)
        solver->slot_flags.items[shape->slot] = flags;
}

void rigid_finalize(World *world, Rigid *rigid)
{
    const Sweep *sweep = &rigid->sweep;
    Vec *position = &world->positions[rigid->slot];
    Vec end = vec_add(*position, sweep->shift);
    if (sweep->turn != 0) {
        if (!rigid->centred) {
            Vec arm = vec_sub(*position, sweep->center);
            end = vec_add(end, vec_sub(vec_rotate(arm, unit_at_turn(sweep->turn)), arm));
        }
        double angle = body_angle(rigid->body) + sweep->turn;
        body_turn_in_step(rigid->body, clamp(angle, -SHAPE_LIMIT, SHAPE_LIMIT));
    }
    if (vec_within_limit(end))
        *position = end;
    float motion = (float)min_of(sweep_motion(sweep->shift, sweep->turn, rigid->reach), 1e30);
    rigid->travel += motion;
    rigid->leeway -= motion;
}

Sweep outer_sweep(const Body *shape, double dt)
{
    const Body *body = body_owner(shape);
    Sweep sweep = {.center = shape_center(SHAPE_OF(body))};
    if (body->type == TYPE_KINEMATIC) {
        sweep.shift = vec_scale(body_velocity(body), dt);
        sweep.turn = body->kind == SHAPE_RECT ? 0 : body->spin * dt;
    }
    return sweep;
}

void rigid_piece(const Rigid *rigid, const Shape *shape, int piece, Hull *out)
{
    shape_piece(shape, rigid ? CUT_INTO_TRIANGLES : CUT_INTO_EDGES, piece, out);
    if (rigid && out->radius == 0 && out->count < 3)
        out->radius = rigid->thickness / 2;
}

static double within_limits(double value)
{
    return clamp(value, -SHAPE_LIMIT, SHAPE_LIMIT);
}

static Rigid *woken_rigid(Body *body)
{
    Solver *solver = solver_prepare(body->world);
    Rigid *rigid = solver ? rigid_enrol(body->world, solver, body) : NULL;
    if (rigid) {
        body->asleep = false;
        solver_rouse(solver, rigid);
    }
    return rigid;
}

static double moment_of(const Rigid *rigid, Vec push, const Vec *point)
{
    return point ? vec_cross(vec_sub(*point, rigid_center(rigid)), push) : 0;
}

bool solver_apply_impulse(Body *body, Vec impulse, const Vec *point)
{
    const Rigid *rigid = woken_rigid(body);
    if (!rigid)
        return false;
    Vec *velocity = &body->world->velocities[body->slot];
    velocity->x = within_limits(velocity->x + impulse.x / rigid->mass);
    velocity->y = within_limits(velocity->y + impulse.y / rigid->mass);
    body->spin =
        within_limits(body->spin + moment_of(rigid, impulse, point) * rigid->inverse_inertia);
    return true;
}

bool rigid_add_wrench(World *world, Solver *solver, const Rigid *rigid, Wrench added)
{
    if (!ARRAY_RESERVE(&world->memory, &solver->wrenches, solver->rigids.count))
        return false;
    while (solver->wrenches.count < solver->rigids.count)
        solver->wrenches.items[solver->wrenches.count++] = (Wrench){.torque = 0};
    Wrench *wrench = &solver->wrenches.items[rigid - solver->rigids.items];
    wrench->force = vec_add(wrench->force, added.force);
    wrench->torque += added.torque;
    return true;
}

bool solver_apply_force(Body *body, Vec force, const Vec *point)
{
    const Rigid *rigid = woken_rigid(body);
    return rigid && rigid_add_wrench(body->world, solver_of(body->world), rigid,
                                     (Wrench){force, moment_of(rigid, force, point)});
}
