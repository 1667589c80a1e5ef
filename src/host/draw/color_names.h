#ifndef GRAZE_HOST_DRAW_COLOR_NAMES_H
#define GRAZE_HOST_DRAW_COLOR_NAMES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t value; /* 0xAARRGGBB */
} NamedColor;

/* Ends with a NULL name. */
extern const NamedColor named_colors[];

#endif
