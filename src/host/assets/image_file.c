#include "host/assets/image_file.h"

#include <SDL.h>
#include <errno.h>
#include <png.h>

#include "host/assets/image_process.h"

/* The order of a Pixel's bytes in memory. */
#define PIXEL_FORMAT (SDL_BYTEORDER == SDL_LIL_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB)

static Decoded damaged(ImageHeader header, const char *detail)
{
    return decode_failure("the %s file is damaged or cut off (%s)", header.format, detail);
}

static Decoded decode_png(const unsigned char *bytes, size_t size, ImageHeader header)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes, size))
        return damaged(header, png.message);
    png.format = PIXEL_FORMAT;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    bool as_promised = png.width == header.width && png.height == header.height;
    Picture *picture = as_promised ? picture_new((int)png.width, (int)png.height) : NULL;
    if (!picture) {
        png_image_free(&png);
        return as_promised ? decode_failure("not enough memory") : damaged(header, "bad header");
    }
    if (png_image_finish_read(&png, NULL, picture->pixels, 0, NULL))
        return (Decoded){picture, picture_bytes(picture), ""};
    picture_free(picture);
    return damaged(header, png.message);
}

static Decoded decode(const unsigned char *bytes, size_t size)
{
    ImageHeader header = image_header(bytes, size);
    if (!header.format)
        return decode_failure("it is not a PNG, JPEG, GIF, BMP, WebP or TGA file");
    if (header.width == 0 || header.height == 0 || size > INT32_MAX)
        return damaged(header, "bad header");
    if (header.width > PICTURE_MAX_SIDE || header.height > PICTURE_MAX_SIDE ||
        header.width * header.height > PICTURE_MAX_PIXELS)
        return decode_failure("it is %lld x %lld; the limit is %d on a side, and as many pixels as "
                              "8192 x 8192",
                              (long long)header.width, (long long)header.height, PICTURE_MAX_SIDE);
    Decoded decoded = strcmp(header.format, "PNG") == 0 ? decode_png(bytes, size, header)
                                                        : decode_in_child(bytes, (int)size, header);
    if (decoded.asset)
        picture_premultiply(decoded.asset);
    return decoded;
}

static void destroy(void *picture)
{
    picture_free(picture);
}

const AssetKind image_asset = {"image", decode, destroy};

const char *image_write_png(Picture *picture, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return strerror(errno);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)picture->width,
                     .height = (png_uint_32)picture->height,
                     .format = PIXEL_FORMAT,
                     .flags = PNG_IMAGE_FLAG_FAST};
    errno = 0;
    bool written = png_image_write_to_stdio(&png, file, 0, picture->pixels, 0, NULL);
    if (fclose(file) == 0 && written)
        return NULL;
    return strerror(errno ? errno : EIO);
}
