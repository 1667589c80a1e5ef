/* Lays out the constraints of a step, level by level. Contacts are coloured, so that those of one
 * colour share no body, and each colour is cut into batches. */
#ifndef GRAZE_STEP_SOLVER_CONSTRAINT_GRAPH_H
#define GRAZE_STEP_SOLVER_CONSTRAINT_GRAPH_H

#include "step/solver/joint_solver.h"
#include "step/solver/line_search.h"
#include "step/solver/restitution.h"

/* A contact that finds no colour free has a batch to itself. */
enum { COLOURS = 32, RUNS_PER_LEVEL = 2 * (COLOURS + 1) };

typedef struct {
    Substep substep;
    uint32_t first_row, end_row;
    BatchRun runs[RUNS_PER_LEVEL];
    size_t run_count;
    JointRow *joints;
    size_t joint_count;
    Bouncer *bouncers;
    size_t bouncer_count;
    LineSearch search;
} Level;

/* All that it points to lies in the solver's scratch. */
typedef struct {
    Level levels[LEVELS];
    Rows rows;
    uint32_t *outer_rows; /* b's row, for each outer contact */
    size_t first_outer;
} Graph;

/* Also gives a row to each rigid in an island, and loads it. */
bool graph_build(World *world, Solver *solver, Graph *graph);

/* mass_scaling.c */
void brace_light_bodies(const World *world, const Solver *solver, const Graph *graph);

/* False if neither needed it. */
bool steady_joined_bodies(const Rows *rows, const JointRow *joint);

/* outer_bodies.c: what is not dynamic has a row for each of its constraints, or else STILL_ROW. */

typedef struct {
    Quad velocity, acceleration, mass;
} RowValues;

/* False if it stands still. */
bool outer_row_of_contact(World *world, Solver *solver, const SolverContact *contact,
                          RowValues *out);
bool outer_row_of_shape(const Body *shape, RowValues *out);

#endif
