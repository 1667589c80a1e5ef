/* Pixel arithmetic, four at a time. All in integers, so every compiler gives the same picture. */
#ifndef GRAZE_HOST_RENDER_PIXELS_H
#define GRAZE_HOST_RENDER_PIXELS_H

#include <stdint.h>
#include <string.h>

/* 0xAARRGGBB, with the colours already multiplied by alpha. */
typedef uint32_t Pixel;

#define PIXEL_WHITE 0xffffffffU
#define PIXEL_BLACK 0xff000000U

/* Every pixel buffer ends in this many spare pixels, so that a last group may hang over. */
enum { GROUP = 4 };

typedef uint32_t Group __attribute__((vector_size(16)));
typedef int32_t GroupInts __attribute__((vector_size(16)));
typedef float GroupFloats __attribute__((vector_size(16)));
typedef uint16_t Channels __attribute__((vector_size(16)));

/* All four channels times amount / 255. */
static inline Pixel pixel_fade(Pixel pixel, unsigned amount)
{
    uint32_t even = (pixel & 0xff00ffU) * amount + 0x800080U;
    uint32_t odd = (pixel >> 8 & 0xff00ffU) * amount + 0x800080U;
    even = (even + (even >> 8 & 0xff00ffU)) >> 8 & 0xff00ffU;
    odd = (odd + (odd >> 8 & 0xff00ffU)) & 0xff00ff00U;
    return even | odd;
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

static inline Group group_of(uint32_t value)
{
    return (Group){value, value, value, value};
}

static inline Group group_load(const Pixel *from)
{
    Group group;
    memcpy(&group, from, sizeof group);
    return group;
}

static inline void group_store(Pixel *to, Group group)
{
    memcpy(to, &group, sizeof group);
}

/* All bits set in the first count pixels. */
static inline Group group_first(int count)
{
    return (Group)((GroupInts){0, 1, 2, 3} < (GroupInts)group_of((uint32_t)count));
}

/* Four of the eight pixels of two groups. */
#ifdef __clang__
#define GROUP_PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define GROUP_PICK(a, b, ...) __builtin_shuffle(a, b, (Group){__VA_ARGS__})
#endif

static inline Channels even_channels(Group group)
{
    return (Channels)group & 0xff;
}

static inline Channels odd_channels(Group group)
{
    return (Channels)group >> 8;
}

/* A byte for each pixel, repeated for both of its channels. */
static inline Channels both_channels(Group amounts)
{
    return (Channels)(amounts | amounts << 16);
}

/* Joins sums of byte products, divided by 255 and rounded. */
static inline Group group_join(Channels even, Channels odd)
{
    even += 128;
    odd += 128;
    return (Group)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
}

static inline Group group_fade(Group group, Group amounts)
{
    Channels by = both_channels(amounts);
    return group_join(even_channels(group) * by, odd_channels(group) * by);
}

static inline Group group_tint(Group group, Group tint)
{
    return group_join(even_channels(group) * even_channels(tint),
                      odd_channels(group) * odd_channels(tint));
}

static inline Group group_over(Group above, Group below)
{
    return above + group_fade(below, ~above >> 24);
}

/* From a towards b by amounts / 256. */
static inline Group group_mix(Group a, Group b, Group amounts)
{
    Channels of_b = both_channels(amounts);
    Channels of_a = 256 - of_b;
    Channels even = even_channels(a) * of_a + even_channels(b) * of_b + 128;
    Channels odd = odd_channels(a) * of_a + odd_channels(b) * of_b + 128;
    return (Group)(even >> 8 | (odd & 0xff00));
}

#endif
