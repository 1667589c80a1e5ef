#include "host/window/screen.h"

#include "host/assets/image_file.h"
#include "host/draw/draw_list.h"
#include "host/render/gpu.h"
#include "host/render/passes.h"
#include "host/render/software.h"
#include "platform/os.h"

static bool using_gpu;
static Bitmap *frame;

/*
 * With no card behind it, OpenGL is slow to start and renders more slowly than we do. Asking it
 * would cost the start, so look for the card's device file instead.
 */
static bool wants_gpu(void)
{
    const char *choice = SDL_getenv("GRAZE_RENDERER");
    if (choice && (SDL_strcmp(choice, "gpu") == 0 || SDL_strcmp(choice, "software") == 0))
        return choice[0] == 'g';
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0)
        return true;
    return os_may_have_graphics_card();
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
    /* The loop keeps its own time too, so it does not matter whether a driver really waits. */
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, SDL_getenv("GRAZE_UNPACED") ? "0" : "1");
    using_gpu = wants_gpu() && gpu_open(window);
}

void screen_close(void)
{
    if (using_gpu)
        gpu_close();
    using_gpu = false;
    bitmap_free(frame);
    frame = NULL;
}

static void render_layers(Renderer *renderer, bool with_overlay, RenderLimit *limit)
{
    limit->slowest = render_list(renderer, draw_list_shown(LAYER_SCENE), limit->seconds);
    if (with_overlay)
        render_list(renderer, draw_list_shown(LAYER_OVERLAY), limit->seconds);
}

static void render_bitmap(Bitmap *bitmap, bool with_overlay, RenderLimit *limit)
{
    SoftwareRenderer software = software_renderer(bitmap);
    software.renderer.fill(&software.renderer, software.renderer.clip, PIXEL_BLACK);
    render_layers(&software.renderer, with_overlay, limit);
}

static void show_by_software(SDL_Window *window, RenderLimit *limit)
{
    SDL_Surface *surface = SDL_GetWindowSurface(window);
    if (!surface)
        return;
    if (!frame || frame->width != surface->w || frame->height != surface->h) {
        bitmap_free(frame);
        frame = bitmap_new(surface->w, surface->h);
    }
    if (!frame)
        return;
    render_bitmap(frame, true, limit);
    SDL_ConvertPixels(frame->width, frame->height, SDL_PIXELFORMAT_RGB888, frame->pixels,
                      frame->width * (int)sizeof(Pixel), surface->format->format, surface->pixels,
                      surface->pitch);
    SDL_UpdateWindowSurface(window);
}

void screen_show(SDL_Window *window, RenderLimit *limit)
{
    if (using_gpu) {
        render_layers(gpu_begin(), true, limit);
        if (gpu_end())
            return;
        screen_close();
    }
    show_by_software(window, limit);
}

const char *screen_save(const char *path, int width, int height, bool with_overlay,
                        RenderLimit *limit)
{
    Bitmap *bitmap = bitmap_new(width, height);
    if (!bitmap)
        return "not enough memory";
    render_bitmap(bitmap, with_overlay, limit);
    const char *problem = limit->slowest == RENDERED_WHOLE ? image_write_png(bitmap, path)
                                                           : "painting it takes too long";
    bitmap_free(bitmap);
    return problem;
}
