#include "host/assets/decoder_subprocess.h"

#include <SDL.h>
#include <errno.h>

#include "host/assets/image_formats.h"
#include "host/vm/watchdog.h"
#include "platform/os.h"

enum { MAX_SECONDS = 10 };

/* In memory that both processes see. */
typedef struct {
    int file_size;
    int width, height; /* 0 unless the pixels are whole */
    char problem[160];
    Pixel pixels[BITMAP_MAX_PIXELS]; /* pages that the image does not reach cost nothing */
    unsigned char file[];
} Job;

static void work(void *shared)
{
    Job *job = shared;
    if (!image_formats_open())
        return;
    Decoded decoded = image_formats_decode(job->file, job->file_size);
    const Bitmap *bitmap = decoded.asset;
    if (bitmap) {
        memcpy(job->pixels, bitmap->pixels, decoded.size);
        job->width = bitmap->width;
        job->height = bitmap->height;
    }
    SDL_strlcpy(job->problem, decoded.problem, sizeof job->problem);
}

static Decoded take_answer(const Job *job)
{
    if (job->width == 0)
        return decode_failure("%.*s", (int)sizeof job->problem,
                              job->problem[0] ? job->problem : "the file is damaged");
    Decoded decoded = image_bitmap_new(job->width, job->height);
    if (decoded.asset)
        memcpy(((Bitmap *)decoded.asset)->pixels, job->pixels, decoded.size);
    return decoded;
}

Decoded decode_in_child(const unsigned char *bytes, int size)
{
    if (!os_can_isolate())
        return image_formats_decode(bytes, size);
    size_t room = sizeof(Job) + (size_t)size;
    Job *job = os_shared_allocate(room);
    if (!job)
        return decode_failure("not enough memory");
    job->file_size = size;
    memcpy(job->file, bytes, (size_t)size);
    double seconds = os_run_isolated(work, job, MAX_SECONDS);
    Decoded decoded = seconds >= 0
                          ? take_answer(job)
                          : decode_failure("cannot start its decoder: %s", strerror(errno));
    /* The watchdog does not count waiting, so a script could else go on asking for slow files. */
    watchdog_spend(seconds);
    os_shared_free(job, room);
    return decoded;
}
