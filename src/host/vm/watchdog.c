/*
 * A thread counts ticks, so a healthy frame makes no system call. It counts the processor time of
 * the script's thread: a busy machine, a debugger, a sleeping laptop or a wait for stdin is not a
 * hang.
 */
#include "host/vm/watchdog.h"

#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

enum {
    TICKS_PER_SECOND = 50,
    NUDGE_TICKS = 10,
    HOOK_TICKS = 12,                   /* what the hook gets before the jump */
    HOLD_TICKS = 5 * TICKS_PER_SECOND, /* a hold this late is a finalizer's loop, not a library */
    SIGNAL_STACK_BYTES = 1 << 16,
};

#define LEAST_SHARE 0.125

static pthread_t script_thread;
static void (*nudge_script)(void);
static sigjmp_buf way_out;
static double allowed_seconds;
static atomic_bool running;
static atomic_int ticks_spent;
static _Atomic double seconds_run;
static volatile sig_atomic_t ticks_allowed;
static volatile sig_atomic_t holds;
static volatile sig_atomic_t ending_signal;
static volatile sig_atomic_t stop_reason;

/* For what part of a tick the script's thread has run since this was last asked. */
static double script_thread_share(void)
{
#if defined(__linux__) || defined(__FreeBSD__)
    static double before;
    struct timespec time;
    clockid_t clock = 0;
    if (pthread_getcpuclockid(script_thread, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return 1;
    double now = ((double)time.tv_sec + (double)time.tv_nsec * 1e-9) * TICKS_PER_SECOND;
    double share = now - before;
    before = now;
    /* A loop that mostly waits, as for a slow terminal, must still come to its limit. */
    return share > 0 ? fmin(fmax(share, LEAST_SHARE), 1) : 0;
#else
    return 1;
#endif
}

static void *count_ticks(void *unused)
{
    const struct timespec tick = {.tv_nsec = 1000000000 / TICKS_PER_SECOND};
    double earned = 0;
    while (nanosleep(&tick, NULL) <= 0) {
        double share = script_thread_share();
        seconds_run = seconds_run + share / TICKS_PER_SECOND;
        earned = running ? earned + share : 0;
        if (earned < 1)
            continue;
        earned -= 1;
        if (++ticks_spent % NUDGE_TICKS == 0 || watchdog_verdict() != STOP_NONE)
            pthread_kill(script_thread, SIGALRM);
    }
    return unused;
}

Stop watchdog_verdict(void)
{
    if (ticks_allowed == 0 || ticks_spent < ticks_allowed)
        return STOP_NONE;
    return ending_signal ? STOP_QUIT : STOP_HANG;
}

void watchdog_leave(Stop reason)
{
    running = false;
    stop_reason = reason;
    siglongjmp(way_out, 1);
}

static void on_alarm(int signal_number)
{
    (void)signal_number;
    if (!running)
        return;
    Stop verdict = watchdog_verdict();
    if (verdict != STOP_NONE && ticks_spent - ticks_allowed >= (holds ? HOLD_TICKS : HOOK_TICKS))
        watchdog_leave(verdict);
    nudge_script();
}

static void on_ending_signal(int signal_number)
{
    ending_signal = signal_number;
    /* A frame gets a moment to finish, so that the run ends whole. */
    ticks_allowed = ticks_spent + NUDGE_TICKS;
}

/* A fault inside the interpreter spoils only the heap, and the heap can be restored. */
static void on_fault(int signal_number)
{
    if (running && !holds && pthread_equal(pthread_self(), script_thread))
        watchdog_leave(STOP_CRASH);
    (void)signal(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

static void handle(int signal_number, void (*handler)(int), int flags)
{
    /* With SA_NODEFER a jump has no mask to restore, which saves a system call on each run. */
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags | SA_NODEFER};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

static void catch_faults(void)
{
    static char signal_stack[SIGNAL_STACK_BYTES];
    stack_t present;
    /* A sanitizer has its own stack and handlers, and its report is worth more than a recovery. */
    if (sigaltstack(NULL, &present) != 0 || !(present.ss_flags & SS_DISABLE))
        return;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    handle(SIGSEGV, on_fault, SA_ONSTACK);
    handle(SIGBUS, on_fault, SA_ONSTACK);
}

bool watchdog_start(void (*nudge)(void))
{
    script_thread = pthread_self();
    nudge_script = nudge;
    handle(SIGALRM, on_alarm, SA_RESTART);
    handle(SIGINT, on_ending_signal, (int)SA_RESETHAND);
    handle(SIGTERM, on_ending_signal, (int)SA_RESETHAND);
    catch_faults();
    pthread_t counter;
    return pthread_create(&counter, NULL, count_ticks, NULL) == 0 && pthread_detach(counter) == 0;
}

void watchdog_allow(double seconds)
{
    allowed_seconds = seconds;
    ticks_spent = 0;
    bool limited = seconds > 0 && seconds < 1e7;
    ticks_allowed = ending_signal ? NUDGE_TICKS
                    : limited     ? (int)(seconds * TICKS_PER_SECOND) + 2
                                  : 0;
}

double watchdog_allowed(void)
{
    return allowed_seconds;
}

void watchdog_spend(double seconds)
{
    /* No further than the limit, so that the hook still gets its chance before a jump. */
    ticks_spent += (int)fmax(0, fmin(seconds * TICKS_PER_SECOND, ticks_allowed - ticks_spent));
}

double watchdog_clock(void)
{
    return seconds_run;
}

Stop watchdog_run(void (*body)(void), double seconds)
{
    stop_reason = STOP_NONE;
    watchdog_allow(seconds);
    if (sigsetjmp(way_out, 0) == 0) {
        holds = 0;
        running = true;
        body();
        running = false;
    }
    return (Stop)stop_reason;
}

int watchdog_signal(void)
{
    return ending_signal;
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
