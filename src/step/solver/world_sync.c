/* Keeps the solver's records in step with the world's changes. */
#include "step/solver/state.h"

static bool cover_slots(World *world, Solver *solver)
{
    size_t count = world->bodies.count, known = solver->rigid_of.count;
    if (known == count)
        return true;
    if (!ARRAY_RESERVE(&world->memory, &solver->rigid_of, count) ||
        !ARRAY_RESERVE(&world->memory, &solver->slot_flags, count))
        return false;
    for (size_t slot = known; slot < count; slot++) {
        solver->rigid_of.items[slot] = NO_RIGID;
        solver->slot_flags.items[slot] = 0;
    }
    solver->rigid_of.count = solver->slot_flags.count = count;
    return true;
}

Solver *solver_prepare(World *world)
{
    bool fresh = !solver_of(world);
    Solver *solver = world_part(world, &solver_part);
    if (solver && fresh)
        solver->roster_stale = true;
    return solver && cover_slots(world, solver) ? solver : NULL;
}

void solver_rouse(Solver *solver, Rigid *rigid)
{
    rigid->rest_time = 0;
    rigid->roused = rigid->sleeping;
    solver->roused |= rigid->sleeping;
}

void solver_rouse_neighbours(Solver *solver)
{
    const uint8_t *slot_flags = solver->slot_flags.items;
    for (size_t i = 0; solver->disturbed && i < solver->dormant.count; i++) {
        const SolverContact *contact = &solver->dormant.items[i];
        if (!((slot_flags[contact->a] | slot_flags[contact->b]) & FLAG_DISTURBED))
            continue;
        Rigid *ends[2] = {find_rigid(solver, contact->a), find_rigid(solver, contact->b)};
        for (int end = 0; end < 2; end++) {
            if (ends[end] && ends[end]->sleeping)
                solver_rouse(solver, ends[end]);
        }
    }
}

/* The forces that held a heavy body would fling a light one. */
static void unload(const Solver *solver, ContactList *list, const Rigid *rigid)
{
    for (size_t i = 0; i < list->count; i++) {
        SolverContact *contact = &list->items[i];
        if (find_rigid(solver, contact->a) == rigid || find_rigid(solver, contact->b) == rigid)
            contact->tangent_force = contact->points[0].force = contact->points[1].force = 0;
    }
}

static void change_rigid(Solver *solver, Rigid *rigid, const Body *shape, Change change)
{
    Body *body = rigid->body;
    bool put_to_sleep = change == CHANGE_FIELDS && body->asleep && !rigid->sleeping;
    if (!put_to_sleep) {
        body->asleep = false;
        solver_rouse(solver, rigid);
    }
    if (change == CHANGE_VELOCITY)
        return;
    rigid->displaced = solver->inner_stale = solver->outer_stale = true;
    if (change == CHANGE_POSITION && shape == body)
        return;
    rigid->unmeasured = solver->roster_stale = true;
    if (change != CHANGE_REMOVING && body_mass(body) < rigid->mass / 2) {
        rigid->mass = 0;
        unload(solver, &solver->contacts, rigid);
        unload(solver, &solver->dormant, rigid);
    }
    bool gone = change == CHANGE_REMOVING || body_type(shape) != TYPE_DYNAMIC;
    if (shape == body && (gone || body->attached))
        rigid_drop(solver, rigid);
    if (gone || body_owner(shape) != body)
        solver->rigid_of.items[shape->slot] = NO_RIGID;
}

static void rouse_joined(Solver *solver, const Body *shape)
{
    Joint *joint = shape->slot < solver->joints_of.count ? solver->joints_of.items[shape->slot] : 0;
    while (joint) {
        int end = joint->ends[1].shape == shape;
        const Body *other = joint->ends[!end].shape;
        Rigid *rigid = other ? find_rigid(solver, other->slot) : NULL;
        if (rigid)
            solver_rouse(solver, rigid);
        joint = joint->ends[end].next;
    }
}

static void changed(World *world, void *state, Body *shape, Change change)
{
    Solver *solver = state;
    Rigid *rigid = find_rigid(solver, shape->slot);
    bool dynamic = body_type(shape) == TYPE_DYNAMIC;
    bool steered = change == CHANGE_VELOCITY;
    if (!rigid && steered && (shape->type == TYPE_CROWD || shape->type == TYPE_CHARACTER))
        return;
    if (change == CHANGE_REMOVING)
        joints_remove_of(solver, shape);
    else if (!rigid)
        rouse_joined(solver, shape);
    if (rigid)
        change_rigid(solver, rigid, shape, change);
    else if (dynamic && steered)
        shape->asleep = false;
    solver->roster_stale |= dynamic && !rigid;
    solver->outer_stale |= !rigid;
    if (solver->sleeper_count == 0 || (dynamic && (steered || change == CHANGE_ADDED)))
        return;
    if (cover_slots(world, solver)) {
        solver->slot_flags.items[shape->slot] = FLAG_DISTURBED;
        solver->disturbed = true;
    }
}

static void renumber_contacts(ContactList *list, const uint32_t *new_slots)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        SolverContact contact = list->items[i];
        if (new_slots[contact.a] == NO_SLOT || new_slots[contact.b] == NO_SLOT)
            continue;
        contact.a = new_slots[contact.a];
        contact.b = new_slots[contact.b];
        list->items[kept++] = contact;
    }
    list->count = kept;
}

static void renumbered(World *world, void *state, const uint32_t *new_slots)
{
    (void)world;
    Solver *solver = state;
    solver_rouse_neighbours(solver);
    renumber_contacts(&solver->contacts, new_slots);
    renumber_contacts(&solver->dormant, new_slots);
    size_t kept = 0, jointed = 0;
    for (size_t slot = 0; slot < solver->rigid_of.count; slot++) {
        if (new_slots[slot] == NO_SLOT)
            continue;
        if (slot < solver->joints_of.count)
            solver->joints_of.items[jointed++] = solver->joints_of.items[slot];
        solver->rigid_of.items[kept] = solver->rigid_of.items[slot];
        solver->slot_flags.items[kept++] = solver->slot_flags.items[slot];
    }
    solver->rigid_of.count = solver->slot_flags.count = kept;
    solver->joints_of.count = jointed;
    for (size_t i = 0; i < solver->rigids.count; i++)
        solver->rigids.items[i].slot = new_slots[solver->rigids.items[i].slot];
    solver->inner_stale = solver->outer_stale = true;
}

static void clear(World *world, void *state)
{
    Solver *solver = state;
    Memory *memory = &world->memory;
    for (Joint *joint = solver->first_joint; joint; joint = joint->next)
        joint_forget(joint);
    ARRAY_FREE(memory, &solver->rigid_of);
    ARRAY_FREE(memory, &solver->slot_flags);
    ARRAY_FREE(memory, &solver->joints_of);
    ARRAY_FREE(memory, &solver->rigids);
    ARRAY_FREE(memory, &solver->wrenches);
    ARRAY_FREE(memory, &solver->awake);
    ARRAY_FREE(memory, &solver->contacts);
    ARRAY_FREE(memory, &solver->dormant);
    ARRAY_FREE(memory, &solver->inner);
    ARRAY_FREE(memory, &solver->outer);
    ARRAY_FREE(memory, &solver->islands);
    ARRAY_FREE(memory, &solver->riders);
    crossings_clear(&solver->crossings, memory);
    ARRAY_FREE(memory, &solver->scratch);
    ARRAY_FREE(memory, &solver->slots);
    ARRAY_FREE(memory, &solver->found);
}

const PartType solver_part = {PART_SOLVER, sizeof(Solver), clear, changed, renumbered};
