/* Puts the committed lists in a window or a file, by the quickest renderer that there is. */
#ifndef GRAZE_HOST_WINDOW_SCREEN_H
#define GRAZE_HOST_WINDOW_SCREEN_H

#include <SDL.h>
#include <stdbool.h>

/* How long each layer may take to paint, and what render_list then gave for the scene's. */
typedef struct {
    double seconds;
    int slowest;
} RenderLimit;

/* The flags that the window needs. Call once the video driver is up. */
Uint32 screen_window_flags(void);

void screen_open(SDL_Window *window);
void screen_close(void);
void screen_show(SDL_Window *window, RenderLimit *limit);

/* NULL, or why it could not. */
const char *screen_save(const char *path, int width, int height, bool with_overlay,
                        RenderLimit *limit);

#endif
