#ifndef GRAZE_HOST_WINDOW_KEY_NAMES_H
#define GRAZE_HOST_WINDOW_KEY_NAMES_H

#include <SDL.h>

/* By scancode, so by a key's place on a US keyboard. NULL for a key that has none. */
extern const char *const key_names[SDL_NUM_SCANCODES];

#endif
