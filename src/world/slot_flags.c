#include "world/slot_flags.h"

#include "base/simd.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)

static uint64_t word_at(const SlotFlags *flagged, size_t slot)
{
    uint64_t word;
    memcpy(&word, flagged->items + slot, sizeof word);
    return word;
}

/* 1 in each byte that has all the flags, and 0 in the others. */
static uint64_t matches(uint64_t word, unsigned flags)
{
    uint64_t missing = ~word & (flags * EACH_BYTE);
    uint64_t low_bits = 0x7f * EACH_BYTE;
    return ~(((missing & low_bits) + low_bits) | missing) >> 7 & EACH_BYTE;
}

void slot_scan_begin(SlotScan *scan, const SlotFlags *flagged, unsigned flags)
{
    scan->all = flagged;
    scan->flags = flags;
    scan->next = 0;
    scan->count = 0;
}

bool slot_scan_next(SlotScan *scan)
{
    const SlotFlags all = *scan->all;
    unsigned flags = scan->flags;
    size_t count = 0;
    size_t slot = scan->next;
    for (; slot < all.count && count < SLOT_BATCH; slot += SLOTS_PER_WORD) {
        uint64_t found = matches(word_at(&all, slot), flags);
        if (found == EACH_BYTE) {
            for (uint32_t i = 0; i < SLOTS_PER_WORD; i++)
                scan->slots[count + i] = (uint32_t)slot + i;
            count += SLOTS_PER_WORD;
        } else if (found) {
            for (uint32_t i = 0; i < SLOTS_PER_WORD; i++) {
                scan->slots[count] = (uint32_t)slot + i;
                count += (all.items[slot + i] & flags) == flags;
            }
        }
    }
    scan->next = slot;
    scan->count = count;
    return count > 0;
}

size_t slots_count(const SlotFlags *flagged, unsigned flags)
{
    const SlotFlags all = *flagged;
    size_t count = 0;
    size_t slot = 0;
#ifdef SIMD_X86
    __m128i wanted = _mm_set1_epi8((char)flags);
    __m128i sums = _mm_setzero_si128();
    for (; slot + sizeof wanted <= all.count; slot += sizeof wanted) {
        __m128i bytes = _mm_and_si128(_mm_loadu_si128((const void *)(all.items + slot)), wanted);
        __m128i ones = _mm_and_si128(_mm_cmpeq_epi8(bytes, wanted), _mm_set1_epi8(1));
        sums = _mm_add_epi64(sums, _mm_sad_epu8(ones, _mm_setzero_si128()));
    }
    count = (size_t)(_mm_cvtsi128_si64(sums) + _mm_cvtsi128_si64(_mm_srli_si128(sums, 8)));
#endif
    for (; slot < all.count; slot += SLOTS_PER_WORD)
        count += matches(word_at(&all, slot), flags) * EACH_BYTE >> 56;
    return count;
}

void slots_raise(SlotFlags *flagged, unsigned flags)
{
    for (size_t slot = 0; slot < flagged->count; slot++)
        flagged->items[slot] |= (uint8_t)flags;
}

void slots_lower(SlotFlags *flagged, unsigned flags)
{
    const SlotFlags all = *flagged;
    for (size_t slot = 0; slot < all.count; slot += SLOTS_PER_WORD) {
        uint64_t word = word_at(&all, slot) & ~(flags * EACH_BYTE);
        memcpy(all.items + slot, &word, sizeof word);
    }
}
