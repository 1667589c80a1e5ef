#include "host/assets/image_process.h"

#include <SDL.h>
#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/assets/dynamic_loading.h"
#include "host/render/bitmap.h"
#include "host/vm/watchdog.h"

enum { MAX_SECONDS = 10 };

/* In memory that both processes see. */
typedef struct {
    int width, height; /* 0 unless the pixels are whole */
    char problem[100];
    Pixel pixels[];
} Answer;

static SDL_Surface *(*load)(SDL_RWops *, int, const char *);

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

static bool fits(int width, int height, ImageHeader header)
{
    return width > 0 && height > 0 && width <= header.width && height <= header.height;
}

static void answer_in_child(const unsigned char *bytes, int size, ImageHeader header,
                            Answer *answer)
{
    fail_quietly();
    SDL_ClearError();
    SDL_Surface *loaded = load(SDL_RWFromConstMem(bytes, size), 1, header.format);
    SDL_Surface *plain =
        loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    if (plain && fits(plain->w, plain->h, header)) {
        SDL_ConvertPixels(plain->w, plain->h, SDL_PIXELFORMAT_ARGB8888, plain->pixels, plain->pitch,
                          SDL_PIXELFORMAT_ARGB8888, answer->pixels, plain->w * (int)sizeof(Pixel));
        answer->width = plain->w;
        answer->height = plain->h;
    } else {
        SDL_strlcpy(answer->problem, SDL_GetError(), sizeof answer->problem);
    }
    _exit(0);
}

static Decoded take_answer(const Answer *answer, ImageHeader header)
{
    if (!fits(answer->width, answer->height, header))
        return decode_failure("the %s file is damaged or cut off (%.*s)", header.format,
                              (int)sizeof answer->problem,
                              answer->problem[0] ? answer->problem : "it cannot be decoded");
    Picture *picture = picture_new(answer->width, answer->height);
    if (!picture)
        return decode_failure("not enough memory");
    memcpy(picture->pixels, answer->pixels, picture_bytes(picture));
    return (Decoded){picture, picture_bytes(picture), ""};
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

Decoded decode_in_child(const unsigned char *bytes, int size, ImageHeader header)
{
    if (!load && !late_library_open("SDL2_image", &(LateFunction){"IMG_LoadTyped_RW", &load}, 1))
        return decode_failure("%s files need the SDL2_image library, which is not installed",
                              header.format);
    size_t room = sizeof(Answer) + (size_t)(header.width * header.height) * sizeof(Pixel);
    Answer *answer = mmap(NULL, room, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (answer == MAP_FAILED)
        return decode_failure("not enough memory");
    pid_t child = fork();
    if (child == 0)
        answer_in_child(bytes, size, header, answer);
    if (child > 0)
        wait_for(child);
    Decoded decoded = child > 0 ? take_answer(answer, header)
                                : decode_failure("cannot start its decoder: %s", strerror(errno));
    munmap(answer, room);
    return decoded;
}
