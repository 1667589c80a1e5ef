/* Gives a Lua state its libraries and the runtime's own `require`. */
#ifndef GRAZE_HOST_VM_BOOT_H
#define GRAZE_HOST_VM_BOOT_H

#include <lua.h>

/* May raise a Lua error. */
void boot_state(lua_State *L);

/* Pushes a module of the runtime, such as "runtime.cli.main". May raise a Lua error. */
void boot_require(lua_State *L, const char *name);

#endif
