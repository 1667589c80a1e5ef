/* The contact solver, for vectors of any width. The file that includes this gives it:
 *
 *   WIDTH, Lanes, LaneMask    how many floats; their vector; that of a comparison
 *   LANES_FUNCTION            how to declare a function on them
 *   gather, scatter           between a Quad for each lane and four Lanes
 *   lanes_min, lanes_max      a < b ? a : b, and a > b ? a : b */

_Static_assert(sizeof(SolverContact) == 4 * sizeof(Quad), "a contact is read as four quads");

#define CONTACT_DAMPING 10

#define AT(field) (*(Lanes *)&(field)[lane])

typedef struct {
    Lanes bias_rate, scale;
} SoftLanes;

typedef struct {
    Rows rows;
    SolverContact *contacts;
    Lanes h, inverse_h;
    SoftLanes soft, firm;
} Constants;

LANES_FUNCTION Lanes splat(double value)
{
    return (Lanes){0} + (float)value;
}

LANES_FUNCTION Lanes choose(LaneMask mask, Lanes yes, Lanes no)
{
    return (Lanes)((mask & (LaneMask)yes) | (~mask & (LaneMask)no));
}

LANES_FUNCTION Lanes only(LaneMask mask, Lanes value)
{
    return (Lanes)(mask & (LaneMask)value);
}

LANES_FUNCTION Lanes inverse(Lanes value)
{
    LaneMask positive = value > 0;
    return only(positive, 1 / choose(positive, value, splat(1)));
}

LANES_FUNCTION SoftLanes soft_lanes(double hertz, double h)
{
    Softness soft = softness(hertz, CONTACT_DAMPING, h);
    return (SoftLanes){splat(soft.bias_rate), splat(soft.mass_scale)};
}

LANES_FUNCTION Quads gather_rows(const Quad *rows, const uint32_t *numbers)
{
    return gather(rows, 1, numbers);
}

LANES_FUNCTION Lanes effective_mass(Batch *batch, int lane, Lanes arm_a, Lanes arm_b)
{
    return inverse(AT(batch->mass_a) + AT(batch->mass_b) + AT(batch->inertia_a) * arm_a * arm_a +
                   AT(batch->inertia_b) * arm_b * arm_b);
}

LANES_FUNCTION void load_point(const Constants *k, Batch *batch, int lane, int index, Lanes arm,
                               Lanes gap, Lanes force)
{
    BatchPoint *point = &batch->points[index];
    AT(point->arm) = arm;
    AT(point->mass) = effective_mass(batch, lane, arm, arm + AT(batch->arm_offset));
    AT(point->first_gap) = AT(point->gap) = gap;
    AT(point->impulse) = force * k->h;
}

/* Points that the bodies cannot tell apart are solved one after the other. */
LANES_FUNCTION void couple_points(Batch *batch, int lane)
{
    BatchPoint *first = &batch->points[0], *second = &batch->points[1];
    Lanes offset = AT(batch->arm_offset);
    Lanes coupling = AT(batch->mass_a) + AT(batch->mass_b) +
                     AT(batch->inertia_a) * AT(first->arm) * AT(second->arm) +
                     AT(batch->inertia_b) * (AT(first->arm) + offset) * (AT(second->arm) + offset);
    Lanes distinct = 1 - (coupling * AT(first->mass)) * (coupling * AT(second->mass));
    AT(block_of(batch)->coupling) = coupling;
    AT(block_of(batch)->first_mass) = AT(first->mass) * inverse(only(distinct > 0.002F, distinct));
}

LANES_FUNCTION void load(const Constants *k, Batch *batch, int lane, int points)
{
    const Quad *quads = (const void *)k->contacts;
    const uint32_t *numbers = &batch->contact[lane];
    Quads a = gather_rows(k->rows.masses, &batch->a[lane]);
    Quads b = gather_rows(k->rows.masses, &batch->b[lane]);
    AT(batch->mass_a) = a.x;
    AT(batch->inertia_a) = a.y;
    AT(batch->mass_b) = b.x;
    AT(batch->inertia_b) = b.y;
    AT(batch->friction) = gather(quads, 4, numbers).spare;
    Quads second = gather(quads + 1, 4, numbers);
    AT(batch->normal_x) = second.x;
    AT(batch->normal_y) = second.y;
    AT(batch->tangent_arm_a) = second.turn;
    AT(batch->tangent_arm_b) = second.spare;
    AT(batch->tangent_mass) = effective_mass(batch, lane, second.turn, second.spare);
    Quads third = gather(quads + 2, 4, numbers), fourth = gather(quads + 3, 4, numbers);
    AT(batch->arm_offset) = third.x;
    AT(batch->tangent_impulse) = third.y * k->h;
    load_point(k, batch, lane, 0, third.turn, third.spare, fourth.x);
    if (points == 2) {
        load_point(k, batch, lane, 1, fourth.y, fourth.turn, fourth.spare);
        couple_points(batch, lane);
    }
}

