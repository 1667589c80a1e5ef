#include "step/solver/joint_solver.h"

#include "step/solver/joint.h"

#define JOINT_DAMPING 2

/* Times a contact's frequency. Where the passes converge slowly, as along a chain of light links,
 * the warm start shakes a joint apart unless omega * h is under the root of 2. */
#define JOINT_STIFFNESS (4.0 / 3)

static const Softness rigid_softness = {0, 1, 0};

/* The two bodies of a joint, while it is being solved. */
typedef struct {
    JointRow *row;
    Vec velocities[2];
    double spins[2], masses[2], inertias[2]; /* inverse */
    double h;
    Softness soft;
} Couple;

/* One degree of freedom, as each body feels it. */
typedef struct {
    Vec along;
    double arms[2];
} Freedom;

static const Freedom turning = {{0, 0}, {1, 1}};

static void measure(const Rows *rows, JointRow *row)
{
    Quad a = rows->poses[row->rows[0]], b = rows->poses[row->rows[1]];
    Vec turn_b = unit_at_turn(b[TURN]);
    row->arms[0] = vec_rotate(row->first_arms[0], unit_at_turn(a[TURN]));
    row->arms[1] = vec_rotate(row->first_arms[1], turn_b);
    Vec swing = vec_sub(vec_sub(row->arms[0], row->first_arms[0]),
                        vec_sub(row->arms[1], row->first_arms[1]));
    Vec shift = {(double)a[X] - b[X], (double)a[Y] - b[Y]};
    row->offset = vec_add(row->first_offset, vec_add(shift, swing));
    row->angle = row->first_angle + ((double)a[TURN] - b[TURN]);
    JointKind kind = row->joint->kind;
    if (kind == JOINT_SLIDER)
        row->axis = vec_rotate(row->first_axis, turn_b);
    else if (kind >= JOINT_ROD && kind <= JOINT_SPRING)
        row->axis = vec_unit(row->offset);
}

void joint_row_load(JointRow *row, Joint *joint, const uint32_t *rows, const Vec *centers, double h)
{
    Vec ends[2] = {joint_point(joint, 0), joint_point(joint, 1)};
    *row = (JointRow){.joint = joint, .rows = {rows[0], rows[1]}, .max_force = joint->max_force};
    for (int end = 0; end < 2; end++)
        row->arms[end] = row->first_arms[end] = vec_sub(ends[end], centers[end]);
    row->offset = row->first_offset = vec_sub(ends[0], ends[1]);
    row->angle = row->first_angle = joint_angle(joint);
    row->axis = row->first_axis =
        joint->kind == JOINT_SLIDER ? joint_axis(joint) : vec_unit(row->offset);
    for (int i = 0; i < LOAD_COUNT; i++)
        row->impulses[i] = joint->loads[i] * h;
}

void joints_store(const Substep *substep, const JointRow *rows, size_t count)
{
    for (const JointRow *row = rows; row < rows + count; row++) {
        for (int i = 0; i < LOAD_COUNT; i++) {
            double load = row->impulses[i] / substep->h;
            row->joint->loads[i] = isfinite(load) ? load : 0;
        }
    }
}

static inline void take_up(Couple *couple, const Rows *rows, JointRow *row)
{
    couple->row = row;
    for (int end = 0; end < 2; end++) {
        Quad velocity = rows->velocities[row->rows[end]], mass = rows->masses[row->rows[end]];
        couple->velocities[end] = (Vec){velocity[X], velocity[Y]};
        couple->spins[end] = velocity[TURN];
        couple->masses[end] = mass[INVERSE_MASS];
        couple->inertias[end] = mass[INVERSE_INERTIA];
    }
}

static inline void put_down(const Couple *couple, const Rows *rows)
{
    for (int end = 0; end < 2; end++) {
        Vec velocity = couple->velocities[end];
        if (couple->masses[end] > 0)
            rows->velocities[couple->row->rows[end]] =
                (Quad){(float)velocity.x, (float)velocity.y, (float)couple->spins[end], 0};
    }
}

static inline void apply(Couple *couple, const Freedom *freedom, double impulse)
{
    Vec push = vec_scale(freedom->along, impulse);
    couple->velocities[0] = vec_add(couple->velocities[0], vec_scale(push, couple->masses[0]));
    couple->velocities[1] = vec_sub(couple->velocities[1], vec_scale(push, couple->masses[1]));
    couple->spins[0] += couple->inertias[0] * freedom->arms[0] * impulse;
    couple->spins[1] -= couple->inertias[1] * freedom->arms[1] * impulse;
}

static inline double speed_of(const Couple *couple, const Freedom *freedom)
{
    return vec_dot(vec_sub(couple->velocities[0], couple->velocities[1]), freedom->along) +
           couple->spins[0] * freedom->arms[0] - couple->spins[1] * freedom->arms[1];
}

