/* Solves joints, one at a time. */
#ifndef GRAZE_STEP_SOLVER_JOINT_SOLVER_H
#define GRAZE_STEP_SOLVER_JOINT_SOLVER_H

#include "step/solver/rows.h"

/* A joint in one step. Arms run from each centre of mass to its end. */
typedef struct {
    Joint *joint;
    const Island *island;
    uint32_t rows[2];
    Vec first_arms[2], first_offset, first_axis; /* the offset is from end 1 to end 0 */
    double first_angle;
    double max_force;
    Vec arms[2], offset, axis; /* at the present poses */
    double angle;
    double impulses[LOAD_COUNT];
} JointRow;

/* `centers` are those of mass, about which the rows turn. */
void joint_row_load(JointRow *row, Joint *joint, const uint32_t *rows, const Vec *centers,
                    double h);

void joints_warm_start(const Substep *substep, JointRow *rows, size_t count);

/* To relax, call it after the poses have changed. */
void joints_solve(const Substep *substep, JointRow *rows, size_t count, bool relax);

void joints_store(const Substep *substep, const JointRow *rows, size_t count);

#endif
