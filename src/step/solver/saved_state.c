#include "step/solver/saved_state.h"

#include "step/solver/state.h"

#include <stddef.h>

enum { IS_RIGID = 1, SLEEPING = 2, ROUSED = 4, DISPLACED = 8, DISTURBED = 16, SLOT_FLAGS = 31 };
enum { TWO_POINTS = 1, TOUCHING = 2, OUTER = 4, DORMANT = 8, CONTACT_FLAGS = 15 };

_Static_assert(sizeof(SolverContact) - offsetof(SolverContact, friction) ==
                   SAVED_CONTACT_VALUES * sizeof(float),
               "a contact's numbers are saved as they lie");

bool solver_begin_saving(World *world, Vec *last_gravity)
{
    Solver *solver = solver_of(world);
    if (!solver || solver->rigids.count == 0)
        return false;
    /* The contacts of removed shapes are not saved, so they must have had their effect. */
    solver_rouse_neighbours(solver);
    *last_gravity = solver->gravity;
    return true;
}

bool solver_save_slot(const World *world, uint32_t slot, SavedRigid *out)
{
    const Solver *solver = solver_of(world);
    const Rigid *rigid = find_rigid(solver, slot);
    bool disturbed =
        slot < solver->slot_flags.count && solver->slot_flags.items[slot] & FLAG_DISTURBED;
    *out = (SavedRigid){.flags = disturbed ? DISTURBED : 0};
    if (rigid && rigid->slot == slot) {
        Wrench wrench = {.torque = 0};
        if (solver->wrenches.count > 0)
            wrench = solver->wrenches.items[rigid - solver->rigids.items];
        out->flags |= IS_RIGID | rigid->sleeping * SLEEPING | rigid->roused * ROUSED |
                      rigid->displaced * DISPLACED;
        const double values[] = {rigid->mass,    rigid->travel,  rigid->rest_time,
                                 wrench.force.x, wrench.force.y, wrench.torque};
        memcpy(out->values, values, sizeof values);
    }
    return out->flags != 0 && world->bodies.items[slot];
}

bool solver_save_contact(const World *world, size_t *cursor, SavedContact *out)
{
    const Solver *solver = solver_of(world);
    while (*cursor < solver->contacts.count + solver->dormant.count) {
        size_t index = (*cursor)++;
        bool dormant = index >= solver->contacts.count;
        const SolverContact *contact = dormant
                                           ? &solver->dormant.items[index - solver->contacts.count]
                                           : &solver->contacts.items[index];
        if (!world->bodies.items[contact->a] || !world->bodies.items[contact->b])
            continue;
        *out = (SavedContact){.a = contact->a, .b = contact->b, .pieces = contact_pieces(contact)};
        out->flags = contact->two_points * TWO_POINTS | contact->touching * TOUCHING |
                     contact->outer * OUTER | dormant * DORMANT;
        memcpy(out->values, (const char *)contact + offsetof(SolverContact, friction),
               sizeof out->values);
        return true;
    }
    return false;
}

RestoreStatus solver_begin_restoring(World *world, Vec last_gravity)
{
    Solver *solver = solver_prepare(world);
    if (solver)
        solver->gravity = last_gravity;
    return solver ? RESTORED : RESTORE_NO_MEMORY;
}

RestoreStatus solver_restore_slot(World *world, Body *shape, const SavedRigid *saved)
{
    Solver *solver = solver_of(world);
    const double *values = saved->values;
    bool is_rigid = saved->flags & IS_RIGID;
    if (saved->flags > SLOT_FLAGS || !(values[0] >= 0) ||
        !(fabs(values[1]) + fabs(values[2]) < 1e37) ||
        (is_rigid &&
         (shape->type != TYPE_DYNAMIC || shape->attached || find_rigid(solver, shape->slot))))
        return RESTORE_UNSOUND;
    if (saved->flags & DISTURBED) {
        solver->slot_flags.items[shape->slot] = FLAG_DISTURBED;
        solver->disturbed = true;
    }
    if (!is_rigid)
        return RESTORED;
    Vec gravity = solver->gravity;
    Rigid *rigid = rigid_enrol(world, solver, shape);
    solver->gravity = gravity;
    Wrench wrench = {{values[3], values[4]}, values[5]};
    bool forced = wrench.torque != 0 || !vec_is_zero(wrench.force);
    if (!rigid || (forced && !rigid_add_wrench(world, solver, rigid, wrench)))
        return RESTORE_NO_MEMORY;
    rigid->mass = values[0];
    rigid->unmeasured = true;
    rigid->travel = (float)values[1];
    rigid->rest_time = (float)values[2];
    rigid->displaced = saved->flags & DISPLACED;
    rigid->sleeping = saved->flags & SLEEPING;
    rigid->roused = rigid->sleeping && saved->flags & ROUSED;
    solver->sleeper_count += rigid->sleeping;
    solver->roused |= rigid->roused;
    return RESTORED;
}

RestoreStatus solver_restore_contact(World *world, const SavedContact *saved)
{
    Solver *solver = solver_of(world);
    if (!solver)
        return RESTORE_UNSOUND;
    SolverContact contact = {.a = saved->a,
                             .b = saved->b,
                             .two_points = saved->flags & TWO_POINTS,
                             .touching = saved->flags & TOUCHING,
                             .outer = saved->flags & OUTER,
                             .piece_a = (uint16_t)(saved->pieces >> 16),
                             .piece_b = (uint16_t)saved->pieces};
    memcpy((char *)&contact + offsetof(SolverContact, friction), saved->values,
           sizeof saved->values);
    ContactList *list = saved->flags & DORMANT ? &solver->dormant : &solver->contacts;
    if (saved->flags > CONTACT_FLAGS || saved->a == saved->b ||
        (list->count > 0 && !contact_before(&list->items[list->count - 1], &contact)))
        return RESTORE_UNSOUND;
    return ARRAY_PUSH(&world->memory, list, contact) ? RESTORED : RESTORE_NO_MEMORY;
}
