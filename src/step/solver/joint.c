/* The lists of joints, and where each one's ends are. */
#include "step/solver/joint.h"

#include "step/solver/state.h"

static Vec end_turn(const Joint *joint, int end)
{
    const Body *shape = joint->ends[end].shape;
    return shape ? unit_at_turn(body_angle(shape)) : (Vec){1, 0};
}

static Vec end_center(const Joint *joint, int end)
{
    const Body *shape = joint->ends[end].shape;
    return shape ? shape_center(SHAPE_OF(shape)) : (Vec){0, 0};
}

static Vec turn_back(Vec v, Vec unit)
{
    return vec_rotate(v, (Vec){unit.x, -unit.y});
}

Vec joint_point(const Joint *joint, int end)
{
    Vec anchor = joint->ends[end].anchor;
    Vec arm = vec_is_zero(anchor) ? anchor : vec_rotate(anchor, end_turn(joint, end));
    return vec_add(end_center(joint, end), arm);
}

void joint_set_point(Joint *joint, int end, Vec point)
{
    Vec arm = vec_sub(point, end_center(joint, end));
    joint->ends[end].anchor = turn_back(arm, end_turn(joint, end));
}

Vec joint_axis(const Joint *joint)
{
    return vec_rotate(joint->axis, end_turn(joint, 1));
}

void joint_set_axis(Joint *joint, Vec direction)
{
    joint->axis = turn_back(vec_unit(direction), end_turn(joint, 1));
}

double joint_angle(const Joint *joint)
{
    const Body *a = joint->ends[0].shape, *b = joint->ends[1].shape;
    return a ? body_angle(a) - (b ? body_angle(b) : 0) - joint->rest_angle : 0;
}

double joint_distance(const Joint *joint)
{
    Vec offset = vec_sub(joint_point(joint, 0), joint_point(joint, 1));
    return joint->kind == JOINT_SLIDER ? vec_dot(offset, joint_axis(joint)) : vec_length(offset);
}

double joint_force(const Joint *joint)
{
    const double *loads = joint->loads;
    if (joint->kind == JOINT_SLIDER)
        return vec_length(
            (Vec){loads[LOAD_AXIS], loads[LOAD_MOTOR] + loads[LOAD_LOWER] + loads[LOAD_UPPER]});
    return vec_length((Vec){loads[LOAD_X] + loads[LOAD_AXIS], loads[LOAD_Y]});
}

void joint_init(Joint *joint, JointKind kind, Body *a, Vec on_a, Body *b, Vec on_b)
{
    *joint = (Joint){.kind = kind,
                     .ends = {{.shape = a}, {.shape = b}},
                     .length = vec_distance(on_a, on_b),
                     .lower = -INFINITY,
                     .upper = INFINITY,
                     .max_force = INFINITY,
                     .frequency = kind == JOINT_DRAG ? 5 : 2,
                     .damping = kind == JOINT_DRAG ? 1 : 0.2};
    joint->rest_angle = joint_angle(joint);
    joint_set_point(joint, 0, on_a);
    joint_set_point(joint, 1, on_b);
    joint_set_axis(joint, (Vec){1, 0});
}

static JointEnd *end_at(Joint *joint, const Body *shape)
{
    return &joint->ends[joint->ends[1].shape == shape];
}

static Joint *first_at(const Solver *solver, const Body *shape)
{
    return shape->slot < solver->joints_of.count ? solver->joints_of.items[shape->slot] : NULL;
}

static void wake_ends(const Joint *joint, bool refilter)
{
    Solver *solver = solver_of(joint->world);
    for (const JointEnd *end = joint->ends; end < joint->ends + 2 && end->shape; end++) {
        Rigid *rigid = find_rigid(solver, end->shape->slot);
        if (!rigid)
            continue;
        rigid->body->asleep = false;
        solver_rouse(solver, rigid);
        if (refilter)
            rigid->choosy = rigid->displaced = solver->inner_stale = solver->outer_stale = true;
    }
}

