/* Reads an image's size from its header, so that a huge one is refused before it is unpacked. */
#ifndef GRAZE_HOST_ASSETS_IMAGE_HEADER_H
#define GRAZE_HOST_ASSETS_IMAGE_HEADER_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *format;    /* "PNG", "JPG", "GIF", "BMP", "WEBP", "TGA", or NULL if none of them */
    int64_t width, height; /* 0 if the header is damaged */
} ImageHeader;

ImageHeader image_header(const unsigned char *bytes, size_t size);

#endif
