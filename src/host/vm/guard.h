/* Runs the game's Lua state within limits of time and memory. */
#ifndef GRAZE_HOST_VM_GUARD_H
#define GRAZE_HOST_VM_GUARD_H

#include "host/vm/watchdog.h"

#include <lua.h>
#include <stddef.h>

typedef struct {
    bool returned;  /* the results are on the game's stack; else its error message may be */
    bool intact;    /* false if the state was left by a jump, and must be restored or replaced */
    Stop stop;      /* STOP_NONE for an ordinary error */
    unsigned owner; /* whose code was running; for STOP_MEMORY, whose limit was passed */
} Outcome;

/* Empties the heap and makes a bare state in it; NULL if there is no room. Limits are in bytes. */
lua_State *guard_new_state(size_t limit, size_t mod_limit);

size_t guard_mod_memory_limit(void);

/* Calls body on an empty stack. `pulse` is called a few times a second while it runs. */
Outcome guard_call(lua_State *game, lua_CFunction body, double seconds, void (*pulse)(void));

/* Says that the heap cannot be restored, so that a stopped script is better left by an error. */
void guard_note_native_code(void);
bool guard_has_native_code(void);

#endif
