/* body:impulse and body:force. */
#ifndef GRAZE_BIND_SOLVER_FORCES_H
#define GRAZE_BIND_SOLVER_FORCES_H

#include <lauxlib.h>

extern const luaL_Reg force_methods[];

#endif
