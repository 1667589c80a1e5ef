/* One row of sweep-and-prune: sorts it, sweeps it, and judges the candidates. */
#include "broadphase/sap_sweep.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_LIMIT = 11 };

/* Quantised boxes can misjudge a gap by less than this many half units. */
enum { DOUBT = 9 };

typedef struct {
    int32_t base;
    int shift;
    uint32_t mask;
    size_t count; /* of its values */
} Digit;

static uint32_t digit_of(Digit digit, const QuantisedBox *box)
{
    return (uint32_t)(box->x - digit.base) >> digit.shift & digit.mask;
}

static void sort_by_digit(const QuantisedBox *from, QuantisedBox *to, size_t count, Digit digit,
                          uint32_t *tally)
{
    memset(tally, 0, digit.count * sizeof *tally);
    for (size_t i = 0; i < count; i++)
        tally[digit_of(digit, &from[i])]++;
    uint32_t sum = 0;
    for (size_t i = 0; i < digit.count; i++) {
        uint32_t here = tally[i];
        tally[i] = sum;
        sum += here;
    }
    for (size_t i = 0; i < count; i++)
        to[tally[digit_of(digit, &from[i])]++] = from[i];
}

static int bits_of(uint64_t value)
{
    return 64 - __builtin_clzll(value | 1);
}

/* Sorts by cell: in one pass, unless the row is far longer than it is full. Returns whichever of
 * `boxes` and sap.sorted holds the result, or NULL. */
static QuantisedBox *sort_row(Sap *sap, Memory *memory, QuantisedBox *boxes, size_t count)
{
    int32_t least = sap->least_x;
    int32_t most = sap->most_x;
    int shift = sap->plan.cell_shift;
    size_t cells = (size_t)((most >> shift) - (least >> shift)) + 1;
    Digit digit = {least >> shift << shift, shift, UINT32_MAX, cells};
    int passes = 1;
    int bits = bits_of(cells);
    if (cells > 6 * count + 64) {
        int widest = bits_of(count) < DIGIT_LIMIT ? bits_of(count | 16) : DIGIT_LIMIT;
        passes = (bits + widest - 1) / widest;
        bits = (bits + passes - 1) / passes;
        digit.count = (size_t)1 << bits;
        digit.mask = (uint32_t)digit.count - 1;
    }
    if (!ARRAY_RESERVE(memory, &sap->tally, digit.count) ||
        !ARRAY_RESERVE(memory, &sap->sorted, count))
        return NULL;
    QuantisedBox *spare = sap->sorted.items;
    for (; passes > 0 && digit.shift < 31; passes--, digit.shift += bits) {
        sort_by_digit(boxes, spare, count, digit, sap->tally.items);
        QuantisedBox *sorted = spare;
        spare = boxes;
        boxes = sorted;
    }
    return boxes;
}

typedef struct {
    Pair sure[SWEEP_BATCH];
    Pair doubtful[SWEEP_BATCH];
    size_t sure_count, doubtful_count;
} Verdicts;

static int64_t at_least_zero(int64_t value)
{
    return value > 0 ? value : 0;
}

typedef struct {
    bool sure, possible;
} Verdict;

static inline Verdict judge_circles(const QuantisedBox *a, const QuantisedBox *b)
{
    int64_t apart_x = 2 * (int64_t)(a->x - b->x) + a->w - b->w;
    int64_t apart_y = 2 * (int64_t)(a->y - b->y) + a->w - b->w;
    int64_t squared = apart_x * apart_x + apart_y * apart_y;
    int64_t radius = a->w + b->w;
    int64_t inner = at_least_zero(radius - DOUBT);
    return (Verdict){squared < inner * inner, squared <= (radius + DOUBT) * (radius + DOUBT)};
}

