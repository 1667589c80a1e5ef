/* The state that a layer above keeps for each world. The world frees it, and tells it of changes.
 */
#ifndef GRAZE_WORLD_PART_H
#define GRAZE_WORLD_PART_H

#include "world/body.h"

typedef enum {
    PART_MOVER,
    PART_PUSH,
    PART_STEP,
    PART_CROWD,
    PART_SOLVER,
    PART_NAV,
    PART_COUNT
} PartId;

typedef enum {
    CHANGE_ADDED,
    CHANGE_REMOVING, /* told just before; the others just after */
    CHANGE_POSITION, /* by a write, or by the mover */
    CHANGE_VELOCITY, /* or spin */
    CHANGE_SHAPE,    /* size or angle, and perhaps position */
    CHANGE_FIELDS,   /* type, layer, mask, material, any flag, or what is attached to what */
} Change;

typedef struct {
    PartId id;
    size_t size;
    /* Frees what the state holds. */
    void (*clear)(World *world, void *state);
    /* These two may be NULL. They cannot fail, and must not change or search the world. Of a move
     * of a body with attachments, each of its shapes is told. */
    void (*changed)(World *world, void *state, Body *body, Change change);
    /* Packing has moved slot i to new_slots[i], or dropped it (NO_SLOT). Order is kept. */
    void (*renumbered)(World *world, void *state, const uint32_t *new_slots);
} PartType;

typedef struct {
    const PartType *type;
    void *state; /* NULL until it is first asked for */
} Part;

#endif
