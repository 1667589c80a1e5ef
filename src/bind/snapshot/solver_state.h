/* Joints, and what the solver and the crowd remember, in a snapshot. */
#ifndef GRAZE_BIND_SNAPSHOT_SOLVER_STATE_H
#define GRAZE_BIND_SNAPSHOT_SOLVER_STATE_H

#include "bind/snapshot/section.h"

/* To be read in this order. */
extern const SectionType joints_section, rigids_section, contacts_section, drifts_section;

/* Pushes a list of what the joint at `index` is. Its world says which shapes it joins. */
void joint_export(lua_State *L, int index);

/* Into a new joint, before its world is read. */
void joint_import(lua_State *L, int joint_index, int list_index);

#endif
