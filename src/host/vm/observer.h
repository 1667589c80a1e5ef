/*
 * Lets the runtime watch or answer calls to a C function of Lua's library. What is not answered
 * runs in the caller's own frame, so that its errors read as in stock Lua.
 */
#ifndef GRAZE_HOST_VM_OBSERVER_H
#define GRAZE_HOST_VM_OBSERVER_H

#include <lua.h>

/* An observed C function finds its own upvalues after these two. */
enum { OBSERVER_UPVALUES = 2 };

/* Pops a C function and an observer, which may be nil, and pushes the observed function. */
void observer_wrap(lua_State *L);

/* (C function, observer) -> the observed function, as script.observe describes it. */
int l_observe(lua_State *L);

/* script.observe_sparsely and script.pass_over. */
int l_observe_sparsely(lua_State *L);
int l_pass_over(lua_State *L);

#endif
