/* The process, the clock and memory, on Windows. windows.manifest makes the C library's text UTF-8.
 */
#include "platform/windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

const char os_name[] = "windows";

static UINT console_code_page;

bool windows_fail(void)
{
    static const struct {
        DWORD error;
        int number;
    } known[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},    {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_NAME, ENOENT},      {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},       {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_ACCESS_DENIED, EACCES},     {ERROR_SHARING_VIOLATION, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},      {ERROR_DISK_FULL, ENOSPC},
        {ERROR_ALREADY_EXISTS, EEXIST},    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM}, {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
    };
    DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < ARRAYSIZE(known); i++) {
        if (known[i].error == error)
            errno = known[i].number;
    }
    return false;
}

static bool is_connected(DWORD stream)
{
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/* A packed game gets no console of its own, but speaks to the one that it was started from. */
static void join_parent_console(void)
{
    bool has_output = is_connected(STD_OUTPUT_HANDLE);
    bool has_errors = is_connected(STD_ERROR_HANDLE);
    if ((has_output && has_errors) || !AttachConsole(ATTACH_PARENT_PROCESS))
        return;
    if (!has_output)
        (void)freopen("CONOUT$", "w", stdout);
    if (!has_errors)
        (void)freopen("CONOUT$", "w", stderr);
}

static void restore_console(void)
{
    SetConsoleOutputCP(console_code_page);
}

void os_start(void)
{
    windows_work_if_isolated();
    join_parent_console();
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(restore_console);
    /* A script reads and writes the same bytes as anywhere else. */
    _fmode = _O_BINARY;
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    /* There is no buffering by line here. */
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    (void)setvbuf(stderr, NULL, _IONBF, 0);
}

int os_process_id(void)
{
    return (int)GetCurrentProcessId();
}

/* No one call can ask a console, a pipe and a file whether a read would wait, so a thread waits. */
static struct {
    HANDLE taken;
    char bytes[4096];
    atomic_int count; /* -1 at the end */
    int given;
} input;

static int read_stream(HANDLE stream)
{
    DWORD count = 0;
    WCHAR typed[sizeof input.bytes / 3];
    if (ReadConsoleW(stream, typed, ARRAYSIZE(typed), &count, NULL))
        return WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, input.bytes, sizeof input.bytes,
                                   NULL, NULL);
    return ReadFile(stream, input.bytes, sizeof input.bytes, &count, NULL) ? (int)count : 0;
}

static DWORD WINAPI read_ahead(void *stream)
{
    for (int count = 0; (count = read_stream(stream)) > 0;) {
        input.count = count;
        WaitForSingleObject(input.taken, INFINITE);
    }
    input.count = -1;
    return 0;
}

int os_read_input(char *buffer, int size)
{
    HANDLE stream = GetStdHandle(STD_INPUT_HANDLE);
    /* A file never waits, and a run that reads one should not depend on a thread's timing. */
    if (GetFileType(stream) == FILE_TYPE_DISK) {
        DWORD count = 0;
        return ReadFile(stream, buffer, (DWORD)size, &count, NULL) && count ? (int)count : -1;
    }
    if (!input.taken) {
        input.taken = CreateEventW(NULL, FALSE, FALSE, NULL);
        if (!CloseHandle(CreateThread(NULL, 0, read_ahead, stream, 0, NULL)))
            input.count = -1;
    }
    int ready = input.count;
    if (ready <= 0)
        return ready;
    int count = min(size, ready - input.given);
    memcpy(buffer, input.bytes + input.given, (size_t)count);
    input.given += count;
    if (input.given == ready) {
        input.count = input.given = 0;
        SetEvent(input.taken);
    }
    return count;
}

bool os_has_error_output(void)
{
    return is_connected(STD_ERROR_HANDLE);
}

/* No library here complains on standard error. */
void os_mute_errors(bool muted)
{
    (void)muted;
}

void os_close_pipe(FILE *pipe)
{
    (void)_pclose(pipe);
}

bool os_may_have_display(void)
{
    return true;
}

bool os_may_have_graphics_card(void)
{
    return true;
}

double os_seconds(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

double windows_seconds(FILETIME kernel, FILETIME user)
{
    double high = (double)kernel.dwHighDateTime + user.dwHighDateTime;
    return (high * 0x1p32 + kernel.dwLowDateTime + user.dwLowDateTime) * 1e-7;
}

/* Sleep rounds up to as much as 16 ms, which is a whole frame. */
void os_sleep(double seconds)
{
    enum { HIGH_RESOLUTION = 2 };
    static HANDLE timer;
    if (!timer)
        timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * 1e7)};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(seconds * 1e3));
}

size_t os_page_size(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

bool os_pages_are_lazy(void)
{
    return true;
}

void *os_pages_allocate(size_t bytes)
{
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_pages_free(void *pages, size_t bytes)
{
    (void)bytes;
    VirtualFree(pages, 0, MEM_RELEASE);
}

bool os_pages_discard(void *pages, size_t bytes)
{
    if (!VirtualAlloc(pages, bytes, MEM_RESET, PAGE_READWRITE))
        return false;
    /* On pages that are not locked, this takes them out of the working set. */
    VirtualUnlock(pages, bytes);
    return true;
}

bool os_arena_open(OsArena *arena, size_t capacity)
{
    *arena = (OsArena){VirtualAlloc(NULL, capacity, MEM_RESERVE, PAGE_NOACCESS), capacity, 0};
    return arena->base != NULL;
}

void *os_arena_grow(OsArena *arena, size_t bytes)
{
    if (bytes > arena->size - arena->used)
        return NULL;
    void *extent = VirtualAlloc(arena->base + arena->used, bytes, MEM_COMMIT, PAGE_READWRITE);
    arena->used += extent ? bytes : 0;
    return extent;
}
