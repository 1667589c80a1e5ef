#include "broadphase/sap.h"

#include "base/simd.h"

#include <string.h>

enum { LAST_START = SAP_RANGE - PROXY_SIZE_LIMIT, BOXES_AHEAD = 8, BIN_BATCH = UINT8_MAX + 1 };

void sap_clear(Sap *sap, Memory *memory)
{
    ARRAY_FREE(memory, &sap->proxies);
    ARRAY_FREE(memory, &sap->rows);
    ARRAY_FREE(memory, &sap->boxes);
    ARRAY_FREE(memory, &sap->sorted);
    ARRAY_FREE(memory, &sap->edges);
    ARRAY_FREE(memory, &sap->tally);
    *sap = (Sap){0};
}

bool sap_replan(Sap *sap, SapSample *sample, size_t count)
{
    SapPlan old = sap->plan;
    bool changed = sap_plan_revise(&sap->plan, sample, count);
    if (sap->plan.row_count != old.row_count || sap->plan.row_shift != old.row_shift)
        sap->rows.count = 0;
    if (changed)
        sap->proxies.count = 0;
    return changed;
}

bool sap_extend(Sap *sap, Memory *memory, size_t count)
{
    if (!ARRAY_RESERVE(memory, &sap->proxies, count))
        return false;
    sap->proxies.count = count;
    return true;
}

/* Beyond this many units from the origin, positions are rounded too coarsely for a box. */
#define FARTHEST 0x1p44

/* Wraps a far box round into range, where it may meet strangers. False if it cannot be. */
static bool wrap_box(int64_t x, int64_t y, QuantisedBox *box)
{
    box->x = (int32_t)(x & INT32_MAX);
    box->y = (int32_t)(y & INT32_MAX);
    box->tag |= TAG_VAGUE;
    return box->x < LAST_START && box->y < LAST_START;
}

static bool quantise(const SapUnits *units, const Vec *position, const SapProxy *proxy,
                     QuantisedBox *box)
{
    Vec scaled = vec_scale(vec_sub(*position, units->origin), units->scale);
    if (proxy->tag & TAG_ABSENT || !(fabs(scaled.x) + fabs(scaled.y) < FARTHEST))
        return false;
    /* The sum is above zero, so that the cast rounds down. */
    bool centred = !(proxy->tag & TAG_CORNER);
    int64_t x = (int64_t)(scaled.x + FARTHEST) - (int64_t)FARTHEST - (centred ? proxy->w / 2 : 0);
    int64_t y = (int64_t)(scaled.y + FARTHEST) - (int64_t)FARTHEST - (centred ? proxy->h / 2 : 0);
    *box = (QuantisedBox){(int32_t)x, (int32_t)y, proxy->w, proxy->h, proxy->tag};
    return ((uint64_t)x < LAST_START && (uint64_t)y < LAST_START) || wrap_box(x, y, box);
}

/* The same in fewer steps, for a box that needs no wrapping. False for any other. */
static bool quantise_near(const SapUnits *units, const Vec *position, const SapProxy *proxy,
                          QuantisedBox *box)
{
#ifdef SIMD_X86
    __m128d offset = _mm_sub_pd(_mm_loadu_pd(&position->x), _mm_loadu_pd(&units->origin.x));
    __m128i corner = _mm_cvttpd_epi32(_mm_mul_pd(offset, _mm_set1_pd(units->scale)));
    __m128i rest = _mm_loadl_epi64((const void *)proxy);
    __m128i half = _mm_srli_epi32(_mm_unpacklo_epi16(rest, _mm_setzero_si128()), 1);
    __m128i is_corner = _mm_srai_epi32(
        _mm_slli_epi32(_mm_shuffle_epi32(rest, 0x55), __builtin_clz(TAG_CORNER)), 31);
    corner = _mm_sub_epi32(corner, _mm_andnot_si128(is_corner, half));
    _mm_storeu_si128((void *)box, _mm_unpacklo_epi64(corner, rest));
    /* The cast rounds -0.5 up to 0, and gives INT32_MIN for a number that is too large. */
    return (uint32_t)box->x - 1 < LAST_START - 1 && (uint32_t)box->y - 1 < LAST_START - 1 &&
           !(proxy->tag & TAG_ABSENT);
#else
    return quantise(units, position, proxy, box);
#endif
}

static void put_box(SapRow *row, QuantisedBox *boxes, const QuantisedBox *box)
{
    uint32_t place = row->next++;
    if (place < row->limit) {
        boxes[place] = *box;
        __builtin_prefetch(&boxes[place + BOXES_AHEAD], 1);
    }
}

