/* Constraints that have stopped a heavy body by way of light ones go on pushing, since their warm
 * start dies down slowly: they throw it back like a spring. But they should do no work. So after
 * each substep, an island's impulses are all scaled down to where they leave it the least kinetic
 * energy. That leaves converged ones as they are. */
#ifndef GRAZE_STEP_SOLVER_LINE_SEARCH_H
#define GRAZE_STEP_SOLVER_LINE_SEARCH_H

#include "step/solver/contact_solver.h"
#include "step/solver/joint_solver.h"

/* A body of such an island. */
typedef struct {
    Quad weights;    /* its mass and inertia, over the island's mass */
    Quad unhindered; /* its velocity in this substep, before the constraints */
    uint32_t row;
    Island *island;
} SearchRow;

typedef struct {
    SearchRow *items;
    size_t count;
} LineSearch;

/* Call when the velocities have had their gravity. */
void line_search_begin(const LineSearch *search, const Rows *rows);

/* Call when these contacts and joints have been relaxed. */
void line_search_end(const LineSearch *search, const Rows *rows, const Solver *solver,
                     const BatchRun *runs, size_t run_count, JointRow *joints, size_t joint_count);

#endif
