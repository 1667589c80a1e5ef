#include "step/solver/restitution.h"

/* A spare part of a row's mass holds the last round in which it is worth another look. */
enum { MOST_ROUNDS = 16, DUE_UNTIL = 2 };

/* A direction at a point, as each body feels it. */
typedef struct {
    Vec along;
    double arm_a, arm_b;
} Line;

typedef struct {
    const Rows *rows;
    uint32_t a, b;
} Pairing;

static double along(const Pairing *pair, const Quad *of, const Line *line)
{
    Quad a = of[pair->a], b = of[pair->b];
    return ((double)a[X] - b[X]) * line->along.x + ((double)a[Y] - b[Y]) * line->along.y +
           a[TURN] * line->arm_a - b[TURN] * line->arm_b;
}

/* The speed along one line that a unit impulse along another gives. */
static double coupling(const Pairing *pair, const Line *one, const Line *other)
{
    Quad a = pair->rows->masses[pair->a], b = pair->rows->masses[pair->b];
    return ((double)a[INVERSE_MASS] + b[INVERSE_MASS]) * vec_dot(one->along, other->along) +
           a[INVERSE_INERTIA] * one->arm_a * other->arm_a +
           b[INVERSE_INERTIA] * one->arm_b * other->arm_b;
}

/* The substep will move it at its new velocity from the start, so it starts from further back. */
static void kick_row(const Rows *rows, uint32_t row, Vec impulse, double moment, double time)
{
    Quad mass = rows->masses[row];
    Quad change = {(float)(impulse.x * mass[INVERSE_MASS]), (float)(impulse.y * mass[INVERSE_MASS]),
                   (float)(moment * mass[INVERSE_INERTIA]), 0};
    rows->velocities[row] += change;
    rows->poses[row] -= change * (float)time;
}

static void kick(const Pairing *pair, const Line *line, double impulse, double time)
{
    kick_row(pair->rows, pair->a, vec_scale(line->along, impulse), line->arm_a * impulse, time);
    kick_row(pair->rows, pair->b, vec_scale(line->along, -impulse), -line->arm_b * impulse, time);
}

typedef struct {
    Line line;
    double time;  /* or INFINITY */
    double speed; /* of approach, then */
} Arrival;

static Arrival arrival_of(const Substep *substep, const Pairing *pair, const Bouncer *bouncer,
                          int index)
{
    const Batch *batch = bouncer->batch;
    const BatchPoint *point = &batch->points[index];
    int lane = bouncer->lane;
    Line line = {{batch->normal_x[lane], batch->normal_y[lane]},
                 point->arm[lane],
                 (double)point->arm[lane] + batch->arm_offset[lane]};
    double speed = -along(pair, pair->rows->velocities, &line);
    if (!(speed > bouncer->least_speed))
        return (Arrival){line, INFINITY, 0};
    double gap = point->first_gap[lane] + along(pair, pair->rows->poses, &line);
    double time = max_of(gap, 0) / speed;
    if (time > substep->h)
        return (Arrival){line, INFINITY, 0};
    /* A substep's velocity is the true one at its middle. */
    double late = along(pair, pair->rows->accelerations, &line) * (time - substep->h / 2);
    return (Arrival){line, time, max_of(speed - late, speed / 2)};
}

/* A face that lands flat takes the blow at both ends. False if either would have to pull. */
static bool share_blow(const Pairing *pair, const Arrival *ends, double gain, double *impulses)
{
    double k00 = coupling(pair, &ends[0].line, &ends[0].line);
    double k01 = coupling(pair, &ends[0].line, &ends[1].line);
    double k11 = coupling(pair, &ends[1].line, &ends[1].line);
    double determinant = k00 * k11 - k01 * k01;
    if (!(determinant > 1e-6 * k00 * k11))
        return false;
    impulses[0] = gain * (k11 * ends[0].speed - k01 * ends[1].speed) / determinant;
    impulses[1] = gain * (k00 * ends[1].speed - k01 * ends[0].speed) / determinant;
    return impulses[0] > 0 && impulses[1] > 0;
}

