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
    BODY_ID,
    BODY_FIELD_COUNT
} BodyField;

/* Both end with NULL. */
extern const char *const body_field_names[];
extern const char *const response_names[];

/* `body` belongs to the shape at `shape_index`. A write that raises has changed nothing. */
void push_body_field(lua_State *L, int shape_index, const Body *body, BodyField field);
void write_body_field(lua_State *L, int shape_index, Body *body, BodyField field, int value_index);

/* A table of fields that has been checked, and not yet written. */
typedef struct {
    Body values;
    unsigned given; /* a bit for each field */
    int data_index;
} BodyDraft;

/* Leaves values on the stack, which must stay until the draft is applied. */
void check_body_draft(lua_State *L, int table_index, BodyDraft *draft);

/* Cannot fail. */
void apply_body_draft(lua_State *L, int shape_index, Body *body, const BodyDraft *draft);

#endif