static inline double coupling(const Couple *couple, const Freedom *one, const Freedom *other)
{
    return (couple->masses[0] + couple->masses[1]) * vec_dot(one->along, other->along) +
           couple->inertias[0] * one->arms[0] * other->arms[0] +
           couple->inertias[1] * one->arms[1] * other->arms[1];
}

static inline Freedom freedom_along(const JointRow *row, Vec along)
{
    /* A slider's track goes with the second body, and is pushed where the first has got to. */
    Vec arm = row->joint->kind == JOINT_SLIDER ? vec_add(row->arms[1], row->offset) : row->arms[1];
    return (Freedom){along, {vec_cross(row->arms[0], along), vec_cross(arm, along)}};
}

/* That which a motor drives and the limits bound. */
static Freedom free_way(const JointRow *row)
{
    return row->joint->kind == JOINT_HINGE ? turning : freedom_along(row, row->axis);
}

static inline void solve_freedom(Couple *couple, const Freedom *freedom, int load, double bias,
                                 Softness soft, double least, double most)
{
    double *total = &couple->row->impulses[load];
    double inverse_mass = coupling(couple, freedom, freedom);
    double needed = inverse_mass > 0 ? -(speed_of(couple, freedom) + bias) / inverse_mass : -*total;
    double impulse =
        clamp(*total + soft.mass_scale * needed - soft.impulse_scale * *total, least, most);
    apply(couple, freedom, impulse - *total);
    *total = impulse;
}

static void hold(Couple *couple, const Freedom *freedom, int load, double error, Softness soft)
{
    solve_freedom(couple, freedom, load, soft.bias_rate * error, soft, -INFINITY, INFINITY);
}

/* `room` is what is left before the limit, on the side that `sign` pushes towards. */
static void limit(Couple *couple, const Freedom *freedom, int load, double room, double sign)
{
    if (room == INFINITY)
        return;
    Softness soft = room > 0 ? (Softness){1 / couple->h, 1, 0} : couple->soft;
    solve_freedom(couple, freedom, load, sign * soft.bias_rate * room, soft,
                  sign > 0 ? 0 : -INFINITY, sign > 0 ? INFINITY : 0);
}

static double speed_into(const Couple *couple, double room)
{
    return room > 0 ? room / couple->h : room * couple->soft.bias_rate;
}

static void drive_and_limit(Couple *couple, double value)
{
    const JointRow *row = couple->row;
    const Joint *joint = row->joint;
    Freedom freedom = free_way(row);
    double most = row->max_force * couple->h;
    /* A motor of no set strength would overrun a limit, so it stops there. */
    double speed = clamp(joint->motor_speed, -speed_into(couple, value - joint->lower),
                         speed_into(couple, joint->upper - value));
    if (joint->motorised)
        solve_freedom(couple, &freedom, LOAD_MOTOR, -speed, rigid_softness, -most, most);
    limit(couple, &freedom, LOAD_LOWER, value - joint->lower, 1);
    limit(couple, &freedom, LOAD_UPPER, joint->upper - value, -1);
}

/* Holds the two ends together, in both directions at once. */
static void pin(Couple *couple, Softness soft, double most)
{
    JointRow *row = couple->row;
    Freedom x = freedom_along(row, (Vec){1, 0}), y = freedom_along(row, (Vec){0, 1});
    double kxx = coupling(couple, &x, &x), kxy = coupling(couple, &x, &y);
    double kyy = coupling(couple, &y, &y), determinant = kxx * kyy - kxy * kxy;
    Vec error = vec_add((Vec){speed_of(couple, &x), speed_of(couple, &y)},
                        vec_scale(row->offset, soft.bias_rate));
    Vec needed = {kxy * error.y - kyy * error.x, kxy * error.x - kxx * error.y};
    Vec old = {row->impulses[LOAD_X], row->impulses[LOAD_Y]};
    Vec total = vec_add(vec_scale(old, 1 - soft.impulse_scale),
                        vec_scale(needed, determinant > 0 ? soft.mass_scale / determinant : 0));
    if (vec_dot(total, total) > most * most)
        total = vec_scale(vec_unit(total), most);
    apply(couple, &x, total.x - old.x);
    apply(couple, &y, total.y - old.y);
    row->impulses[LOAD_X] = total.x;
    row->impulses[LOAD_Y] = total.y;
}

typedef struct {
    Freedom freedom;
    int load;
    double error;
} Lock;

enum { MOST_LOCKS = 3 };

/* Holds several freedoms at once, by Gaussian elimination. One after the other, they would undo
 * each other's work wherever an arm is long. */
