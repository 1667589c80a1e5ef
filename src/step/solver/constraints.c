/* The substeps: Catto's "Soft Step" (Solver2D, 2024), and what is read off their result. */
#include "step/crowd/crowd.h"
#include "step/solver/constraint_graph.h"
#include "world/events.h"

/* Rounding errors add up from one repeat to the next. */
enum { MOST_REPEATS = 8 };

static void add_scaled(Quad *to, const Quad *from, const Level *level)
{
    float h = (float)level->substep.h;
    for (uint32_t row = level->first_row, end = level->end_row; row < end; row++)
        to[row] += from[row] * h;
}

static void run_pass(Solver *solver, const Level *level, Pass pass)
{
    contacts_pass(pass, &level->substep, level->runs, level->run_count, solver->contacts.items);
    /* A lane that has overflowed must not spoil the others by way of the row that they share. */
    level->substep.rows.velocities[STILL_ROW] = level->substep.rows.poses[STILL_ROW] = (Quad){0};
}

static void warm_start(Solver *solver, const Level *level)
{
    const Substep *substep = &level->substep;
    add_scaled(substep->rows.velocities, substep->rows.accelerations, level);
    line_search_begin(&level->search, &substep->rows);
    if (bounce_all(substep, level->bouncers, level->bouncer_count))
        run_pass(solver, level, PASS_MEASURE);
    joints_warm_start(substep, level->joints, level->joint_count);
    run_pass(solver, level, PASS_WARM_START);
}

/* Contacts keep their directions all through a step. So gravity and a warm start come to just what
 * the last substep did to each velocity. The accelerations' room holds those from before that. */
static void repeat_last_change(Solver *solver, const Level *level, bool first)
{
    Quad *velocities = level->substep.rows.velocities, *before = level->substep.rows.accelerations;
    float h = (float)level->substep.h;
    for (uint32_t row = level->first_row, end = level->end_row; row < end; row++) {
        Quad now = velocities[row], change = now - before[row];
        if (first)
            change = before[row] * h;
        velocities[row] = now + change;
        before[row] = now;
    }
    if (first)
        run_pass(solver, level, PASS_WARM_START);
}

static void solve_level(Solver *solver, const Level *level, int substeps)
{
    const Substep *substep = &level->substep;
    const Rows *rows = &substep->rows;
    bool repeats = level->joint_count + level->bouncer_count + level->search.count == 0 &&
                   substeps <= MOST_REPEATS;
    run_pass(solver, level, PASS_LOAD);
    for (int i = 0; i < substeps; i++) {
        if (repeats)
            repeat_last_change(solver, level, i == 0);
        else
            warm_start(solver, level);
        joints_solve(substep, level->joints, level->joint_count, false);
        run_pass(solver, level, PASS_SOLVE);
        add_scaled(rows->poses, rows->velocities, level);
        joints_solve(substep, level->joints, level->joint_count, true);
        run_pass(solver, level, PASS_RELAX);
        line_search_end(&level->search, rows, solver, level->runs, level->run_count, level->joints,
                        level->joint_count);
    }
    run_pass(solver, level, PASS_STORE);
    joints_store(substep, level->joints, level->joint_count);
}

static int nearer_point(const SolverContact *contact)
{
    return contact->two_points && contact->points[1].gap < contact->points[0].gap;
}

static Vec contact_normal(const SolverContact *contact)
{
    return vec_unit((Vec){contact->normal_x, contact->normal_y});
}

/* The middle of a face that has landed flat; else the nearer point. */
static double blow_arm(const SolverContact *contact, double slop)
{
    const ContactPoint *points = contact->points;
    bool flat = contact->two_points && fabsf(points[0].gap - points[1].gap) <= slop;
    return flat ? (points[0].arm + points[1].arm) / 2 : points[nearer_point(contact)].arm;
}

