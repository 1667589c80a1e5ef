#include "step/solver/joint_strain.h"

#include "step/solver/joint.h"
#include "step/solver/state.h"

/* From where the first end should be to where it is. */
static Vec error_of(const Joint *joint)
{
    Vec offset = vec_sub(joint_point(joint, 0), joint_point(joint, 1));
    double distance = joint_distance(joint);
    switch (joint->kind) {
    case JOINT_HINGE:
    case JOINT_WELD:
        return offset;
    case JOINT_SLIDER:
        return vec_sub(offset,
                       vec_scale(joint_axis(joint), clamp(distance, joint->lower, joint->upper)));
    case JOINT_ROD:
    case JOINT_ROPE:
        if (distance > (joint->kind == JOINT_ROPE ? joint->length : 0))
            return vec_scale(offset, 1 - joint->length / distance);
        break;
    case JOINT_SPRING:
    case JOINT_DRAG:
        break;
    }
    return (Vec){0, 0};
}

double joint_strain(const Body *body, Vec direction)
{
    const Solver *solver = solver_of(body->world);
    double most = 0;
    for (const Body *shape = body; solver && shape; shape = shape->next_shape) {
        const Joint *joint =
            shape->slot < solver->joints_of.count ? solver->joints_of.items[shape->slot] : NULL;
        while (joint) {
            bool first = joint->ends[0].shape == shape;
            double along = vec_dot(error_of(joint), direction);
            most = max_of(most, first ? along : -along);
            joint = joint->ends[first ? 0 : 1].next;
        }
    }
    return most;
}