static inline void hold_all(Couple *couple, const Lock *locks, int count)
{
    Softness soft = couple->soft;
    double k[MOST_LOCKS][MOST_LOCKS], needed[MOST_LOCKS];
    for (int i = 0; i < count; i++) {
        needed[i] = -speed_of(couple, &locks[i].freedom) - soft.bias_rate * locks[i].error;
        for (int j = i; j < count; j++)
            k[i][j] = coupling(couple, &locks[i].freedom, &locks[j].freedom);
    }
    for (int i = 0; i < count; i++) {
        k[i][i] = k[i][i] > 0 ? 1 / k[i][i] : 0;
        for (int row = i + 1; row < count; row++) {
            double factor = k[i][row] * k[i][i];
            needed[row] -= factor * needed[i];
            for (int j = row; j < count; j++)
                k[row][j] -= factor * k[i][j];
        }
    }
    for (int i = count; i-- > 0;) {
        for (int j = i + 1; j < count; j++)
            needed[i] -= k[i][j] * needed[j];
        needed[i] *= k[i][i];
        double *total = &couple->row->impulses[locks[i].load];
        double change = soft.mass_scale * needed[i] - soft.impulse_scale * *total;
        apply(couple, &locks[i].freedom, change);
        *total += change;
    }
}

static void solve_distance(Couple *couple, bool relax)
{
    const JointRow *row = couple->row;
    const Joint *joint = row->joint;
    Freedom freedom = freedom_along(row, row->axis);
    double stretch = vec_dot(row->offset, row->axis) - joint->length;
    if (joint->kind == JOINT_ROD)
        hold(couple, &freedom, LOAD_AXIS, stretch, couple->soft);
    else if (joint->kind == JOINT_ROPE)
        limit(couple, &freedom, LOAD_AXIS, -stretch, -1);
    else if (!relax)
        hold(couple, &freedom, LOAD_AXIS, stretch,
             softness(joint->frequency, joint->damping, couple->h));
}

static void solve_joint(Couple *couple, bool relax)
{
    const JointRow *row = couple->row;
    const Joint *joint = row->joint;
    switch (joint->kind) {
    case JOINT_HINGE:
        drive_and_limit(couple, row->angle);
        pin(couple, couple->soft, INFINITY);
        break;
    case JOINT_WELD: {
        Lock locks[] = {{turning, LOAD_ANGLE, row->angle},
                        {freedom_along(row, (Vec){1, 0}), LOAD_X, row->offset.x},
                        {freedom_along(row, (Vec){0, 1}), LOAD_Y, row->offset.y}};
        hold_all(couple, locks, 3);
        break;
    }
    case JOINT_SLIDER: {
        Freedom across = freedom_along(row, vec_clockwise(row->axis));
        drive_and_limit(couple, vec_dot(row->offset, row->axis));
        Lock locks[] = {{turning, LOAD_ANGLE, row->angle},
                        {across, LOAD_AXIS, vec_dot(row->offset, across.along)}};
        hold_all(couple, locks, 2);
        break;
    }
    case JOINT_DRAG:
        if (!relax)
            pin(couple, softness(joint->frequency, joint->damping, couple->h),
                row->max_force * couple->h);
        break;
    default:
        solve_distance(couple, relax);
    }
}

void joints_solve(const Substep *substep, JointRow *rows, size_t count, bool relax)
{
    if (count == 0)
        return;
    Couple couple = {.h = substep->h};
    couple.soft = relax ? rigid_softness
                        : softness(JOINT_STIFFNESS * substep->hertz, JOINT_DAMPING, substep->h);
    for (JointRow *row = rows; row < rows + count; row++) {
        if (relax)
            measure(&substep->rows, row);
        take_up(&couple, &substep->rows, row);
        solve_joint(&couple, relax);
        put_down(&couple, &substep->rows);
    }
}

void joints_warm_start(const Substep *substep, JointRow *rows, size_t count)
{
    Couple couple;
    for (JointRow *row = rows; row < rows + count; row++) {
        const double *impulses = row->impulses;
        Vec axis = row->joint->kind == JOINT_SLIDER ? vec_clockwise(row->axis) : row->axis;
        Vec pull = vec_add((Vec){impulses[LOAD_X], impulses[LOAD_Y]},
                           vec_scale(axis, impulses[LOAD_AXIS]));
        Freedom pulling = freedom_along(row, pull), driving = free_way(row);
        take_up(&couple, &substep->rows, row);
        apply(&couple, &pulling, 1);
        apply(&couple, &turning, impulses[LOAD_ANGLE]);
        apply(&couple, &driving,
              impulses[LOAD_MOTOR] + impulses[LOAD_LOWER] + impulses[LOAD_UPPER]);
        put_down(&couple, &substep->rows);
    }
}
