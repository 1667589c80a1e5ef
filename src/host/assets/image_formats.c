#include "host/assets/image_formats.h"

#include <SDL_image.h>

#include "host/assets/dynamic_loading.h"

#define LIMIT_WORDS "the limit is %d on a side, and as many pixels as 8192 x 8192"

/* Each reader is named, since SDL_image's own choice would let in SVG, TIFF and more. */
static struct {
    const char *name;
    int (*matches)(SDL_RWops *); /* NULL for TGA, which has no signature */
    SDL_Surface *(*load)(SDL_RWops *);
} formats[] = {
    {.name = "JPG"}, {.name = "GIF"}, {.name = "BMP"}, {.name = "WebP"}, {.name = "TGA"}};

bool image_formats_open(void)
{
    const DynamicFunction functions[] = {DYNAMIC_FUNCTION(IMG_isJPG, &formats[0].matches),
                                         DYNAMIC_FUNCTION(IMG_LoadJPG_RW, &formats[0].load),
                                         DYNAMIC_FUNCTION(IMG_isGIF, &formats[1].matches),
                                         DYNAMIC_FUNCTION(IMG_LoadGIF_RW, &formats[1].load),
                                         DYNAMIC_FUNCTION(IMG_isBMP, &formats[2].matches),
                                         DYNAMIC_FUNCTION(IMG_LoadBMP_RW, &formats[2].load),
                                         DYNAMIC_FUNCTION(IMG_isWEBP, &formats[3].matches),
                                         DYNAMIC_FUNCTION(IMG_LoadWEBP_RW, &formats[3].load),
                                         DYNAMIC_FUNCTION(IMG_LoadTGA_RW, &formats[4].load)};
    return formats[4].load ||
           dynamic_library_open("SDL2_image", functions, SDL_arraysize(functions));
}

Decoded image_bitmap_new(int64_t width, int64_t height)
{
    if (width > BITMAP_MAX_SIDE || height > BITMAP_MAX_SIDE || width * height > BITMAP_MAX_PIXELS)
        return decode_failure("it is %.0f x %.0f; " LIMIT_WORDS, (double)width, (double)height,
                              BITMAP_MAX_SIDE);
    if (width < 1 || height < 1)
        return decode_failure("it has no pixels");
    Bitmap *bitmap = bitmap_new((int)width, (int)height);
    return bitmap ? (Decoded){bitmap, bitmap_bytes(bitmap), ""}
                  : decode_failure("not enough memory");
}

/* A reader asks for all its pixels at once, so a huge image is refused before it is unpacked. */
static SDL_malloc_func any_malloc;
static bool asked_too_much;

static void *limited_malloc(size_t size)
{
    asked_too_much |= size > (BITMAP_MAX_PIXELS + BITMAP_MAX_SIDE) * sizeof(Pixel);
    return asked_too_much ? NULL : any_malloc(size);
}

static SDL_Surface *load_limited(size_t format, SDL_RWops *file)
{
    SDL_calloc_func any_calloc = NULL;
    SDL_realloc_func any_realloc = NULL;
    SDL_free_func any_free = NULL;
    SDL_GetMemoryFunctions(&any_malloc, &any_calloc, &any_realloc, &any_free);
    SDL_SetMemoryFunctions(limited_malloc, any_calloc, any_realloc, any_free);
    asked_too_much = false;
    SDL_ClearError();
    SDL_Surface *surface = formats[format].load(file);
    SDL_SetMemoryFunctions(any_malloc, any_calloc, any_realloc, any_free);
    return surface;
}

static Decoded from_surface(SDL_Surface *surface)
{
    Decoded decoded = image_bitmap_new(surface->w, surface->h);
    Bitmap *bitmap = decoded.asset;
    if (!bitmap)
        return decoded;
    SDL_Surface *plain = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
    if (!plain) {
        bitmap_free(bitmap);
        return decode_failure("not enough memory");
    }
    SDL_ConvertPixels(plain->w, plain->h, SDL_PIXELFORMAT_ARGB8888, plain->pixels, plain->pitch,
                      SDL_PIXELFORMAT_ARGB8888, bitmap->pixels, plain->w * (int)sizeof(Pixel));
    SDL_FreeSurface(plain);
    return decoded;
}

Decoded image_formats_decode(const unsigned char *bytes, int size)
{
    SDL_RWops *file = SDL_RWFromConstMem(bytes, size);
    if (!file)
        return decode_failure("not enough memory");
    size_t format = 0;
    while (formats[format].matches && !formats[format].matches(file))
        format++;
    SDL_Surface *surface = load_limited(format, file);
    SDL_RWclose(file);
    if (surface) {
        Decoded decoded = from_surface(surface);
        SDL_FreeSurface(surface);
        return decoded;
    }
    if (asked_too_much)
        return decode_failure("it is too large; " LIMIT_WORDS, BITMAP_MAX_SIDE);
    if (!formats[format].matches)
        return decode_failure("it is not a PNG, JPEG, GIF, BMP, WebP or TGA file, or is cut off");
    return decode_failure("the %s file is damaged or cut off (%s)", formats[format].name,
                          SDL_GetError());
}
