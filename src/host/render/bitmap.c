#include "host/render/bitmap.h"

#include <stdlib.h>

enum { MAX_KEYED_COPIES = 4 };

static size_t pixel_count(const Picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

Picture *picture_new(int width, int height)
{
    static uint64_t made;
    size_t count = (size_t)width * (size_t)height + GROUP;
    Picture *picture = calloc(1, sizeof *picture + count * sizeof(Pixel));
    if (picture) {
        picture->width = width;
        picture->height = height;
        picture->serial = ++made;
    }
    return picture;
}

void picture_free(Picture *picture)
{
    while (picture) {
        Picture *keyed = picture->keyed;
        while (picture) {
            Picture *half = picture->half;
            free(picture);
            picture = half;
        }
        picture = keyed;
    }
}

void picture_premultiply(Picture *picture)
{
    picture->opaque = true;
    for (size_t i = 0; i < pixel_count(picture); i++) {
        if (picture->pixels[i] < PIXEL_BLACK) {
            picture->pixels[i] = pixel_premultiply(picture->pixels[i]);
            picture->opaque = false;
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

Picture *picture_half(Picture *picture)
{
    if (picture->half)
        return picture->half;
    Picture *half = picture_new((picture->width + 1) / 2, (picture->height + 1) / 2);
    if (!half)
        return NULL;
    for (int y = 0; y < half->height; y++) {
        const Pixel *upper = picture_row(picture, 2 * y);
        const Pixel *lower = 2 * y + 1 < picture->height ? upper + picture->width : upper;
        for (int x = 0; x < half->width; x++) {
            int left = 2 * x;
            int right = left + 1 < picture->width ? left + 1 : left;
            picture_row(half, y)[x] = average(upper[left], upper[right], lower[left], lower[right]);
        }
    }
    half->opaque = picture->opaque;
    picture->half = half;
    return half;
}

Picture *picture_without(Picture *picture, Pixel color_key)
{
    int copies = 0;
    for (Picture *keyed = picture->keyed; keyed; keyed = keyed->keyed, copies++)
        if (keyed->color_key == color_key)
            return keyed;
    Picture *keyed =
        copies < MAX_KEYED_COPIES ? picture_new(picture->width, picture->height) : NULL;
    if (!keyed)
        return picture;
    for (size_t i = 0; i < pixel_count(picture); i++)
        keyed->pixels[i] = picture->pixels[i] == color_key ? 0 : picture->pixels[i];
    keyed->color_key = color_key;
    keyed->keyed = picture->keyed;
    picture->keyed = keyed;
    return keyed;
}
