/* The fields of a joint, which are also the options of world:join. */
#ifndef GRAZE_BIND_SOLVER_JOINT_FIELDS_H
#define GRAZE_BIND_SOLVER_JOINT_FIELDS_H

#include "bind/args.h"
#include "step/solver/joint.h"

extern const char *const joint_kind_names[];

/* Maps each field's name to its number. It is the upvalue of all that call the functions below. */
#define JOINT_MEMBERS lua_upvalueindex(1)
void push_joint_members(lua_State *L);

/* The key is at 2, and the value at 3. Each raises for a field that the kind lacks. */
void push_joint_field(lua_State *L, const Joint *joint);
void write_joint_field(lua_State *L, Joint *joint);

/* Sets up a joint from a table of options, or nil. Calls no metamethod. */
void read_joint_options(lua_State *L, int index, JointKind kind, Body *a, Body *b, Joint *out);

#endif