/* What is not a number must not outlive the step. */
LANES_FUNCTION Lanes or_zero(Lanes value)
{
    return only((value < 1e37F) & (value > -1e37F), value);
}

LANES_FUNCTION void store(const Constants *k, Batch *batch, int lane, int points)
{
    Quad *quads = (void *)k->contacts;
    BatchPoint *first = &batch->points[0], *second = &batch->points[points - 1];
    Quads third = {AT(batch->arm_offset), or_zero(AT(batch->tangent_impulse) * k->inverse_h),
                   AT(first->arm), or_zero(AT(first->gap))};
    Quads fourth = {or_zero(AT(first->impulse) * k->inverse_h), {0}, {0}, {0}};
    if (points == 2) {
        fourth.y = AT(second->arm);
        fourth.turn = or_zero(AT(second->gap));
        fourth.spare = or_zero(AT(second->impulse) * k->inverse_h);
    }
    scatter(quads + 2, 4, &batch->contact[lane], third);
    scatter(quads + 3, 4, &batch->contact[lane], fourth);
}

/* Applies impulses to a and b, but for the turn that the normal gives, and writes their rows.
 * The tangent is the normal turned clockwise. */
LANES_FUNCTION void push(const Constants *k, Batch *batch, int lane, Quads a, Quads b, Lanes normal,
                         Lanes tangent)
{
    Lanes x = normal * AT(batch->normal_x) - tangent * AT(batch->normal_y);
    Lanes y = normal * AT(batch->normal_y) + tangent * AT(batch->normal_x);
    a.x += AT(batch->mass_a) * x;
    a.y += AT(batch->mass_a) * y;
    a.turn += AT(batch->inertia_a) * AT(batch->tangent_arm_a) * tangent;
    b.x -= AT(batch->mass_b) * x;
    b.y -= AT(batch->mass_b) * y;
    b.turn -= AT(batch->inertia_b) * AT(batch->tangent_arm_b) * tangent;
    scatter(k->rows.velocities, 1, &batch->a[lane], a);
    scatter(k->rows.velocities, 1, &batch->b[lane], b);
}

LANES_FUNCTION void warm_start(const Constants *k, Batch *batch, int lane, int points)
{
    Quads a = gather_rows(k->rows.velocities, &batch->a[lane]);
    Quads b = gather_rows(k->rows.velocities, &batch->b[lane]);
    Lanes normal = AT(batch->points[0].impulse);
    Lanes moment = normal * AT(batch->points[0].arm);
    if (points == 2) {
        normal += AT(batch->points[1].impulse);
        moment += AT(batch->points[1].impulse) * AT(batch->points[1].arm);
    }
    a.turn += AT(batch->inertia_a) * moment;
    b.turn -= AT(batch->inertia_b) * (moment + normal * AT(batch->arm_offset));
    push(k, batch, lane, a, b, normal, AT(batch->tangent_impulse));
}

LANES_FUNCTION void measure(const Constants *k, Batch *batch, int lane, int points)
{
    Quads a = gather_rows(k->rows.poses, &batch->a[lane]);
    Quads b = gather_rows(k->rows.poses, &batch->b[lane]);
    Lanes opening = (a.x - b.x) * AT(batch->normal_x) + (a.y - b.y) * AT(batch->normal_y) -
                    b.turn * AT(batch->arm_offset);
    Lanes turn = a.turn - b.turn;
#pragma GCC unroll 2
    for (int i = 0; i < points; i++) {
        BatchPoint *point = &batch->points[i];
        AT(point->gap) = AT(point->first_gap) + (opening + turn * AT(point->arm));
    }
}

/* The speed at which a point may close, or must part, to end the substep where it should. */
LANES_FUNCTION Lanes soft_error(const Constants *k, Lanes bias_rate, Lanes gap, Lanes speed)
{
    return speed + gap * choose(gap > 0, k->inverse_h, bias_rate);
}

/* A point that has yet to touch is left at full speed, for a bounce to find. */
LANES_FUNCTION Lanes rigid_error(const Constants *k, Lanes gap, Lanes impulse, Lanes speed)
{
    Lanes error = speed + lanes_max(gap, splat(0)) * k->inverse_h;
    return only((gap <= 0) | (impulse > 0) | (error > 0), error);
}

/* Both points at once, or a box that lands flat would be set rocking. The first is put where it
 * would be if both could pull; one pass over the two then gives the exact answer. */
LANES_FUNCTION void solve_two(Batch *batch, int lane, Lanes *impulses, const Lanes *errors)
{
    BatchPoint *first = &batch->points[0], *second = &batch->points[1];
    Lanes coupling = AT(block_of(batch)->coupling), alone = errors[1] * AT(second->mass);
    Lanes guess =
        lanes_max(-impulses[0], (coupling * alone - errors[0]) * AT(block_of(batch)->first_mass));
    Lanes change = lanes_max(-impulses[1], -alone - coupling * AT(second->mass) * guess);
    impulses[0] =
        lanes_max(impulses[0] - AT(first->mass) * (errors[0] + coupling * change), splat(0));
    impulses[1] += change;
}

