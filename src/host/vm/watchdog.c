/*
 * Ticks are counted elsewhere, so a healthy frame makes no system call. They count the processor
 * time of the script's thread: a busy machine, a debugger, a sleeping laptop or a wait for stdin is
 * not a hang.
 */
#include "host/vm/watchdog.h"

#include <math.h>
#include <stdatomic.h>

#include "platform/os.h"

enum {
    NUDGE_TICKS = 10,
    HOOK_TICKS = 12,                      /* what the hook gets before the jump */
    HOLD_TICKS = 5 * OS_TICKS_PER_SECOND, /* a hold this late is a finalizer's loop, no library */
};

/* A loop that mostly waits, as for a slow terminal, must still come to its limit. */
#define LEAST_SHARE 0.125

static void (*nudge_script)(void);
static void (*run_body)(void);
static double allowed_seconds;
static atomic_bool running, asked_to_quit;
static atomic_int ticks_spent, ticks_allowed;
static _Atomic double seconds_run;

/* Touched only by the script's thread, or while that stands still. */
static volatile int holds;
static volatile Stop stop_reason;
static volatile bool is_warned;

static bool on_tick(double seconds)
{
    static double earned;
    double share = seconds > 0 ? fmin(fmax(seconds * OS_TICKS_PER_SECOND, LEAST_SHARE), 1) : 0;
    seconds_run = seconds_run + share / OS_TICKS_PER_SECOND;
    earned = running ? earned + share : 0;
    if (earned < 1)
        return false;
    earned -= 1;
    return ++ticks_spent % NUDGE_TICKS == 0 || watchdog_verdict() != STOP_NONE;
}

Stop watchdog_verdict(void)
{
    if (ticks_allowed == 0 || ticks_spent < ticks_allowed)
        return STOP_NONE;
    return asked_to_quit ? STOP_QUIT : STOP_HANG;
}

static void end_run(Stop reason)
{
    running = false;
    stop_reason = reason;
}

void watchdog_leave(Stop reason)
{
    end_run(reason);
    os_escape();
}

static bool on_interrupt(void)
{
    if (!running)
        return false;
    Stop verdict = watchdog_verdict();
    /* The hook's chance starts now, however late this comes: only the hook knows the line. */
    if (verdict != STOP_NONE && !is_warned) {
        is_warned = true;
        ticks_spent = ticks_allowed;
    }
    if (verdict != STOP_NONE && ticks_spent - ticks_allowed >= (holds ? HOLD_TICKS : HOOK_TICKS)) {
        end_run(verdict);
        return true;
    }
    nudge_script();
    return false;
}

/* A fault inside the interpreter spoils only the heap, and the heap can be restored. */
static bool on_fault(void)
{
    if (!running || holds)
        return false;
    end_run(STOP_CRASH);
    return true;
}

static void on_quit(void)
{
    asked_to_quit = true;
    /* A frame gets a moment to finish, so that the run ends whole. */
    ticks_allowed = ticks_spent + NUDGE_TICKS;
}

bool watchdog_start(void (*nudge)(void))
{
    static const OsWatcher watcher = {on_tick, on_interrupt, on_fault, on_quit};
    nudge_script = nudge;
    return os_watch(&watcher);
}

void watchdog_allow(double seconds)
{
    allowed_seconds = seconds;
    ticks_spent = 0;
    is_warned = false;
    bool limited = seconds > 0 && seconds < 1e7;
    ticks_allowed = asked_to_quit ? NUDGE_TICKS
                    : limited     ? (int)(seconds * OS_TICKS_PER_SECOND) + 2
                                  : 0;
}

double watchdog_allowed(void)
{
    return allowed_seconds;
}

void watchdog_spend(double seconds)
{
    ticks_spent += (int)fmax(0, fmin(seconds * OS_TICKS_PER_SECOND, ticks_allowed - ticks_spent));
}

double watchdog_clock(void)
{
    return seconds_run;
}

static void run_watched(void)
{
    holds = 0;
    running = true;
    run_body();
    running = false;
}

Stop watchdog_run(void (*body)(void), double seconds)
{
    stop_reason = STOP_NONE;
    run_body = body;
    watchdog_allow(seconds);
    os_try(run_watched);
    return stop_reason;
}

bool watchdog_asked_to_quit(void)
{
    return asked_to_quit;
}

void watchdog_hold(void)
{
    holds = holds + 1;
}

void watchdog_release(void)
{
    if (holds > 0)
        holds = holds - 1;
}

void watchdog_release_all(void)
{
    holds = 0;
}
