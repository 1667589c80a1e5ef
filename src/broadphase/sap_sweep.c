#include "broadphase/sap_sweep.h"

#include "base/simd.h"

typedef struct {
    int32_t *lefts, *tops, *bottoms;
} Edges;

/* Returns how many it has done. */
static size_t split_four_at_once(const Mark *marks, size_t count, Edges edges)
{
    size_t i = 0;
#ifdef WIDE_X86
    for (; i + 4 <= count; i += 4) {
        const __m128i *four = (const void *)&marks[i];
        __m128i a = _mm_loadu_si128(four), b = _mm_loadu_si128(four + 1);
        __m128i c = _mm_loadu_si128(four + 2), d = _mm_loadu_si128(four + 3);
        __m128i corners_ab = _mm_unpacklo_epi32(a, b), corners_cd = _mm_unpacklo_epi32(c, d);
        __m128i sizes = _mm_unpacklo_epi64(_mm_unpackhi_epi32(a, b), _mm_unpackhi_epi32(c, d));
        __m128i tops = _mm_unpackhi_epi64(corners_ab, corners_cd);
        _mm_storeu_si128((void *)&edges.lefts[i], _mm_unpacklo_epi64(corners_ab, corners_cd));
        _mm_storeu_si128((void *)&edges.tops[i], tops);
        _mm_storeu_si128((void *)&edges.bottoms[i], _mm_add_epi32(tops, _mm_srli_epi32(sizes, 16)));
    }
#else
    (void)marks, (void)count, (void)edges;
#endif
    return i;
}

void sweep_begin(Sweep *sweep, const Mark *marks, size_t count, int cell_shift, int32_t *room)
{
    Edges edges = {room, room + count + SWEEP_LANES, room + 2 * (count + SWEEP_LANES)};
    for (size_t i = split_four_at_once(marks, count, edges); i < count; i++) {
        edges.lefts[i] = marks[i].x;
        edges.tops[i] = marks[i].y;
        edges.bottoms[i] = marks[i].y + marks[i].h;
    }
    for (size_t i = count; i < count + SWEEP_LANES; i++)
        edges.lefts[i] = edges.tops[i] = edges.bottoms[i] = INT32_MAX;
    sweep->marks = marks;
    sweep->count = count;
    sweep->lefts = edges.lefts;
    sweep->tops = edges.tops;
    sweep->bottoms = edges.bottoms;
    sweep->within_cell = (1 << cell_shift) - 1;
    sweep->mark = 0;
    sweep->first = 1;
}

typedef struct {
    const int32_t *lefts, *tops, *bottoms;
} Columns;

typedef uint32_t (*Compare)(Columns row, size_t mark, int32_t right, size_t first);

static inline __attribute__((always_inline)) void sweep_with(Sweep *sweep, Compare compare)
{
    const Columns row = {sweep->lefts, sweep->tops, sweep->bottoms};
    const Mark *marks = sweep->marks;
    const size_t count = sweep->count;
    const int32_t within_cell = sweep->within_cell;
    size_t mark = sweep->mark;
    size_t first = sweep->first;
    Suspects *out = sweep->suspects;
    while (mark < count && out < sweep->suspects + SWEEP_BATCH) {
        int32_t right = marks[mark].x + marks[mark].w;
        uint32_t lanes = compare(row, mark, right, first);
        *out = (Suspects){(uint32_t)mark, (uint32_t)first, lanes};
        out += lanes != 0;
        if (__builtin_expect(row.lefts[first + SWEEP_LANES - 1] <= (right | within_cell), 0))
            first += SWEEP_LANES;
        else
            first = ++mark + 1;
    }
    sweep->mark = mark;
    sweep->first = first;
    sweep->suspect_count = (size_t)(out - sweep->suspects);
}

static inline uint32_t compare_plainly(Columns row, size_t mark, int32_t right, size_t first)
{
    uint32_t lanes = 0;
    for (size_t i = first + SWEEP_LANES; i-- > first;) {
        lanes = lanes * 2 + ((row.lefts[i] <= right) & (row.tops[i] <= row.bottoms[mark]) &
                             (row.bottoms[i] >= row.tops[mark]));
    }
    return lanes;
}

#ifdef WIDE_X86
WITH_AVX2 static inline uint32_t compare_at_once(Columns row, size_t mark, int32_t right,
                                                 size_t first)
{
    __m256i beyond = _mm256_cmpgt_epi32(_mm256_loadu_si256((const void *)&row.lefts[first]),
                                        _mm256_set1_epi32(right));
    __m256i below = _mm256_cmpgt_epi32(_mm256_loadu_si256((const void *)&row.tops[first]),
                                       _mm256_set1_epi32(row.bottoms[mark]));
    __m256i above = _mm256_cmpgt_epi32(_mm256_set1_epi32(row.tops[mark]),
                                       _mm256_loadu_si256((const void *)&row.bottoms[first]));
    __m256i apart = _mm256_or_si256(beyond, _mm256_or_si256(below, above));
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(apart)) ^ 0xff;
}

WITH_AVX2 static void sweep_with_avx2(Sweep *sweep)
{
    sweep_with(sweep, compare_at_once);
}
#endif

bool sweep_next(Sweep *sweep)
{
#ifdef WIDE_X86
    if (has_avx2())
        sweep_with_avx2(sweep);
    else
#endif
        sweep_with(sweep, compare_plainly);
    return sweep->suspect_count > 0;
}
