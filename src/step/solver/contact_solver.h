/* Solves contacts eight at a time. No two in a batch share a row that they can move, so lanes of
 * any width give the same bits. */
#ifndef GRAZE_STEP_SOLVER_CONTACT_SOLVER_H
#define GRAZE_STEP_SOLVER_CONTACT_SOLVER_H

#include "step/solver/rows.h"

enum { BATCH = 8 };

typedef struct {
    float arm[BATCH], mass[BATCH], first_gap[BATCH], gap[BATCH], impulse[BATCH];
} BatchPoint;

typedef struct {
    uint32_t contact[BATCH]; /* a spare lane has a contact of all zero, and STILL_ROW */
    uint32_t a[BATCH], b[BATCH];
    float normal_x[BATCH], normal_y[BATCH];
    float mass_a[BATCH], inertia_a[BATCH], mass_b[BATCH], inertia_b[BATCH]; /* inverse */
    float tangent_arm_a[BATCH], tangent_arm_b[BATCH], arm_offset[BATCH];
    float friction[BATCH], tangent_mass[BATCH], tangent_impulse[BATCH];
    BatchPoint points[];
} Batch;

/* Follows the points, where there are two. */
typedef struct {
    float coupling[BATCH];   /* the speed at one point that a unit impulse at the other gives */
    float first_mass[BATCH]; /* of the first, while the second is held */
} BatchBlock;

static inline BatchBlock *block_of(Batch *batch)
{
    return (void *)&batch->points[2];
}

/* Batches that lie end to end, and have the same number of points. */
typedef struct {
    char *start;
    uint32_t count;
    int points;
} BatchRun;

static inline size_t batch_size(int points)
{
    return sizeof(Batch) + (size_t)points * sizeof(BatchPoint) +
           (points == 2 ? sizeof(BatchBlock) : 0);
}

static inline Batch *run_batch(const BatchRun *run, size_t index)
{
    return (void *)(run->start + index * batch_size(run->points));
}

typedef enum {
    PASS_LOAD, /* from the contacts */
    PASS_WARM_START,
    PASS_MEASURE, /* the gaps, from the poses */
    PASS_SOLVE,
    PASS_RELAX, /* measures, and takes back the speed that undoing an overlap has left */
    PASS_STORE
} Pass;

void contacts_pass(Pass pass, const Substep *substep, const BatchRun *runs, size_t count,
                   SolverContact *contacts);

/* contacts_pass chooses between these. */
void contacts_pass_avx2(Pass pass, const Substep *substep, const BatchRun *runs, size_t count,
                        SolverContact *contacts);

#endif
