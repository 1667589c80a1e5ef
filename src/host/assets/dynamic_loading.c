#include "host/assets/dynamic_loading.h"

#include <SDL.h>

#ifdef __APPLE__
#define LIBRARY_FILE "lib%s-2.0.0.dylib"
#else
#define LIBRARY_FILE "lib%s-2.0.so.0"
#endif

bool dynamic_library_open(const char *name, const DynamicFunction *functions, size_t count)
{
    if (functions[0].linked) {
        for (size_t i = 0; i < count; i++)
            SDL_memcpy(functions[i].pointer, &functions[i].linked, sizeof functions[i].linked);
        return true;
    }
    char file[64];
    SDL_snprintf(file, sizeof file, LIBRARY_FILE, name);
    void *library = SDL_LoadObject(file);
    for (size_t i = 0; library && i < count; i++) {
        void *function = SDL_LoadFunction(library, functions[i].name);
        if (!function)
            return false;
        SDL_memcpy(functions[i].pointer, &function, sizeof function);
    }
    return library != NULL;
}
