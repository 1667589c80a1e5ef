/*
 * SDL_mixer and SDL_image each bring in dozens of codec libraries, which would double the time to
 * the first frame. So they are opened when a scene first needs them.
 */
#ifndef GRAZE_HOST_ASSETS_DYNAMIC_LOADING_H
#define GRAZE_HOST_ASSETS_DYNAMIC_LOADING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    void *pointer;        /* the address of the function pointer to fill in */
    void (*linked)(void); /* the function, if the program holds it */
} DynamicFunction;

/* A runtime for shipping holds both libraries, with the few codecs that need no others. */
#ifdef GRAZE_LINKED_CODECS
#define DYNAMIC_FUNCTION(function, pointer)                                                        \
    {                                                                                              \
#function, pointer, (void (*)(void))(function)                                             \
    }
#else
#define DYNAMIC_FUNCTION(function, pointer)                                                        \
    {                                                                                              \
#function, pointer, NULL                                                                   \
    }
#endif

/* name is such as "SDL2_mixer". False, with SDL_GetError set, unless every function was found. */
bool dynamic_library_open(const char *name, const DynamicFunction *functions, size_t count);

#endif
