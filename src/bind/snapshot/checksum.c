#include "bind/snapshot/snapshot.h"

uint32_t snapshot_checksum(const unsigned char *bytes, size_t size)
{
    /* The remainder is linear, so each entry is the sum of those of its bits. */
    uint32_t table[256] = {0};
    uint32_t of_bit = 1;
    for (unsigned bit = 128; bit > 0; bit /= 2) {
        of_bit = (of_bit >> 1) ^ (of_bit & 1 ? 0xedb88320 : 0);
        for (unsigned higher = 0; higher < 256; higher += 2 * bit)
            table[higher + bit] = table[higher] ^ of_bit;
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        sum = (sum >> 8) ^ table[(sum ^ bytes[i]) & 0xff];
    return ~sum;
}