static bool note_hit(World *world, const Solver *solver, const Graph *graph,
                     const SolverContact *contact, double speed)
{
    const Rigid *a = rigid_at(solver, contact->a);
    const Body *shape = world->bodies.items[contact->a], *other = world->bodies.items[contact->b];
    Vec normal = contact_normal(contact);
    Vec arm = vec_sub(vec_scale(normal, contact->tangent_arm_a),
                      vec_scale(vec_clockwise(normal), blow_arm(contact, SLOP * a->thickness)));
    Quad pose = graph->rows.poses[a->row];
    Vec center = vec_add(a->sweep.center, (Vec){pose[X], pose[Y]});
    /* By the end of the step it may have bounced away. */
    double away = max_of(contact->points[nearer_point(contact)].gap, 0);
    Vec point = vec_sub(vec_add(center, arm), vec_scale(normal, away));
    return !(vec_within_limit(point) && within_limit(speed)) ||
           world_note_hit(world, shape, other, normal, point, speed);
}

/* As the step was foreseen, for the sweeps have yet to take its result. */
static double approach_speed(const World *world, const Solver *solver, const SolverContact *contact)
{
    const Body *other = world->bodies.items[contact->b];
    const Rigid *a = rigid_at(solver, contact->a);
    Sweep b = contact->outer ? outer_sweep(other, solver->dt) : rigid_at(solver, contact->b)->sweep;
    double arm = blow_arm(contact, SLOP * a->thickness);
    Vec velocity = body_velocity(a->body);
    if (!contact->outer || body_type(other) >= TYPE_KINEMATIC)
        velocity = vec_sub(velocity, body_velocity(body_owner(other)));
    double turning = a->sweep.turn * arm - b.turn * (arm + contact->arm_offset);
    return -vec_dot(velocity, contact_normal(contact)) - turning / solver->dt;
}

static bool is_sane(Quad values)
{
    return fabsf(values[X]) + fabsf(values[Y]) + fabsf(values[TURN]) <= SHAPE_LIMIT;
}

static void take_corner(Rigid *rigid, Quad place)
{
    if (!is_sane(place))
        return;
    rigid->corner_x = place[X];
    rigid->corner_y = place[Y];
}

static bool note_bounces(World *world, Solver *solver, const Graph *graph, const Level *level)
{
    for (size_t i = 0; i < level->bouncer_count; i++) {
        const Bouncer *bouncer = &level->bouncers[i];
        SolverContact *contact = &solver->contacts.items[bouncer->batch->contact[bouncer->lane]];
        if (bouncer->speed == 0)
            continue;
        contact->touching = true;
        take_corner(rigid_at(solver, contact->a), bouncer->places[0]);
        if (!contact->outer)
            take_corner(rigid_at(solver, contact->b), bouncer->places[1]);
        if (!note_hit(world, solver, graph, contact, bouncer->speed))
            return false;
    }
    return true;
}

static bool note_landings(World *world, Solver *solver, const Graph *graph)
{
    for (size_t i = 0; i < solver->contacts.count; i++) {
        SolverContact *contact = &solver->contacts.items[i];
        bool loaded = contact->points[0].force + contact->points[1].force > 0;
        if (loaded && contact->touching)
            continue;
        double thickness = rigid_at(solver, contact->a)->thickness;
        double gap = contact->points[nearer_point(contact)].gap;
        bool was_touching = contact->touching;
        contact->touching = loaded || gap <= (was_touching ? RECYCLE_TRAVEL : SLOP) * thickness;
        if (was_touching || !contact->touching)
            continue;
        double speed = approach_speed(world, solver, contact);
        if (speed > REST_SPEED * thickness && !note_hit(world, solver, graph, contact, speed))
            return false;
    }
    return true;
}

static bool push_outer_body(World *world, Solver *solver, const Rows *rows,
                            const SolverContact *contact, uint32_t row)
{
    Body *outer = body_owner(world->bodies.items[contact->b]);
    Quad pose = rows->poses[row], velocity = rows->velocities[row];
    if (rows->masses[row][INVERSE_MASS] == 0 || !is_sane(pose) || !is_sane(velocity))
        return true;
    if (outer->type == TYPE_CHARACTER) {
        CharacterRide rider = {outer, {pose[X], pose[Y]}};
        return contact->points[0].force + contact->points[1].force == 0 ||
               ARRAY_PUSH(&world->memory, &solver->riders, rider);
    }
    Vec normal = contact_normal(contact);
    double gain = vec_dot(vec_sub((Vec){velocity[X], velocity[Y]}, crowd_velocity(outer)), normal);
    return gain > -REST_SPEED * rigid_at(solver, contact->a)->thickness ||
           crowd_add_drift(outer, vec_scale(normal, gain));
}

