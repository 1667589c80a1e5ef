#include "host/assets/image_header.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Reads as zeros past its end. */
typedef struct {
    const unsigned char *bytes;
    size_t size;
} File;

static int64_t byte_at(File file, size_t at)
{
    return at < file.size ? file.bytes[at] : 0;
}

static int64_t big_endian(File file, size_t at, int count)
{
    int64_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | byte_at(file, at + (size_t)i);
    return value;
}

static int64_t little_endian(File file, size_t at, int count)
{
    int64_t value = 0;
    for (int i = 0; i < count; i++)
        value |= byte_at(file, at + (size_t)i) << 8 * i;
    return value;
}

static bool holds(File file, size_t at, const char *text)
{
    return at + strlen(text) <= file.size && memcmp(file.bytes + at, text, strlen(text)) == 0;
}

static ImageHeader jpeg_header(File file)
{
    for (size_t at = 2; byte_at(file, at) == 0xff;) {
        int64_t marker = byte_at(file, at + 1);
        bool starts_frame = marker >> 4 == 0xc && marker != 0xc4 && marker != 0xcc;
        if (starts_frame)
            return (ImageHeader){"JPG", big_endian(file, at + 7, 2), big_endian(file, at + 5, 2)};
        at += marker == 0xff ? 1 : 2 + (size_t)big_endian(file, at + 2, 2);
    }
    return (ImageHeader){"JPG", 0, 0};
}

static ImageHeader bmp_header(File file)
{
    if (little_endian(file, 14, 4) == 12)
        return (ImageHeader){"BMP", little_endian(file, 18, 2), little_endian(file, 20, 2)};
    /* The height is below 0 when the rows run from the top. */
    int64_t height = (int32_t)(uint32_t)little_endian(file, 22, 4);
    return (ImageHeader){"BMP", little_endian(file, 18, 4), llabs(height)};
}

static ImageHeader webp_header(File file)
{
    const int64_t bits = 0x3fff;
    if (holds(file, 12, "VP8X"))
        return (ImageHeader){"WEBP", little_endian(file, 24, 3) + 1,
                             little_endian(file, 27, 3) + 1};
    if (holds(file, 12, "VP8L")) {
        int64_t both = little_endian(file, 21, 4);
        return (ImageHeader){"WEBP", (both & bits) + 1, (both >> 14 & bits) + 1};
    }
    return (ImageHeader){"WEBP", little_endian(file, 26, 2) & bits,
                         little_endian(file, 28, 2) & bits};
}

/* TGA has no signature, only fields with few valid values. */
static bool is_tga(File file)
{
    int64_t type = byte_at(file, 2) & ~8;
    int64_t depth = byte_at(file, 16);
    return byte_at(file, 1) <= 1 && type >= 1 && type <= 3 &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

ImageHeader image_header(const unsigned char *bytes, size_t size)
{
    File file = {bytes, size};
    if (holds(file, 0, "\x89PNG"))
        return (ImageHeader){"PNG", big_endian(file, 16, 4), big_endian(file, 20, 4)};
    if (holds(file, 0, "\xff\xd8"))
        return jpeg_header(file);
    if (holds(file, 0, "GIF8"))
        return (ImageHeader){"GIF", little_endian(file, 6, 2), little_endian(file, 8, 2)};
    if (holds(file, 0, "BM"))
        return bmp_header(file);
    if (holds(file, 0, "RIFF") && holds(file, 8, "WEBP"))
        return webp_header(file);
    if (is_tga(file))
        return (ImageHeader){"TGA", little_endian(file, 12, 2), little_endian(file, 14, 2)};
    return (ImageHeader){NULL, 0, 0};
}
