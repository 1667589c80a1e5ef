/* Lends a body inertia for a step, where its own is too little to solve for. */
#include "step/solver/constraint_graph.h"

#define HEAVY 2         /* times the mass */
#define SQUARELY 0.95   /* a cosine */
#define LONGEST_ARM 7.5 /* radii of gyration: fewer would slow a pendulum by over 1% */

static size_t first_outer_of(const Solver *solver, const Graph *graph, uint32_t slot)
{
    size_t low = graph->first_outer, high = solver->contacts.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (solver->contacts.items[middle].a < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Whether the level bears the shape along `up`, on both sides of the point with this arm. */
static bool is_borne(const Solver *solver, const Graph *graph, uint32_t slot, Vec up, double arm)
{
    bool before = false, after = false;
    for (size_t i = first_outer_of(solver, graph, slot);
         i < solver->contacts.count && solver->contacts.items[i].a == slot; i++) {
        const SolverContact *contact = &solver->contacts.items[i];
        if (graph->outer_rows[i - graph->first_outer] != STILL_ROW || !contact->touching ||
            vec_dot((Vec){contact->normal_x, contact->normal_y}, up) < SQUARELY)
            continue;
        for (int point = 0; point <= contact->two_points; point++) {
            before |= contact->points[point].arm < arm;
            after |= contact->points[point].arm > arm;
        }
    }
    return before && after;
}

static void brace(const World *world, const Solver *solver, const Graph *graph,
                  const SolverContact *contact)
{
    const Rigid *a = rigid_at(solver, contact->a), *b = rigid_at(solver, contact->b);
    const Rigid *light = a->mass < b->mass ? a : b, *heavy = light == a ? b : a;
    if (heavy->mass < HEAVY * light->mass || light->round)
        return;
    Vec up = vec_scale((Vec){contact->normal_x, contact->normal_y}, light == a ? -1 : 1);
    double arm = (contact->points[0].arm + contact->points[contact->two_points].arm) / 2;
    double scale = 1 / (heavy->mass * graph->rows.masses[light->row][INVERSE_MASS]);
    bool sliding = fabs(vec_cross(world->velocities[light->slot], up)) > light->thickness;
    if (scale < 1 && !sliding &&
        is_borne(solver, graph, light == a ? contact->a : contact->b, up,
                 light == a ? -arm : arm + contact->arm_offset)) {
        graph->rows.masses[light->row] *= (float)scale;
        graph->rows.accelerations[light->row] *= (float)scale;
    }
}

/* A light body that a heavy one presses squarely against the level has nowhere to go, so its
 * inertia is of no account. Solved with its own, it would pass the load on slowly, and throw the
 * heavy one back like a spring. So it borrows the heavy one's. */
void brace_light_bodies(const World *world, const Solver *solver, const Graph *graph)
{
    bool any = false;
    for (size_t i = 0; i < solver->islands.count; i++) {
        const Island *island = &solver->islands.items[i];
        any |= island->anchored && island->most_mass >= HEAVY * island->least_mass;
    }
    for (size_t i = 0; any && i < graph->first_outer; i++)
        brace(world, solver, graph, &solver->contacts.items[i]);
}

/* A joint far outside a small body has almost no mass to one side. As it pulls straight, it would
 * spin the body by radians in a substep, which feeds on itself. */
bool steady_joined_bodies(const Rows *rows, const JointRow *joint)
{
    double lightness = (double)rows->masses[joint->rows[0]][INVERSE_MASS] +
                       rows->masses[joint->rows[1]][INVERSE_MASS];
    bool lent = false;
    for (int end = 0; end < 2; end++) {
        uint32_t row = joint->rows[end];
        double own =
            vec_dot(joint->arms[end], joint->arms[end]) * rows->masses[row][INVERSE_INERTIA];
        double most = LONGEST_ARM * LONGEST_ARM * lightness;
        if (own <= most)
            continue;
        rows->masses[row][INVERSE_INERTIA] *= (float)(most / own);
        rows->accelerations[row][TURN] *= (float)(most / own);
        lent = true;
    }
    return lent;
}