/* Returns how many of the ids have a box. */
static size_t quantise_all(const Sap *sap, const Vec *positions, size_t first, size_t end,
                           QuantisedBox *boxes, const PairSink *sink)
{
    const SapUnits units = sap->plan.units;
    const SapProxy *proxies = sap->proxies.items;
    QuantisedBox *box = boxes;
    for (size_t id = first; id < end; id++) {
        if (quantise_near(&units, &positions[id], &proxies[id], box) ||
            quantise(&sap->plan.units, &positions[id], &proxies[id], box))
            box++;
        else
            sink->left_out(sink->context, (uint32_t)id);
    }
    return (size_t)(box - boxes);
}

/* A box lies in each row that it reaches, but in none twice. Few reach a second, and which do
 * cannot be predicted, so those are set aside without a branch. */
static void bin_batch(Sap *sap, const QuantisedBox *batch, size_t count)
{
    const SapPlan plan = sap->plan;
    SapRow *rows = sap->rows.items;
    QuantisedBox *boxes = sap->boxes.items;
    int32_t least = sap->least_x;
    int32_t most = sap->most_x;
    uint8_t tall[BIN_BATCH] = {0};
    size_t tall_count = 0;
    for (const QuantisedBox *box = batch; box < batch + count; box++) {
        least = box->x < least ? box->x : least;
        most = box->x > most ? box->x : most;
        tall[tall_count] = (uint8_t)(box - batch);
        tall_count += (box->y ^ (box->y + box->h)) >> plan.row_shift != 0;
    }
    for (const QuantisedBox *box = batch; box < batch + count; box++)
        put_box(&rows[sap_plan_row(&plan, box->y)], boxes, box);
    for (size_t i = 0; i < tall_count; i++) {
        const QuantisedBox *box = &batch[tall[i]];
        uint32_t first = (uint32_t)box->y >> plan.row_shift;
        uint32_t last = (uint32_t)(box->y + box->h) >> plan.row_shift;
        for (uint32_t band = first + 1; band <= last && band - first < plan.row_count; band++)
            put_box(&rows[band & (plan.row_count - 1)], boxes, box);
    }
    sap->least_x = least;
    sap->most_x = most;
}

static void bin_boxes(Sap *sap, const Vec *positions, const PairSink *sink)
{
    sap->least_x = INT32_MAX;
    sap->most_x = 0;
    for (size_t first = 0; first < sap->proxies.count; first += BIN_BATCH) {
        size_t left = sap->proxies.count - first;
        QuantisedBox batch[BIN_BATCH];
        size_t end = first + (left < BIN_BATCH ? left : BIN_BATCH);
        bin_batch(sap, batch, quantise_all(sap, positions, first, end, batch, sink));
    }
}

/* Empties the rows, and gives each a little more room than it last needed. */
static bool lay_out_rows(Sap *sap, Memory *memory)
{
    size_t total = 0;
    uint32_t old_start = 0;
    for (size_t i = 0; i < sap->rows.count; i++) {
        SapRow *row = &sap->rows.items[i];
        uint32_t needed = row->next - old_start;
        old_start = row->limit;
        row->next = (uint32_t)total;
        total += (size_t)needed + needed / 32 + 32;
        row->limit = (uint32_t)total;
    }
    return total < INT32_MAX && ARRAY_RESERVE(memory, &sap->boxes, total + BOXES_AHEAD);
}

static bool rows_held_all(const Sap *sap)
{
    for (size_t i = 0; i < sap->rows.count; i++) {
        if (sap->rows.items[i].next > sap->rows.items[i].limit)
            return false;
    }
    return true;
}

/* Rows change little from one frame to the next, so one binning is nearly always enough. */
static bool bin_rows(Sap *sap, Memory *memory, const Vec *positions, const PairSink *sink)
{
    if (sap->rows.count == 0) {
        if (!ARRAY_RESERVE(memory, &sap->rows, sap->plan.row_count))
            return false;
        sap->rows.count = sap->plan.row_count;
        memset(sap->rows.items, 0, sap->rows.count * sizeof(SapRow));
    }
    do {
        if (!lay_out_rows(sap, memory))
            return false;
        bin_boxes(sap, positions, sink);
    } while (!rows_held_all(sap));
    return true;
}

bool sap_find_pairs(Sap *sap, Memory *memory, const Vec *positions, const PairSink *sink)
{
    if (!bin_rows(sap, memory, positions, sink))
        return false;
    uint32_t start = 0;
    for (uint32_t i = 0; i < sap->rows.count; i++) {
        SapRow row = sap->rows.items[i];
        size_t count = row.next - start;
        if (count > 1 && !sap_sweep_row(sap, memory, i, sap->boxes.items + start, count, sink))
            return false;
        start = row.limit;
    }
    return true;
}
