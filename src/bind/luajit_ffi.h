/* LuaJIT cannot compile a call through Lua's C API, but can one through its FFI. */
#ifndef GRAZE_BIND_LUAJIT_FFI_H
#define GRAZE_BIND_LUAJIT_FFI_H

#include <lua.h>

/* Puts scripts/module/ffi.lua in front of the hottest fields and loops. Under Lua 5.4, nothing. */
void install_ffi(lua_State *L);

#endif
