/*
 * Interrupts on Windows: a thread counts the ticks, and suspends the script's thread. To make that
 * escape, it changes the instruction at which it will go on.
 */
#include "platform/windows.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

/* STACK_MARGIN is the space that the calling convention lets a function write above its start. */
enum { STACK_MARGIN = 256, HANDLER_STACK_BYTES = 1 << 16, DIRECTION_FLAG = 1 << 10 };

static const OsWatcher *watcher;
static HANDLE script_thread;
static DWORD script_thread_id;
static void *way_out[5];
static DWORD64 try_stack;
static volatile bool stack_overflowed;
static atomic_bool asked_to_quit;

/* The stack that the script was using may be full, so os_escape gets the one of os_try. */
static void send_to_escape(CONTEXT *context)
{
    context->Rip = (DWORD64)os_escape;
    context->Rsp = (try_stack - STACK_MARGIN) / 16 * 16 - 8;
    context->EFlags &= ~(DWORD)DIRECTION_FLAG;
}

static void interrupt(void)
{
    if (SuspendThread(script_thread) == (DWORD)-1)
        return;
    /* The thread is sure to have stopped only once its context has been read. */
    CONTEXT context = {.ContextFlags = CONTEXT_CONTROL};
    if (GetThreadContext(script_thread, &context) && watcher->interrupt()) {
        send_to_escape(&context);
        SetThreadContext(script_thread, &context);
    }
    ResumeThread(script_thread);
}

static DWORD WINAPI count_ticks(void *unused)
{
    (void)unused;
    for (double before = 0;;) {
        Sleep(1000 / OS_TICKS_PER_SECOND);
        FILETIME ignored;
        FILETIME kernel = {0};
        FILETIME user = {0};
        GetThreadTimes(script_thread, &ignored, &ignored, &kernel, &user);
        /* Sleep may last half as long again, and the watcher counts no more than a tick at once. */
        const double tick = 1.0 / OS_TICKS_PER_SECOND;
        double now = windows_seconds(kernel, user);
        double spent = min(now - before, tick);
        bool wanted = watcher->tick(spent);
        if (now - before >= 2 * tick) {
            wanted |= watcher->tick(tick);
            spent += tick;
        }
        before = max(before + spent, now - tick);
        if (wanted)
            interrupt();
    }
    return 0;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    bool is_fault = code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_STACK_OVERFLOW;
    if (!is_fault || GetCurrentThreadId() != script_thread_id || !watcher->fault())
        return EXCEPTION_CONTINUE_SEARCH;
    stack_overflowed = code == EXCEPTION_STACK_OVERFLOW;
    send_to_escape(exception->ContextRecord);
    return EXCEPTION_CONTINUE_EXECUTION;
}

static BOOL WINAPI on_console_event(DWORD event)
{
    if (atomic_exchange(&asked_to_quit, true))
        return FALSE;
    watcher->quit();
    /* For a console that is closing, the process ends as soon as this returns. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

bool os_watch(const OsWatcher *new_watcher)
{
    watcher = new_watcher;
    script_thread_id = GetCurrentThreadId();
    script_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, script_thread_id);
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK_BYTES});
    AddVectoredExceptionHandler(1, on_exception);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    return script_thread && CloseHandle(CreateThread(NULL, 0, count_ticks, NULL, 0, NULL));
}

/* The compiler's own jump, since the C library's unwinds a stack that may be in any state. */
void os_try(void (*body)(void))
{
    __asm__ volatile("mov %%rsp, %0" : "=m"(try_stack));
    if (__builtin_setjmp(way_out) == 0) {
        body();
    } else if (stack_overflowed) {
        stack_overflowed = false;
        _resetstkoflw();
    }
}

__attribute__((noinline)) void os_escape(void)
{
    __builtin_longjmp(way_out, 1);
}

void os_without_signals(void (*body)(void))
{
    body();
}

void os_exit(int status)
{
    exit(asked_to_quit ? (int)STATUS_CONTROL_C_EXIT : status);
}