LANES_FUNCTION void solve(const Constants *k, Batch *batch, int lane, int points, bool relax)
{
    Quads a = gather_rows(k->rows.velocities, &batch->a[lane]);
    Quads b = gather_rows(k->rows.velocities, &batch->b[lane]);
    Lanes x = a.x - b.x, y = a.y - b.y, spin = a.turn - b.turn;
    Lanes parting =
        x * AT(batch->normal_x) + y * AT(batch->normal_y) - b.turn * AT(batch->arm_offset);
    Lanes sliding = y * AT(batch->normal_x) - x * AT(batch->normal_y);
    BatchPoint *first = &batch->points[0], *last = &batch->points[points - 1];
    LaneMask fixed = AT(batch->mass_b) == 0;
    LaneMask sunk = lanes_min(AT(first->gap), AT(last->gap)) <= 0;
    Lanes bias_rate = choose(fixed, k->firm.bias_rate, k->soft.bias_rate);
    Lanes scale = choose(sunk, choose(fixed, k->firm.scale, k->soft.scale), splat(1));
    Lanes impulses[2], errors[2];
#pragma GCC unroll 2
    for (int i = 0; i < points; i++) {
        BatchPoint *point = &batch->points[i];
        Lanes speed = parting + spin * AT(point->arm), gap = AT(point->gap);
        impulses[i] = AT(point->impulse);
        if (relax) {
            errors[i] = rigid_error(k, gap, impulses[i], speed);
        } else {
            errors[i] = scale * soft_error(k, bias_rate, gap, speed);
            impulses[i] *= scale;
        }
    }
    if (points == 2)
        solve_two(batch, lane, impulses, errors);
    else
        impulses[0] = lanes_max(impulses[0] - AT(first->mass) * errors[0], splat(0));
    Lanes added = impulses[0] - AT(first->impulse), load = AT(first->impulse) = impulses[0];
    Lanes moment = added * AT(first->arm);
    if (points == 2) {
        Lanes change = impulses[1] - AT(last->impulse);
        AT(last->impulse) = impulses[1];
        added += change;
        load += impulses[1];
        moment += change * AT(last->arm);
    }
    a.turn += AT(batch->inertia_a) * moment;
    b.turn -= AT(batch->inertia_b) * (moment + added * AT(batch->arm_offset));
    sliding += a.turn * AT(batch->tangent_arm_a) - b.turn * AT(batch->tangent_arm_b);
    Lanes old = AT(batch->tangent_impulse), grip = AT(batch->friction) * load;
    Lanes tangent = lanes_min(lanes_max(old - AT(batch->tangent_mass) * sliding, -grip), grip);
    AT(batch->tangent_impulse) = tangent;
    push(k, batch, lane, a, b, added, tangent - old);
}

/* `pass` and `points` are constants wherever this is inlined. */
LANES_FUNCTION void run_pass(Pass pass, const Constants *k, const BatchRun *run, int points)
{
    char *end = run->start + run->count * batch_size(points);
    for (char *next = run->start; next < end; next += batch_size(points)) {
        Batch *batch = (void *)next;
        for (int lane = 0; lane < BATCH; lane += WIDTH) {
            if (pass == PASS_LOAD)
                load(k, batch, lane, points);
            if (pass == PASS_WARM_START)
                warm_start(k, batch, lane, points);
            if (pass == PASS_MEASURE || pass == PASS_RELAX)
                measure(k, batch, lane, points);
            if (pass == PASS_SOLVE || pass == PASS_RELAX)
                solve(k, batch, lane, points, pass == PASS_RELAX);
            if (pass == PASS_STORE)
                store(k, batch, lane, points);
        }
    }
}

LANES_FUNCTION void run_all(Pass pass, const Constants *k, const BatchRun *runs, size_t count)
{
    for (const BatchRun *run = runs; run < runs + count; run++) {
        if (run->points == 1)
            run_pass(pass, k, run, 1);
        else
            run_pass(pass, k, run, 2);
    }
}

LANES_FUNCTION void lanes_pass(Pass pass, const Substep *substep, const BatchRun *runs,
                               size_t count, SolverContact *contacts)
{
    double h = substep->h;
    Constants k = {
        .rows = substep->rows, .contacts = contacts, .h = splat(h), .inverse_h = splat(1 / h)};
    switch (pass) {
    case PASS_LOAD:
        run_all(PASS_LOAD, &k, runs, count);
        break;
    case PASS_WARM_START:
        run_all(PASS_WARM_START, &k, runs, count);
        break;
    case PASS_MEASURE:
        run_all(PASS_MEASURE, &k, runs, count);
        break;
    case PASS_SOLVE:
        k.soft = soft_lanes(substep->hertz, h);
        k.firm = soft_lanes(2 * substep->hertz, h);
        run_all(PASS_SOLVE, &k, runs, count);
        break;
    case PASS_RELAX:
        run_all(PASS_RELAX, &k, runs, count);
        break;
    case PASS_STORE:
        run_all(PASS_STORE, &k, runs, count);
        break;
    }
}
