/* The fields that say how a shape takes part in a world. */
#ifndef GRAZE_BIND_SHAPE_BODY_FIELDS_H
#define GRAZE_BIND_SHAPE_BODY_FIELDS_H

#include "bind/shape/shape.h"

typedef enum {
    BODY_VX,
    BODY_VY,
    BODY_LAYER,
    BODY_MASK,
    BODY_SENSOR,
    BODY_ONE_WAY,
    BODY_FIXED,
    BODY_RESPONSE,
    BODY_DATA,
    BODY_TYPE,
    BODY_EVENTS,
    BODY_UPRIGHT,
    BODY_SPIN,
    BODY_MASS,
    BODY_FRICTION,
    BODY_RESTITUTION,
    BODY_DAMPING,
    BODY_GRAVITY_SCALE,
    BODY_ASLEEP,
    BODY_ID,
    BODY_BODY,
    BODY_FIELD_COUNT
} BodyField;

/* Both end with NULL. */
extern const char *const body_field_names[];
extern const char *const response_names[];

void register_body_fields(lua_State *L);

/* `body` belongs to the shape at `shape_index`. A write that raises has changed nothing. */
void push_body_field(lua_State *L, int shape_index, const Body *body, BodyField field);
void write_body_field(lua_State *L, int shape_index, Body *body, BodyField field, int value_index);

/* Gives a new shape the fields of another, but for its id and its body. */
void copy_body_fields(lua_State *L, int to_index, int from_index);

/* Lets the field `body` of the shapes that are attached to this one find it. */
void remember_owner(lua_State *L, int index);

/* A table of fields that has been checked, and not yet written. */
typedef struct {
    Body values;
    Material material;
    unsigned given; /* a bit for each field */
    int data_index;
} BodyDraft;

/* Leaves values on the stack, which must stay until the draft is applied. */
void check_body_draft(lua_State *L, int table_index, BodyDraft *draft);

/* If it runs out of memory, it has changed nothing. It may run finalizers before it writes. */
void apply_body_draft(lua_State *L, int shape_index, Body *body, const BodyDraft *draft);

#endif
