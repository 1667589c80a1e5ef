/* How dynamic bodies feel the others. A kinematic body is unstoppable. A crowd member, and a
 * character that is stood on top, push back with their own mass. The rest are walls. */
#include "step/crowd/crowd.h"
#include "step/solver/constraint_graph.h"
#include "world/search.h"

bool outer_row_of_shape(const Body *shape, RowValues *out)
{
    if (body_type(shape) != TYPE_KINEMATIC)
        return false;
    Sweep sweep = outer_sweep(shape, 1);
    *out =
        (RowValues){.velocity = {(float)sweep.shift.x, (float)sweep.shift.y, (float)sweep.turn, 0}};
    return true;
}

static bool contact_bears_character(const World *world, const Solver *solver,
                                    const SolverContact *contact)
{
    if (body_type(world->bodies.items[contact->b]) != TYPE_CHARACTER)
        return false;
    Vec normal = {contact->normal_x, contact->normal_y};
    double gap = min_of(contact->points[0].gap, contact->points[contact->two_points].gap);
    return vec_dot(normal, world->gravity) > 0.5 * vec_length(world->gravity) &&
           gap <= SPECULATION * rigid_at(solver, contact->a)->thickness;
}

static Quad mass_of(const Body *body)
{
    return (Quad){(float)(1 / clamp(body_mass(body), 1e-18, 1e30)), 0, 0, 0};
}

/* It starts out at rest on its support. */
static RowValues rider(const World *world, const Solver *solver, const SolverContact *contact)
{
    const Body *support = rigid_at(solver, contact->a)->body;
    const Body *character = body_owner(world->bodies.items[contact->b]);
    Vec normal = {contact->normal_x, contact->normal_y};
    double arm = (contact->points[0].arm + contact->points[contact->two_points].arm) / 2;
    Vec swing =
        vec_add(vec_scale(normal, arm), vec_scale(vec_clockwise(normal), contact->tangent_arm_a));
    Vec velocity = vec_add(body_velocity(support), vec_scale(swing, support->spin));
    Vec fall = vec_scale(world->gravity, character->material->gravity_scale);
    return (RowValues){{(float)velocity.x, (float)velocity.y, 0, 0},
                       {(float)fall.x, (float)fall.y, 0, 0},
                       mass_of(character)};
}

/* Whether the level is behind a member, nearer than the body could push it in this step. */
static bool is_pinned(World *world, Solver *solver, const SolverContact *contact)
{
    const Rigid *rigid = rigid_at(solver, contact->a);
    const Body *member = world->bodies.items[contact->b];
    Vec away = {-contact->normal_x, -contact->normal_y};
    Vec way = vec_scale(away, rigid->motion + SPECULATION * rigid->thickness);
    Among which = {member->mask, 1 << SET_SOLID};
    if (!vec_within_limit(way) ||
        !world_query_swept(world, body_bounds(member), way, which, &solver->found))
        return true;
    for (size_t i = 0; i < solver->found.count; i++) {
        const Body *wall = solver->found.items[i];
        Impact impact;
        if (bodies_meet(member, wall) &&
            shape_sweep(SHAPE_OF(member), way, SHAPE_OF(wall), &impact) &&
            vec_dot(impact.normal, away) < -0.7)
            return true;
    }
    return false;
}

bool outer_row_of_contact(World *world, Solver *solver, const SolverContact *contact,
                          RowValues *out)
{
    const Body *body = body_owner(world->bodies.items[contact->b]);
    if (body->type == TYPE_CROWD) {
        Vec velocity = crowd_velocity(body);
        *out = (RowValues){{(float)velocity.x, (float)velocity.y, 0, 0}, {0}, mass_of(body)};
        return !is_pinned(world, solver, contact);
    }
    if (!contact_bears_character(world, solver, contact))
        return outer_row_of_shape(body, out);
    *out = rider(world, solver, contact);
    return true;
}
