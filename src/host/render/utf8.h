#ifndef GRAZE_HOST_RENDER_UTF8_H
#define GRAZE_HOST_RENDER_UTF8_H

#include <stdint.h>

/* Reads one character and moves past it. A byte that is not UTF-8 gives U+FFFD. */
static inline uint32_t utf8_next(const char **text, const char *end)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint32_t replacement = 0xfffd;
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    int more = (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (more == 0 || bytes[0] >= 0xf8 || more > end - *text)
        return replacement;
    uint32_t character = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if (bytes[i] >> 6 != 2)
            return replacement;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    if (character < least[more] || character > 0x10ffff)
        return replacement;
    *text += more;
    return character;
}

#endif