static bool bounce(const Substep *substep, Bouncer *bouncer)
{
    Batch *batch = bouncer->batch;
    int lane = bouncer->lane;
    Pairing pair = {&substep->rows, bouncer->a, bouncer->b};
    Arrival ends[2] = {arrival_of(substep, &pair, bouncer, 0), {.time = INFINITY}};
    if (bouncer->points == 2)
        ends[1] = arrival_of(substep, &pair, bouncer, 1);
    int first = ends[1].time < ends[0].time;
    double time = ends[first].time, gain = 1 + (double)bouncer->restitution, impulses[2] = {0, 0};
    if (time == INFINITY)
        return false;
    if (bouncer->speed == 0) {
        const Rows *rows = pair.rows;
        bouncer->speed = (float)ends[first].speed;
        bouncer->places[0] = rows->poses[pair.a] + rows->velocities[pair.a] * (float)time;
        bouncer->places[1] = rows->poses[pair.b] + rows->velocities[pair.b] * (float)time;
    }
    if (ends[!first].time == INFINITY || !share_blow(&pair, ends, gain, impulses)) {
        const Line *line = &ends[first].line;
        impulses[first] = gain * ends[first].speed / coupling(&pair, line, line);
        impulses[!first] = 0;
    }
    for (int i = 0; i <= (bouncer->points == 2); i++) {
        kick(&pair, &ends[i].line, impulses[i], time);
        batch->points[i].impulse[lane] = 0;
    }
    Line tangent = {vec_clockwise(ends[0].line.along), batch->tangent_arm_a[lane],
                    batch->tangent_arm_b[lane]};
    double grip = batch->friction[lane] * (impulses[0] + impulses[1]);
    double stop = -along(&pair, pair.rows->velocities, &tangent) * batch->tangent_mass[lane];
    kick(&pair, &tangent, clamp(stop, -grip, grip), time);
    batch->tangent_impulse[lane] = 0;
    return true;
}

/* Most pairs are parting or at rest, which shows without a look at their gaps. */
static bool closes(const Rows *rows, const Bouncer *bouncer)
{
    const Batch *batch = bouncer->batch;
    int lane = bouncer->lane;
    Quad spins = rows->velocities[bouncer->b], relative = rows->velocities[bouncer->a] - spins;
    float parting = relative[X] * batch->normal_x[lane] + relative[Y] * batch->normal_y[lane] -
                    spins[TURN] * batch->arm_offset[lane];
    float turning = relative[TURN] * batch->points[0].arm[lane];
    float other = relative[TURN] * batch->points[bouncer->points - 1].arm[lane];
    return -parting - (turning < other ? turning : other) > bouncer->least_speed;
}

bool bounce_all(const Substep *substep, Bouncer *bouncers, size_t count)
{
    Quad *masses = substep->rows.masses;
    int round = 0;
    for (bool any = true; any && round < MOST_ROUNDS; round++) {
        any = false;
        for (Bouncer *bouncer = bouncers; bouncer < bouncers + count; bouncer++) {
            bool due =
                max_of(masses[bouncer->a][DUE_UNTIL], masses[bouncer->b][DUE_UNTIL]) >= round;
            if (!due || !closes(&substep->rows, bouncer) || !bounce(substep, bouncer))
                continue;
            any = true;
            masses[bouncer->a][DUE_UNTIL] = (float)round + 1;
            masses[bouncer->b][DUE_UNTIL] = bouncer->b == STILL_ROW ? 0 : (float)round + 1;
        }
    }
    for (size_t i = 0; round > 1 && i < count; i++)
        masses[bouncers[i].a][DUE_UNTIL] = masses[bouncers[i].b][DUE_UNTIL] = 0;
    return round > 1;
}
