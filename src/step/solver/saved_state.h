/* What the solver remembers from one step to the next, as records of numbers. A world that is given
 * them, after its shapes, attachments and joints, goes on with the same bits. */
#ifndef GRAZE_STEP_SOLVER_SAVED_STATE_H
#define GRAZE_STEP_SOLVER_SAVED_STATE_H

#include "world/world.h"

/* Snapshots store these layouts. */
enum { SAVED_RIGID_VALUES = 6, SAVED_CONTACT_VALUES = 13 };

typedef struct {
    uint32_t flags;
    double values[SAVED_RIGID_VALUES];
} SavedRigid;

typedef struct {
    uint32_t a, b; /* slots */
    uint32_t flags, pieces;
    float values[SAVED_CONTACT_VALUES];
} SavedContact;

typedef enum { RESTORED, RESTORE_UNSOUND, RESTORE_NO_MEMORY } RestoreStatus;

/* Call first. False if there is nothing to save. */
bool solver_begin_saving(World *world, Vec *last_gravity);

/* False for a slot of which nothing is remembered. */
bool solver_save_slot(const World *world, uint32_t slot, SavedRigid *out);

/* `cursor` starts at 0. False after the last. */
bool solver_save_contact(const World *world, size_t *cursor, SavedContact *out);

RestoreStatus solver_begin_restoring(World *world, Vec last_gravity);
RestoreStatus solver_restore_slot(World *world, Body *shape, const SavedRigid *saved);

/* In the order of saving, after the slots. Both shapes are in the world. */
RestoreStatus solver_restore_contact(World *world, const SavedContact *saved);

#endif
