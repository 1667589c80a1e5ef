/* Interrupts in the browser: ticks are counted whenever Lua polls. */
#include "platform/os.h"
#include "platform/web_poll.h"

#include <emscripten.h>
#include <setjmp.h>

/* Some tens of microseconds of a plain loop, against a tenth of one to read the clock. */
enum { POLL_INTERVAL = 8192 };

int os_poll_countdown;

static const OsWatcher *watcher;
static jmp_buf way_out;
static bool is_trying;
static double counted_until, uncounted;

/* True if a tick asked for an interrupt. */
static bool count_ticks(void)
{
    const double tick = 1.0 / OS_TICKS_PER_SECOND;
    double now = os_seconds();
    uncounted += now - counted_until;
    counted_until = now;
    bool is_asked = false;
    for (; uncounted >= tick; uncounted -= tick)
        is_asked |= watcher->tick(tick);
    return is_asked;
}

void os_poll(void)
{
    os_poll_countdown = POLL_INTERVAL;
    if (is_trying && count_ticks() && watcher->interrupt())
        os_escape();
}

bool os_watch(const OsWatcher *new_watcher)
{
    watcher = new_watcher;
    return true;
}

typedef void (*Body)(void);

// clang-format off
/* True if the browser stopped the call: by a trap, or because its own stack was full. */
EM_JS(bool, call_traps, (Body body), {
    const top = stackSave();
    try {
        wasmTable.get(body)();
        return false;
    } catch (error) {
        if (!(error instanceof Error))
            throw error;
        stackRestore(top);
        return true;
    }
})
// clang-format on

void os_try(void (*body)(void))
{
    counted_until = os_seconds();
    is_trying = watcher != NULL;
    if (setjmp(way_out) == 0 && call_traps(body) && !(watcher && watcher->fault()))
        __builtin_trap();
    if (is_trying)
        count_ticks();
    is_trying = false;
}

void os_escape(void)
{
    longjmp(way_out, 1);
}

void os_without_signals(void (*body)(void))
{
    body();
}
