/* Joints. The caller owns each, and keeps it at one address while it is in a world. */
#ifndef GRAZE_STEP_SOLVER_JOINT_H
#define GRAZE_STEP_SOLVER_JOINT_H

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

/* A joint with the defaults, between points of the world. `b` may be NULL. */
void joint_init(Joint *joint, JointKind kind, Body *a, Vec on_a, Body *b, Vec on_b);

/* Its shapes are in this world, and differ. False if memory ran out. */
bool joint_add(World *world, Joint *joint);

/* Removing one of its shapes from the world also does this. */
void joint_remove(Joint *joint);

/* Call after a write to a joint that is in a world. Its bodies wake, if it has changed. */
void joint_edited(Joint *joint, const Joint *before);

/* In the order of adding, along `next`. */
Joint *world_first_joint(const World *world);
size_t world_joint_count(const World *world);

/* Where an end is in the world. */
Vec joint_point(const Joint *joint, int end);
void joint_set_point(Joint *joint, int end, Vec point);

Vec joint_axis(const Joint *joint);
void joint_set_axis(Joint *joint, Vec direction);

/* How far the first shape has turned against the second. */
double joint_angle(const Joint *joint);

/* From the second end to the first: for a slider, along its axis. */
double joint_distance(const Joint *joint);

/* The size of the force that it pulled with in the last step. */
double joint_force(const Joint *joint);

#endif
