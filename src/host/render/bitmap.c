#include "host/render/bitmap.h"

#include <stdlib.h>

enum { MAX_KEYED_COPIES = 4 };

static size_t pixel_count(const Bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height;
}

Bitmap *bitmap_new(int width, int height)
{
    static uint64_t made;
    size_t count = (size_t)width * (size_t)height + LANES;
    Bitmap *bitmap = calloc(1, sizeof *bitmap + count * sizeof(Pixel));
    if (bitmap) {
        bitmap->width = width;
        bitmap->height = height;
        bitmap->serial = ++made;
    }
    return bitmap;
}

void bitmap_free(Bitmap *bitmap)
{
    while (bitmap) {
        Bitmap *keyed = bitmap->keyed;
        while (bitmap) {
            Bitmap *half = bitmap->mipmap;
            free(bitmap);
            bitmap = half;
        }
        bitmap = keyed;
    }
}

void bitmap_premultiply(Bitmap *bitmap)
{
    bitmap->opaque = true;
    for (size_t i = 0; i < pixel_count(bitmap); i++) {
        if (bitmap->pixels[i] < PIXEL_BLACK) {
            bitmap->pixels[i] = pixel_premultiply(bitmap->pixels[i]);
            bitmap->opaque = false;
        }
    }
}

static Pixel average(Pixel a, Pixel b, Pixel c, Pixel d)
{
    const uint32_t mask = 0xff00ffU;
    uint32_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + 0x20002U;
    uint32_t odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + 0x20002U;
    return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

Bitmap *bitmap_mipmap(Bitmap *bitmap)
{
    if (bitmap->mipmap)
        return bitmap->mipmap;
    Bitmap *half = bitmap_new((bitmap->width + 1) / 2, (bitmap->height + 1) / 2);
    if (!half)
        return NULL;
    for (int y = 0; y < half->height; y++) {
        const Pixel *upper = bitmap_row(bitmap, 2 * y);
        const Pixel *lower = 2 * y + 1 < bitmap->height ? upper + bitmap->width : upper;
        for (int x = 0; x < half->width; x++) {
            int left = 2 * x;
            int right = left + 1 < bitmap->width ? left + 1 : left;
            bitmap_row(half, y)[x] = average(upper[left], upper[right], lower[left], lower[right]);
        }
    }
    half->opaque = bitmap->opaque;
    bitmap->mipmap = half;
    return half;
}

Bitmap *bitmap_keyed(Bitmap *bitmap, Pixel color_key)
{
    int copies = 0;
    for (Bitmap *keyed = bitmap->keyed; keyed; keyed = keyed->keyed, copies++)
        if (keyed->color_key == color_key)
            return keyed;
    Bitmap *keyed = copies < MAX_KEYED_COPIES ? bitmap_new(bitmap->width, bitmap->height) : NULL;
    if (!keyed)
        return bitmap;
    for (size_t i = 0; i < pixel_count(bitmap); i++)
        keyed->pixels[i] = bitmap->pixels[i] == color_key ? 0 : bitmap->pixels[i];
    keyed->color_key = color_key;
    keyed->keyed = bitmap->keyed;
    bitmap->keyed = keyed;
    return keyed;
}
