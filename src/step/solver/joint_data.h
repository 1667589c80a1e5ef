/* What a joint is made of. joint.h has what can be done with one. */
#ifndef GRAZE_STEP_SOLVER_JOINT_DATA_H
#define GRAZE_STEP_SOLVER_JOINT_DATA_H

#include "world/world.h"

/* Snapshots store these numbers. */
typedef enum {
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_ROD,
    JOINT_ROPE,
    JOINT_SPRING,
    JOINT_WELD,
    JOINT_DRAG
} JointKind;

enum { JOINT_KIND_COUNT = JOINT_DRAG + 1 };

/* What a joint pulls with, in the last step. Each is a force or a torque on its first body. */
enum { LOAD_X, LOAD_Y, LOAD_AXIS, LOAD_ANGLE, LOAD_MOTOR, LOAD_LOWER, LOAD_UPPER, LOAD_COUNT };

typedef struct Joint Joint;

typedef struct {
    Body *shape;            /* NULL for the world, and once the joint is removed */
    Vec anchor;             /* from the shape's centre, at its angle 0 */
    Joint *previous, *next; /* among the joints of that shape */
} JointEnd;

struct Joint {
    World *world; /* NULL while in none */
    Joint *previous, *next;
    JointKind kind;
    bool collide; /* its bodies still meet */
    bool motorised;
    JointEnd ends[2];
    Vec axis;          /* of a slider: of unit length, at the second shape's angle 0 */
    double rest_angle; /* the first shape's angle less the second's, when they were joined */
    double length;
    double lower, upper; /* may be infinite */
    double motor_speed;
    double max_force; /* of a motor or a drag; may be infinite */
    double frequency, damping;
    double loads[LOAD_COUNT];
};

#endif
