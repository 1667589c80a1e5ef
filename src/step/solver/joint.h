/* Joints. The caller owns each, and keeps it at one address while it is in a world. */
#ifndef GRAZE_STEP_SOLVER_JOINT_H
#define GRAZE_STEP_SOLVER_JOINT_H

#include "step/solver/joint_data.h"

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