void joint_edited(Joint *joint, const Joint *before)
{
    bool same = vec_equal(joint->ends[0].anchor, before->ends[0].anchor) &&
                vec_equal(joint->ends[1].anchor, before->ends[1].anchor) &&
                vec_equal(joint->axis, before->axis) && joint->length == before->length &&
                joint->lower == before->lower && joint->upper == before->upper &&
                joint->motorised == before->motorised &&
                joint->motor_speed == before->motor_speed &&
                joint->max_force == before->max_force && joint->frequency == before->frequency &&
                joint->damping == before->damping && joint->collide == before->collide;
    if (same)
        return;
    wake_ends(joint, joint->collide != before->collide);
    if (!joint->motorised)
        joint->loads[LOAD_MOTOR] = 0;
    if (joint->lower == -INFINITY)
        joint->loads[LOAD_LOWER] = 0;
    if (joint->upper == INFINITY)
        joint->loads[LOAD_UPPER] = 0;
}

bool joint_add(World *world, Joint *joint)
{
    Solver *solver = solver_prepare(world);
    if (!solver || !ARRAY_RESERVE(&world->memory, &solver->joints_of, world->bodies.count))
        return false;
    while (solver->joints_of.count < world->bodies.count)
        solver->joints_of.items[solver->joints_of.count++] = NULL;
    for (JointEnd *end = joint->ends; end < joint->ends + 2 && end->shape; end++) {
        Joint **first = &solver->joints_of.items[end->shape->slot];
        end->previous = NULL;
        end->next = *first;
        if (*first)
            end_at(*first, end->shape)->previous = joint;
        *first = joint;
    }
    joint->world = world;
    joint->previous = solver->last_joint;
    joint->next = NULL;
    *(solver->last_joint ? &solver->last_joint->next : &solver->first_joint) = joint;
    solver->last_joint = joint;
    solver->joint_count++;
    wake_ends(joint, true);
    return true;
}

void joint_remove(Joint *joint)
{
    Solver *solver = solver_of(joint->world);
    wake_ends(joint, true);
    for (JointEnd *end = joint->ends; end < joint->ends + 2 && end->shape; end++) {
        *(end->previous ? &end_at(end->previous, end->shape)->next
                        : &solver->joints_of.items[end->shape->slot]) = end->next;
        if (end->next)
            end_at(end->next, end->shape)->previous = end->previous;
    }
    *(joint->previous ? &joint->previous->next : &solver->first_joint) = joint->next;
    *(joint->next ? &joint->next->previous : &solver->last_joint) = joint->previous;
    solver->joint_count--;
    joint_forget(joint);
}

void joint_forget(Joint *joint)
{
    for (int end = 0; end < 2; end++)
        joint->ends[end] = (JointEnd){.anchor = joint_point(joint, end)};
    memset(joint->loads, 0, sizeof joint->loads);
    joint->world = NULL;
}

void joints_remove_of(Solver *solver, const Body *shape)
{
    for (Joint *joint; (joint = first_at(solver, shape));)
        joint_remove(joint);
}

Joint *world_first_joint(const World *world)
{
    return solver_of(world) ? solver_of(world)->first_joint : NULL;
}

size_t world_joint_count(const World *world)
{
    return solver_of(world) ? solver_of(world)->joint_count : 0;
}

bool joint_is_awake(const Solver *solver, const Joint *joint)
{
    const Body *a = joint->ends[0].shape, *b = joint->ends[1].shape;
    const Rigid *rigid_a = find_rigid(solver, a->slot);
    const Rigid *rigid_b = b ? find_rigid(solver, b->slot) : NULL;
    return rigid_a != rigid_b &&
           ((rigid_a && !rigid_a->sleeping) || (rigid_b && !rigid_b->sleeping));
}

bool joints_keep_apart(const Solver *solver, const Body *a, const Body *b)
{
    for (const Body *shape = body_owner(a); shape; shape = shape->next_shape) {
        for (Joint *joint = first_at(solver, shape); joint; joint = end_at(joint, shape)->next) {
            const Body *other = joint->ends[joint->ends[0].shape == shape].shape;
            if (!joint->collide && other && body_owner(other) == body_owner(b))
                return true;
        }
    }
    return false;
}

bool body_has_joints(const Solver *solver, const Body *body)
{
    const Body *shape = body;
    while (shape && !first_at(solver, shape))
        shape = shape->next_shape;
    return shape;
}
