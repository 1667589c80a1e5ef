#include "host/window/screen.h"

#include <glob.h>

#include "host/assets/image_file.h"
#include "host/draw/canvas.h"
#include "host/render/gpu.h"
#include "host/render/software.h"

static bool using_gpu;
static Picture *frame;

static bool any_file(const char *pattern)
{
    glob_t found;
    bool any = glob(pattern, GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return any;
}

/*
 * With no card behind it, OpenGL is slow to start and paints more slowly than we do. Asking it
 * would cost the start, so look for the card's device file instead.
 */
static bool wants_gpu(void)
{
    const char *choice = SDL_getenv("GRAZE_RENDERER");
    if (choice && (SDL_strcmp(choice, "gpu") == 0 || SDL_strcmp(choice, "software") == 0))
        return choice[0] == 'g';
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0)
        return true;
    return any_file("/dev/dri/renderD*") || any_file("/dev/nvidia0") || any_file("/dev/dxg");
}

Uint32 screen_window_flags(void)
{
    /* Said at the start, this saves SDL from making the window a second time. */
    bool x11 = SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
    if (x11)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return x11 && wants_gpu() ? SDL_WINDOW_OPENGL : 0;
}

void screen_open(SDL_Window *window)
{
    using_gpu = wants_gpu() && gpu_open(window);
}

void screen_close(void)
{
    if (using_gpu)
        gpu_close();
    using_gpu = false;
    picture_free(frame);
    frame = NULL;
}

static void paint_layers(Painter *painter, bool with_overlay, PaintLimit *limit)
{
    limit->slowest = paint_list(painter, canvas_shown(LAYER_SCENE), limit->seconds);
    if (with_overlay)
        paint_list(painter, canvas_shown(LAYER_OVERLAY), limit->seconds);
}

static void paint_picture(Picture *picture, bool with_overlay, PaintLimit *limit)
{
    SoftwarePainter software = software_painter(picture);
    software.painter.fill(&software.painter, software.painter.clip, PIXEL_BLACK);
    paint_layers(&software.painter, with_overlay, limit);
}

static void show_by_software(SDL_Window *window, PaintLimit *limit)
{
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    if (!surface)
        return;
    if (!frame || frame->width != surface->w || frame->height != surface->h) {
        picture_free(frame);
        frame = picture_new(surface->w, surface->h);
    }
    if (!frame)
        return;
    paint_picture(frame, true, limit);
    SDL_ConvertPixels(frame->width, frame->height, SDL_PIXELFORMAT_RGB888, frame->pixels,
                      frame->width * (int)sizeof(Pixel), surface->format->format, surface->pixels,
                      surface->pitch);
    SDL_UpdateWindowSurface(window);
}

void screen_show(SDL_Window *window, PaintLimit *limit)
{
    if (using_gpu) {
        paint_layers(gpu_begin(), true, limit);
        if (gpu_end())
            return;
        screen_close();
    }
    show_by_software(window, limit);
}

const char *screen_save(const char *path, int width, int height, bool with_overlay,
                        PaintLimit *limit)
{
    Picture *picture = picture_new(width, height);
    if (!picture)
        return "not enough memory";
    paint_picture(picture, with_overlay, limit);
    const char *problem = limit->slowest == PAINTED_WHOLE ? image_write_png(picture, path)
                                                          : "painting it takes too long";
    picture_free(picture);
    return problem;
}
