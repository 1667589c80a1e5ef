/*
 * Reading the stack would double the cost of an allocation. So it is read for one small block in
 * many, and for every block only while that keeps finding a mod's code out of its turn.
 */
#include "host/vm/payer.h"

#include "host/vm/coroutines.h"
#include "host/vm/heap.h"
#include "host/vm/owners.h"

enum { SAMPLE_GAP = 251, LEVELS_READ = 4 };

static unsigned guest; /* the mod that was last found running out of its turn */
static int close_watch;

void payer_reset(void)
{
    guest = 0;
    close_watch = 0;
}

/* A chunk's name lies in the memory of whoever compiled it. */
static unsigned owner_of_running_code(void)
{
    lua_State *running = coroutines_active(0);
    lua_Debug call;
    for (int level = 0; level < LEVELS_READ && lua_getstack(running, level, &call); level++) {
        if (lua_getinfo(running, "S", &call) && call.source[0] == '@')
            return heap_owner(call.source);
    }
    return 0;
}

unsigned payer_find(bool is_large, bool is_stack_sound)
{
    if (is_stack_sound && (close_watch || is_large || heap_last_serial() % SAMPLE_GAP == 0)) {
        unsigned owner = owner_of_running_code();
        guest = owner == owners_current() ? 0 : owner;
        close_watch = guest ? SAMPLE_GAP : close_watch - (close_watch > 0);
    }
    return guest ? guest : owners_current();
}