static bool push_outer_bodies(World *world, Solver *solver, const Graph *graph)
{
    for (size_t i = graph->first_outer; i < solver->contacts.count; i++) {
        if (!push_outer_body(world, solver, &graph->rows, &solver->contacts.items[i],
                             graph->outer_rows[i - graph->first_outer]))
            return false;
    }
    return true;
}

static Vec unhindered_velocity(const World *world, const Solver *solver, const Rigid *rigid)
{
    return vec_add(world->velocities[rigid->slot],
                   vec_scale(rigid_acceleration(world, solver, rigid), solver->dt));
}

static void integrate_alone(World *world, const Solver *solver, Rigid *rigid)
{
    Vec velocity = unhindered_velocity(world, solver, rigid);
    double spin = rigid->body->spin + rigid_spin_rate(solver, rigid) * solver->dt;
    if (vec_within_limit(velocity) && within_limit(spin)) {
        world->velocities[rigid->slot] = velocity;
        rigid->body->spin = spin;
    }
    if (!(vec_within_limit(rigid->sweep.shift) && within_limit(rigid->sweep.turn)))
        rigid->sweep = (Sweep){.center = rigid->sweep.center};
}

static void take_row(World *world, Solver *solver, const Rows *rows, Rigid *rigid)
{
    Quad velocity = rows->velocities[rigid->row], pose = rows->poses[rigid->row];
    if (!is_sane(velocity) || !is_sane(pose))
        velocity = pose = (Quad){0};
    Vec solved = {velocity[X], velocity[Y]}, shift = {pose[X], pose[Y]};
    Island *island = &solver->islands.items[rigid->island];
    if (!island->anchored) {
        Vec lost = vec_sub(unhindered_velocity(world, solver, rigid), solved);
        island->momentum = vec_add(island->momentum, vec_scale(lost, rigid->mass));
    }
    Sweep *sweep = &rigid->sweep;
    double astray =
        sweep_motion(vec_sub(shift, sweep->shift), pose[TURN] - sweep->turn, rigid->reach);
    rigid->strayed = astray > SLACK * rigid->thickness / 2;
    sweep->shift = shift;
    sweep->turn = pose[TURN];
    world->velocities[rigid->slot] = solved;
    rigid->body->spin = velocity[TURN];
}

/* Bodies that act only on each other keep their momentum in double precision. */
static void restore_momentum(World *world, const Solver *solver)
{
    bool any = false;
    for (size_t i = 0; i < solver->islands.count; i++)
        any |= !solver->islands.items[i].anchored;
    for (size_t i = 0; any && i < solver->awake.count; i++) {
        const Rigid *rigid = awake_rigid(solver, i);
        if (rigid->island == NO_ISLAND)
            continue;
        const Island *island = &solver->islands.items[rigid->island];
        Vec *velocity = &world->velocities[rigid->slot];
        Vec corrected = vec_add(*velocity, vec_scale(island->momentum, 1 / island->mass));
        if (vec_within_limit(corrected))
            *velocity = corrected;
    }
}

bool constraints_solve(World *world, Solver *solver)
{
    Graph graph;
    if (!graph_build(world, solver, &graph))
        return false;
    bool noted = true;
    for (int i = 0; i < LEVELS; i++) {
        const Level *level = &graph.levels[i];
        if (level->end_row == level->first_row)
            continue;
        solve_level(solver, level, solver->substeps << i);
        noted &= note_bounces(world, solver, &graph, level);
    }
    if (!noted || !note_landings(world, solver, &graph) ||
        !push_outer_bodies(world, solver, &graph))
        return false;
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        if (rigid->island == NO_ISLAND)
            integrate_alone(world, solver, rigid);
        else
            take_row(world, solver, &graph.rows, rigid);
    }
    restore_momentum(world, solver);
    return true;
}
