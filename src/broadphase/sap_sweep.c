#include "broadphase/sap_sweep.h"

#include "base/f32x4.h"

typedef struct {
    int32_t *lefts, *tops, *bottoms;
} Edges;

/* Returns how many it has done. */
static size_t split_four_at_once(const QuantisedBox *boxes, size_t count, Edges edges)
{
    size_t i = 0;
#ifdef SIMD_X86
    for (; i + 4 <= count; i += 4) {
        const __m128i *four = (const void *)&boxes[i];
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
    (void)boxes, (void)count, (void)edges;
#endif
    return i;
}

void sweep_begin(Sweep *sweep, const QuantisedBox *boxes, size_t count, int cell_shift,
                 int32_t *room)
{
    Edges edges = {room, room + count + SWEEP_LANES, room + 2 * (count + SWEEP_LANES)};
    for (size_t i = split_four_at_once(boxes, count, edges); i < count; i++) {
        edges.lefts[i] = boxes[i].x;
        edges.tops[i] = boxes[i].y;
        edges.bottoms[i] = boxes[i].y + boxes[i].h;
    }
    for (size_t i = count; i < count + SWEEP_LANES; i++)
        edges.lefts[i] = edges.tops[i] = edges.bottoms[i] = INT32_MAX;
    sweep->boxes = boxes;
    sweep->count = count;
    sweep->lefts = edges.lefts;
    sweep->tops = edges.tops;
    sweep->bottoms = edges.bottoms;
    sweep->within_cell = (1 << cell_shift) - 1;
    sweep->box = 0;
    sweep->first = 1;
}

typedef struct {
    const int32_t *lefts, *tops, *bottoms;
} Columns;

typedef uint32_t (*Compare)(Columns row, size_t box, int32_t right, size_t first);

static inline __attribute__((always_inline)) void sweep_with(Sweep *sweep, Compare compare)
{
    const Columns row = {sweep->lefts, sweep->tops, sweep->bottoms};
    const QuantisedBox *boxes = sweep->boxes;
    const size_t count = sweep->count;
    const int32_t within_cell = sweep->within_cell;
    size_t box = sweep->box;
    size_t first = sweep->first;
    Candidates *out = sweep->candidates;
    while (box < count && out < sweep->candidates + SWEEP_BATCH) {
        int32_t right = boxes[box].x + boxes[box].w;
        uint32_t lanes = compare(row, box, right, first);
        *out = (Candidates){(uint32_t)box, (uint32_t)first, lanes};
        out += lanes != 0;
        if (__builtin_expect(row.lefts[first + SWEEP_LANES - 1] <= (right | within_cell), 0))
            first += SWEEP_LANES;
        else
            first = ++box + 1;
    }
    sweep->box = box;
    sweep->first = first;
    sweep->candidate_count = (size_t)(out - sweep->candidates);
}

static inline i32x4 four_from(const int32_t *values)
{
    return (i32x4) * (const u32x4 *)values;
}

static inline uint32_t compare_by_fours(Columns row, size_t box, int32_t right, size_t first)
{
    uint32_t lanes = 0;
    for (size_t lane = 0; lane < SWEEP_LANES; lane += 4) {
        i32x4 meets = (four_from(&row.lefts[first + lane]) <= right) &
                      (four_from(&row.tops[first + lane]) <= row.bottoms[box]) &
                      (four_from(&row.bottoms[first + lane]) >= row.tops[box]);
        lanes |= i32x4_bits(meets) << lane;
    }
    return lanes;
}

#ifdef SIMD_X86
WITH_AVX2 static inline uint32_t compare_at_once(Columns row, size_t box, int32_t right,
                                                 size_t first)
{
    __m256i beyond = _mm256_cmpgt_epi32(_mm256_loadu_si256((const void *)&row.lefts[first]),
                                        _mm256_set1_epi32(right));
    __m256i below = _mm256_cmpgt_epi32(_mm256_loadu_si256((const void *)&row.tops[first]),
                                       _mm256_set1_epi32(row.bottoms[box]));
    __m256i above = _mm256_cmpgt_epi32(_mm256_set1_epi32(row.tops[box]),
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
#ifdef SIMD_X86
    if (has_avx2())
        sweep_with_avx2(sweep);
    else
#endif
        sweep_with(sweep, compare_by_fours);
    return sweep->candidate_count > 0;
}
