#ifndef GRAZE_BIND_ELEMENTARY_H
#define GRAZE_BIND_ELEMENTARY_H

#include "bind/args.h"

/* graze.sin, cos, atan, exp, log and pow. */
extern const luaL_Reg elementary_functions[];

#endif