/* Takes each box as a box grown by a radius, one or the other of no size, in half units. */
static Verdict judge_any(const QuantisedBox *a, const QuantisedBox *b)
{
    int64_t a_box = -(int64_t)((a->tag & TAG_BOX) != 0);
    int64_t b_box = -(int64_t)((b->tag & TAG_BOX) != 0);
    int64_t apart_x = llabs(2 * (int64_t)(a->x - b->x) + a->w - b->w);
    int64_t apart_y = llabs(2 * (int64_t)(a->y - b->y) + a->h - b->h);
    int64_t gap_x = apart_x - (a->w & a_box) - (b->w & b_box);
    int64_t gap_y = apart_y - (a->h & a_box) - (b->h & b_box);
    int64_t radius = (a->w & ~a_box) + (b->w & ~b_box);
    int64_t squared =
        at_least_zero(gap_x) * at_least_zero(gap_x) + at_least_zero(gap_y) * at_least_zero(gap_y);
    int64_t inner = at_least_zero(radius - DOUBT);
    bool inside = (squared < inner * inner) | ((gap_x < -DOUBT) & (gap_y < -DOUBT));
    return (Verdict){inside & !((a->tag | b->tag) & TAG_VAGUE),
                     squared <= (radius + DOUBT) * (radius + DOUBT)};
}

/* Judges the first of each group of candidates, and leaves just the groups that have more. */
static void judge_firsts(const SapPlan *plan, uint32_t row, uint32_t quiet, Sweep *sweep,
                         Verdicts *verdicts)
{
    const QuantisedBox *boxes = sweep->boxes;
    const int32_t row_bits = (int32_t)((plan->row_count - 1) << plan->row_shift);
    const int32_t this_row = (int32_t)(row << plan->row_shift);
    const Candidates *end = sweep->candidates + sweep->candidate_count;
    Candidates *left = sweep->candidates;
    Pair *sure = verdicts->sure;
    Pair *doubtful = verdicts->doubtful;
    for (const Candidates *next = sweep->candidates; next < end; next++) {
        Candidates group = *next;
        const QuantisedBox *a = &boxes[group.box];
        const QuantisedBox *b = &boxes[group.first + (unsigned)__builtin_ctz(group.lanes)];
        group.lanes &= group.lanes - 1;
        *left = group;
        left += group.lanes != 0;
        Verdict verdict =
            (a->tag | b->tag) & (TAG_BOX | TAG_VAGUE) ? judge_any(a, b) : judge_circles(a, b);
        /* A pair may share several rows. It belongs to the one where the lower of them starts. */
        bool ours = ((a->y > b->y ? a->y : b->y) & row_bits) == this_row;
        ours &= !(a->tag & b->tag & quiet);
        *sure = *doubtful = pair_of(a->tag & TAG_ID, b->tag & TAG_ID);
        sure += ours & verdict.sure;
        doubtful += ours & verdict.possible & !verdict.sure;
    }
    sweep->candidate_count = (size_t)(left - sweep->candidates);
    verdicts->sure_count = (size_t)(sure - verdicts->sure);
    verdicts->doubtful_count = (size_t)(doubtful - verdicts->doubtful);
}

static bool judge_candidates(const SapPlan *plan, uint32_t row, Sweep *sweep, const PairSink *sink)
{
    while (sweep->candidate_count > 0) {
        Verdicts verdicts;
        judge_firsts(plan, row, sink->omits_quiet ? TAG_QUIET : 0, sweep, &verdicts);
        if (!sink->take(sink->context, verdicts.sure, verdicts.sure_count, verdicts.doubtful,
                        verdicts.doubtful_count))
            return false;
    }
    return true;
}

bool sap_sweep_row(Sap *sap, Memory *memory, uint32_t row, QuantisedBox *boxes, size_t count,
                   const PairSink *sink)
{
    const QuantisedBox *sorted = sort_row(sap, memory, boxes, count);
    if (!sorted || !ARRAY_RESERVE(memory, &sap->edges, sweep_edge_count(count)))
        return false;
    Sweep sweep;
    sweep_begin(&sweep, sorted, count, sap->plan.cell_shift, sap->edges.items);
    while (sweep_next(&sweep)) {
        if (!judge_candidates(&sap->plan, row, &sweep, sink))
            return false;
    }
    return true;
}
