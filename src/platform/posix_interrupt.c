/* Interrupts on Linux and macOS: a thread counts the ticks, and a signal stops the script. */
#include "platform/posix.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>

enum { SIGNAL_STACK_BYTES = 1 << 16 };

static const OsWatcher *watcher;
static pthread_t script_thread;
static sigjmp_buf way_out;
static volatile sig_atomic_t ending_signal;

static void *count_ticks(void *unused)
{
    const double tick = 1.0 / OS_TICKS_PER_SECOND;
    for (double before = 0;;) {
        os_sleep(tick);
        double now = posix_thread_seconds(script_thread);
        if (watcher->tick(now < 0 ? tick : now - before))
            pthread_kill(script_thread, SIGALRM);
        before = now;
    }
    return unused;
}

static void on_alarm(int signal_number)
{
    (void)signal_number;
    if (watcher->interrupt())
        os_escape();
}

static void on_ending_signal(int signal_number)
{
    ending_signal = signal_number;
    watcher->quit();
}

static void on_fault(int signal_number)
{
    if (pthread_equal(pthread_self(), script_thread) && watcher->fault())
        os_escape();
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

/* Unless nohup has asked that we outlive the terminal. It may come twice, from the shell too. */
static void catch_hangup(void)
{
    struct sigaction present;
    if (sigaction(SIGHUP, NULL, &present) == 0 && present.sa_handler != SIG_IGN)
        handle(SIGHUP, on_ending_signal, 0);
}

bool os_watch(const OsWatcher *new_watcher)
{
    watcher = new_watcher;
    script_thread = pthread_self();
    handle(SIGALRM, on_alarm, SA_RESTART);
    handle(SIGINT, on_ending_signal, (int)SA_RESETHAND);
    handle(SIGTERM, on_ending_signal, (int)SA_RESETHAND);
    catch_hangup();
    catch_faults();
    pthread_t counter;
    return pthread_create(&counter, NULL, count_ticks, NULL) == 0 && pthread_detach(counter) == 0;
}

void os_try(void (*body)(void))
{
    if (sigsetjmp(way_out, 0) == 0)
        body();
}

void os_escape(void)
{
    siglongjmp(way_out, 1);
}

void os_without_signals(void (*body)(void))
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    body();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void os_exit(int status)
{
    (void)fflush(NULL);
    if (ending_signal) {
        (void)signal(ending_signal, SIG_DFL);
        (void)raise(ending_signal);
    }
    exit(status);
}
