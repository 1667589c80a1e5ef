#include "host/assets/image_process.h"

#include <SDL.h>
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/assets/image_formats.h"
#include "host/vm/watchdog.h"

enum { MAX_SECONDS = 10 };

/* In memory that both processes see. */
typedef struct {
    int width, height; /* 0 unless the pixels are whole */
    char problem[160];
    Pixel pixels[];
} Answer;

static void give_up(int signal_number)
{
    (void)signal_number;
    _exit(1);
}

/* A crash or a hang is just an answer here: no message, and no core file. */
static void fail_quietly(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGALRM};
    for (size_t i = 0; i < SDL_arraysize(signals); i++)
        signal(signals[i], give_up);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    close(STDERR_FILENO);
    alarm(MAX_SECONDS);
}

static void answer_in_child(const unsigned char *bytes, int size, Answer *answer)
{
    fail_quietly();
    Decoded decoded = image_formats_decode(bytes, size);
    const Bitmap *bitmap = decoded.asset;
    if (bitmap) {
        memcpy(answer->pixels, bitmap->pixels, decoded.size);
        answer->width = bitmap->width;
        answer->height = bitmap->height;
    }
    SDL_strlcpy(answer->problem, decoded.problem, sizeof answer->problem);
    _exit(0);
}

static Decoded take_answer(const Answer *answer)
{
    if (answer->width == 0)
        return decode_failure("%.*s", (int)sizeof answer->problem,
                              answer->problem[0] ? answer->problem : "the file is damaged");
    Decoded decoded = image_bitmap_new(answer->width, answer->height);
    if (decoded.asset)
        memcpy(((Bitmap *)decoded.asset)->pixels, answer->pixels, decoded.size);
    return decoded;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

/* The watchdog does not count waiting, so a script could else go on asking for slow files. */
static void wait_for(pid_t child)
{
    struct rusage usage = {0};
    while (wait4(child, NULL, 0, &usage) < 0 && errno == EINTR)
        continue;
    watchdog_spend(seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
}

Decoded decode_in_child(const unsigned char *bytes, int size)
{
    /* Pages that the image does not reach cost nothing. */
    size_t room = sizeof(Answer) + BITMAP_MAX_PIXELS * sizeof(Pixel);
    Answer *answer = mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (answer == MAP_FAILED)
        return decode_failure("not enough memory");
    pid_t child = fork();
    if (child == 0)
        answer_in_child(bytes, size, answer);
    if (child > 0)
        wait_for(child);
    Decoded decoded = child > 0 ? take_answer(answer)
                                : decode_failure("cannot start its decoder: %s", strerror(errno));
    munmap(answer, room);
    return decoded;
}
