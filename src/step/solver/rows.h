/* The bodies as the substeps see them: rows of single precision, relative to where each starts. */
#ifndef GRAZE_STEP_SOLVER_ROWS_H
#define GRAZE_STEP_SOLVER_ROWS_H

#include "base/f32x4.h"
#include "geom/trig.h"
#include "step/solver/state.h"

typedef f32x4 Quad;

/* The parts of a velocity, a pose or an acceleration; and of a mass. */
enum { X, Y, TURN };
enum { INVERSE_MASS, INVERSE_INERTIA };

/* All zero, for whatever stands still. */
enum { STILL_ROW = 0 };

typedef struct {
    Quad *velocities, *poses, *accelerations, *masses;
} Rows;

/* A constraint as a damped spring, stepped implicitly: Catto, "Soft Constraints", 2011. */
typedef struct {
    double bias_rate, mass_scale, impulse_scale;
} Softness;

static inline Softness softness(double hertz, double damping_ratio, double h)
{
    double omega = 2 * PI * hertz;
    double a1 = 2 * damping_ratio + h * omega, a2 = h * omega * a1;
    return (Softness){a1 > 0 ? omega / a1 : 0, a2 / (1 + a2), 1 / (1 + a2)};
}

/* The substeps of one level. */
typedef struct {
    Rows rows;
    double h;
    double hertz; /* of a contact between two bodies that move */
} Substep;

#endif
