/* The game's Lua state, as the shell drives it (host.game). */
#ifndef GRAZE_HOST_VM_GAME_H
#define GRAZE_HOST_VM_GAME_H

#include <lua.h>

/* For the game's state: (service, ...) -> a copy of what the shell's service of that name gives. */
int game_ask_shell(lua_State *L);

#endif
