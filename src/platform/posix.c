/* The process, the clock and memory, on Linux and macOS. */
#include "platform/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void os_start(void)
{
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

int os_process_id(void)
{
    return getpid();
}

int os_read_input(char *buffer, int size)
{
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) <= 0)
        return 0;
    ssize_t count = read(STDIN_FILENO, buffer, (size_t)size);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return 0;
    return count > 0 ? (int)count : -1;
}

bool os_has_error_output(void)
{
    return true;
}

void os_mute_errors(bool muted)
{
    static int kept = -1;
    if (muted && kept < 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        if (nowhere < 0)
            return;
        kept = dup(STDERR_FILENO);
        if (kept >= 0)
            dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    } else if (!muted && kept >= 0) {
        dup2(kept, STDERR_FILENO);
        close(kept);
        kept = -1;
    }
}

void os_close_pipe(FILE *pipe)
{
    (void)pclose(pipe);
}

double os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void os_sleep(double seconds)
{
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

size_t os_page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

bool os_pages_are_lazy(void)
{
    return true;
}

static void *map(void *at, size_t bytes, int flags)
{
    void *memory = mmap(at, bytes, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | flags, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void *os_pages_allocate(size_t bytes)
{
    return map(NULL, bytes, MAP_PRIVATE | MAP_NORESERVE);
}

void os_pages_free(void *pages, size_t bytes)
{
    munmap(pages, bytes);
}

bool os_pages_discard(void *pages, size_t bytes)
{
    return map(pages, bytes, MAP_PRIVATE | MAP_NORESERVE | MAP_FIXED) != NULL;
}

bool os_arena_open(OsArena *arena, size_t capacity)
{
    *arena = (OsArena){.base = os_pages_allocate(capacity), .size = capacity};
    return arena->base != NULL;
}

void *os_arena_grow(OsArena *arena, size_t bytes)
{
    if (bytes > arena->size - arena->used)
        return NULL;
    arena->used += bytes;
    return arena->base + arena->used - bytes;
}

bool os_can_isolate(void)
{
    return true;
}

void *os_shared_allocate(size_t bytes)
{
    return map(NULL, bytes, MAP_SHARED);
}

void os_shared_free(void *shared, size_t bytes)
{
    munmap(shared, bytes);
}

static void give_up(int signal_number)
{
    (void)signal_number;
    _exit(1);
}

/* A crash or a hang is just an answer here: no message, and no core file. */
static void fail_quietly(int seconds)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGALRM};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        (void)signal(signals[i], give_up);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    close(STDERR_FILENO);
    alarm((unsigned)seconds);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

double os_run_isolated(void (*work)(void *shared), void *shared, int seconds)
{
    pid_t child = fork();
    if (child < 0)
        return -1;
    if (child == 0) {
        fail_quietly(seconds);
        work(shared);
        _exit(0);
    }
    struct rusage usage = {0};
    while (wait4(child, NULL, 0, &usage) < 0 && errno == EINTR)
        continue;
    return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}
