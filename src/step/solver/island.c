/* Finds the groups of awake bodies that contacts and joints link, and how finely to step each. */
#include "step/solver/state.h"
#include "step/solver/union_find.h"

/* An island is stepped more finely only while its constraints, times 2^level, stay within this.
 * Strong gravity needs more, and is allowed up to four times as much. */
enum { ISLAND_BUDGET = 4096, COST_OF_CONTACT = 4, COST_OF_JOINT = 1 };

/* Level 0 bears this many of the lightest body, in a gravity of ten thicknesses a second squared.
 */
#define EASY_LOAD 4
#define EASY_GRAVITY 10

static Rigid *end_rigid(const Solver *solver, const Joint *joint, int end)
{
    return joint->ends[end].shape ? find_rigid(solver, joint->ends[end].shape->slot) : NULL;
}

static bool is_restless(const World *world, const Body *shape)
{
    const Body *body = body_owner(shape);
    return body->type == TYPE_CROWD || world->states.items[body->slot] & SLOT_MOVING ||
           (body->type == TYPE_KINEMATIC && (body_is_moving(body) || body->spin != 0));
}

static uint8_t level_of(const Island *island, double gravity)
{
    double weight = max_of(gravity / (EASY_GRAVITY * island->least_thickness), 1);
    double load = (island->mass / island->least_mass - 1) * weight;
    double budget = ISLAND_BUDGET * min_of(sqrt(weight), 4);
    uint8_t level = 0;
    while (level < LEVELS - 1 &&
           (load > EASY_LOAD << 2 * level || (island->jointed && level == 0)) &&
           island->constraints <= budget / (2 << level))
        level++;
    return level;
}

/* `costs` is by rigid. */
static void link_rigids(Solver *solver, uint32_t *parents, uint32_t *costs)
{
    const uint32_t *rigid_of = solver->rigid_of.items;
    for (size_t i = 0; i < solver->contacts.count; i++) {
        const SolverContact *contact = &solver->contacts.items[i];
        costs[rigid_of[contact->a]] += COST_OF_CONTACT;
        if (!contact->outer)
            set_unite(parents, rigid_of[contact->a], rigid_of[contact->b]);
    }
    for (const Joint *joint = solver->first_joint; joint; joint = joint->next) {
        const Rigid *a = end_rigid(solver, joint, 0), *b = end_rigid(solver, joint, 1);
        if (!joint_is_awake(solver, joint))
            continue;
        costs[(a ? a : b) - solver->rigids.items] += COST_OF_JOINT;
        if (a && b)
            set_unite(parents, rigid_of[a->slot], rigid_of[b->slot]);
    }
}

static void note_outsiders(const World *world, Solver *solver)
{
    for (size_t i = solver->contacts.count; i-- > 0 && solver->contacts.items[i].outer;) {
        const SolverContact *contact = &solver->contacts.items[i];
        Island *island = &solver->islands.items[rigid_at(solver, contact->a)->island];
        island->anchored = true;
        island->restless |= is_restless(world, world->bodies.items[contact->b]);
    }
    for (const Joint *joint = solver->first_joint; joint; joint = joint->next) {
        if (!joint_is_awake(solver, joint))
            continue;
        const Rigid *a = end_rigid(solver, joint, 0), *b = end_rigid(solver, joint, 1);
        Island *island = &solver->islands.items[(a ? a : b)->island];
        const Body *outsider = a && b ? NULL : joint->ends[a != NULL].shape;
        island->jointed = true;
        island->anchored |= !a || !b;
        island->restless |= (outsider && is_restless(world, outsider)) ||
                            (joint->motorised && joint->motor_speed != 0);
    }
}

bool islands_find(World *world, Solver *solver)
{
    size_t count = solver->rigids.count;
    if (!solver_reserve_scratch(world, solver, 3 * count * sizeof(uint32_t)))
        return false;
    uint32_t *parents = (void *)solver->scratch.items;
    uint32_t *costs = parents + count, *islands = costs + count;
    const IdList *awake = &solver->awake;
    for (size_t i = 0; i < awake->count; i++) {
        uint32_t index = awake->items[i];
        parents[index] = index;
        costs[index] = 0;
        islands[index] = NO_ISLAND;
    }
    link_rigids(solver, parents, costs);
    solver->islands.count = 0;
    for (size_t i = 0; i < awake->count; i++) {
        uint32_t index = awake->items[i], root = set_root(parents, index);
        if (costs[index] == 0 || islands[root] != NO_ISLAND)
            continue;
        islands[root] = (uint32_t)solver->islands.count;
        Island fresh = {.least_mass = INFINITY, .least_thickness = INFINITY, .rest_time = INFINITY};
        if (!ARRAY_PUSH(&world->memory, &solver->islands, fresh))
            return false;
    }
    for (size_t i = 0; i < awake->count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        rigid->island = islands[set_root(parents, awake->items[i])];
        if (rigid->island == NO_ISLAND)
            continue;
        Island *island = &solver->islands.items[rigid->island];
        island->mass += rigid->mass;
        island->least_mass = min_of(island->least_mass, rigid->mass);
        island->most_mass = max_of(island->most_mass, rigid->mass);
        island->least_thickness = (float)min_of(island->least_thickness, rigid->thickness);
        island->constraints += costs[awake->items[i]];
    }
    note_outsiders(world, solver);
    double gravity = vec_length(world->gravity);
    for (size_t i = 0; i < solver->islands.count; i++)
        solver->islands.items[i].level = level_of(&solver->islands.items[i], gravity);
    for (size_t i = 0; i < awake->count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        rigid->level = rigid->island == NO_ISLAND ? 0 : solver->islands.items[rigid->island].level;
    }
    return true;
}
