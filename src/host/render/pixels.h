/* Pixel arithmetic, four at a time. All in integers, so every compiler gives the same pixels. */
#ifndef GRAZE_HOST_RENDER_PIXELS_H
#define GRAZE_HOST_RENDER_PIXELS_H

#include <stdint.h>
#include <string.h>

/* 0xAARRGGBB, with the colours already multiplied by alpha. */
typedef uint32_t Pixel;

#define PIXEL_WHITE 0xffffffffU
#define PIXEL_BLACK 0xff000000U

/* Every pixel buffer ends in this many spare pixels, so that a last group may hang over. */
enum { LANES = 4 };

typedef uint32_t Pixel4 __attribute__((vector_size(16)));
typedef int32_t I32x4 __attribute__((vector_size(16)));
typedef float F32x4 __attribute__((vector_size(16)));
typedef uint16_t U16x8 __attribute__((vector_size(16)));

/* Under the first three, a transparent pixel changes nothing. The rest are for canvases and masks.
 */
typedef enum {
    BLEND_ALPHA,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_REPLACE,
    BLEND_KEEP_INSIDE,
    BLEND_KEEP_OUTSIDE
} Blend;

/* All four channels times amount / 255. */
static inline Pixel pixel_fade(Pixel pixel, unsigned amount)
{
    const uint64_t low_bytes = 0x00ff00ff00ff00ffU;
    uint64_t wide = ((pixel | (uint64_t)pixel << 24) & low_bytes) * amount + 0x0080008000800080U;
    wide = (wide + (wide >> 8 & low_bytes)) >> 8 & low_bytes;
    return (Pixel)(wide | wide >> 24);
}

/* From 0xAARRGGBB whose colours are not yet multiplied. */
static inline Pixel pixel_premultiply(uint32_t straight)
{
    return pixel_fade(straight | PIXEL_BLACK, straight >> 24);
}

static inline Pixel pixel_over(Pixel above, Pixel below)
{
    return above + pixel_fade(below, 255 - (above >> 24));
}

static inline Pixel4 pixel4_of(uint32_t value)
{
    return (Pixel4){value, value, value, value};
}

static inline Pixel4 pixel4_load(const Pixel *from)
{
    Pixel4 group;
    memcpy(&group, from, sizeof group);
    return group;
}

static inline void pixel4_store(Pixel *to, Pixel4 group)
{
    memcpy(to, &group, sizeof group);
}

/* All bits set in the first count pixels. */
static inline Pixel4 pixel4_first(int count)
{
    return (Pixel4)((I32x4){0, 1, 2, 3} < (I32x4)pixel4_of((uint32_t)count));
}

/* Four of the eight pixels of two groups. */
#ifdef __clang__
#define PIXEL4_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PIXEL4_PICK(a, b, ...) __builtin_shuffle(a, b, (Pixel4){__VA_ARGS__})
#endif

static inline U16x8 even_channels(Pixel4 group)
{
    return (U16x8)group & 0xff;
}

static inline U16x8 odd_channels(Pixel4 group)
{
    return (U16x8)group >> 8;
}

/* A byte for each pixel, repeated for both of its channels. */
static inline U16x8 both_channels(Pixel4 amounts)
{
    return (U16x8)(amounts | amounts << 16);
}

/* Joins sums of byte products, divided by 255 and rounded. */
static inline Pixel4 pixel4_join(U16x8 even, U16x8 odd)
{
    even += 128;
    odd += 128;
    return (Pixel4)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
}

static inline Pixel4 pixel4_fade(Pixel4 group, Pixel4 amounts)
{
    U16x8 by = both_channels(amounts);
    return pixel4_join(even_channels(group) * by, odd_channels(group) * by);
}

static inline Pixel4 pixel4_tint(Pixel4 group, Pixel4 tint)
{
    return pixel4_join(even_channels(group) * even_channels(tint),
                       odd_channels(group) * odd_channels(tint));
}

static inline Pixel4 pixel4_over(Pixel4 above, Pixel4 below)
{
    return above + pixel4_fade(below, ~above >> 24);
}

/* Each channel stops at 255. */
static inline Pixel4 pixel4_add(Pixel4 a, Pixel4 b)
{
    typedef uint8_t U8x16 __attribute__((vector_size(16)));
    U8x16 sum = (U8x16)a + (U8x16)b;
    return (Pixel4)(sum | (U8x16)(sum < (U8x16)a));
}

/* For the first three blends. */
static inline Pixel4 pixel4_blend(Blend blend, Pixel4 above, Pixel4 below)
{
    if (__builtin_expect(blend == BLEND_ALPHA, 1))
        return pixel4_over(above, below);
    if (blend == BLEND_ADD)
        return pixel4_add(above, below);
    Pixel4 clear = ~above >> 24;
    clear |= clear << 8;
    return pixel4_tint(below, pixel4_add(above, clear | clear << 16));
}

/* From a towards b by amounts / 256. */
static inline Pixel4 pixel4_mix(Pixel4 a, Pixel4 b, Pixel4 amounts)
{
    U16x8 of_b = both_channels(amounts);
    U16x8 of_a = 256 - of_b;
    U16x8 even = even_channels(a) * of_a + even_channels(b) * of_b + 128;
    U16x8 odd = odd_channels(a) * of_a + odd_channels(b) * of_b + 128;
    return (Pixel4)(even >> 8 | (odd & 0xff00));
}

#endif
