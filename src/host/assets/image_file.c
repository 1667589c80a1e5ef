#include "host/assets/image_file.h"

#include <SDL.h>
#include <errno.h>
#include <png.h>

#include "host/assets/decoder_subprocess.h"
#include "host/assets/image_formats.h"

/* The order of a Pixel's bytes in memory. */
#define PIXEL_FORMAT (SDL_BYTEORDER == SDL_LIL_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB)

typedef struct {
    const unsigned char *bytes;
    size_t left;
    Decoded decoded;
} PngReader;

static void read_bytes(png_structp png, png_bytep to, size_t count)
{
    PngReader *reader = png_get_io_ptr(png);
    if (count > reader->left)
        png_error(png, "it ends early");
    memcpy(to, reader->bytes, count);
    reader->bytes += count;
    reader->left -= count;
}

static void on_error(png_structp png, png_const_charp message)
{
    PngReader *reader = png_get_error_ptr(png);
    bitmap_free(reader->decoded.asset);
    reader->decoded = decode_failure("the PNG file is damaged or cut off (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/* Not libpng's simple reader, which applies gamma: a pixel must be the colour that was painted. */
static void read_png(png_structp png, png_infop info, PngReader *reader)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    reader->decoded =
        image_bitmap_new(png_get_image_width(png, info), png_get_image_height(png, info));
    Bitmap *bitmap = reader->decoded.asset;
    if (!bitmap)
        return;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    if (PIXEL_FORMAT == PNG_FORMAT_BGRA)
        png_set_bgr(png);
    else
        png_set_swap_alpha(png);
    png_set_add_alpha(png, 0xffff,
                      PIXEL_FORMAT == PNG_FORMAT_BGRA ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int row = 0; row < passes * bitmap->height; row++)
        png_read_row(png, (png_bytep)bitmap_row(bitmap, row % bitmap->height), NULL);
}

static Decoded decode_png(const unsigned char *bytes, size_t size)
{
    PngReader reader = {bytes, size, decode_failure("not enough memory")};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info)
        read_png(png, info, &reader);
    png_destroy_read_struct(&png, &info, NULL);
    return reader.decoded;
}

static Decoded decode_other(const unsigned char *bytes, size_t size)
{
    if (size > INT32_MAX)
        return decode_failure("it is larger than the limit of 2 GiB");
    if (!image_formats_open())
        return decode_failure("it is not a PNG file, and other formats need the SDL2_image "
                              "library, which is not installed");
    return decode_in_child(bytes, (int)size);
}

static Decoded decode(const unsigned char *bytes, size_t size)
{
    bool is_png = png_sig_cmp(bytes, 0, size) == 0;
    Decoded decoded = is_png ? decode_png(bytes, size) : decode_other(bytes, size);
    if (decoded.asset)
        bitmap_premultiply(decoded.asset);
    return decoded;
}

static void destroy(void *bitmap)
{
    bitmap_free(bitmap);
}

const AssetKind image_asset = {"image", decode, destroy};

const char *image_write_png(Bitmap *bitmap, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return strerror(errno);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)bitmap->width,
                     .height = (png_uint_32)bitmap->height,
                     .format = PIXEL_FORMAT,
                     .flags = PNG_IMAGE_FLAG_FAST};
    errno = 0;
    bool written = png_image_write_to_stdio(&png, file, 0, bitmap->pixels, 0, NULL);
    if (fclose(file) == 0 && written)
        return NULL;
    return strerror(errno ? errno : EIO);
}
