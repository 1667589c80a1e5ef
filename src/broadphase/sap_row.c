/* One row of a crowd: sorts it, sweeps it, and judges the suspects. */
#include "broadphase/sap_sweep.h"
#include "geom/collide.h"
#include "world/world.h"

#include <stdlib.h>

enum { DIGIT_LIMIT = 11 };

/* Marks can misjudge a gap by less than this many half units. */
enum { DOUBT = 9 };

typedef struct {
    int32_t base;
    int shift;
    uint32_t mask;
    size_t count; /* of its values */
} Digit;

static uint32_t digit_of(Digit digit, const Mark *mark)
{
    return (uint32_t)(mark->x - digit.base) >> digit.shift & digit.mask;
}

static void sort_by_digit(const Mark *from, Mark *to, size_t count, Digit digit, uint32_t *tally)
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
 * `marks` and crowd.sorted holds the result, or NULL. */
static Mark *sort_row(World *world, Mark *marks, size_t count)
{
    Crowd *crowd = &world->crowd;
    int32_t least = crowd->least_x;
    int32_t most = crowd->most_x;
    int shift = crowd->plan.cell_shift;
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
    if (!ARRAY_RESERVE(&world->memory, &crowd->tally, digit.count) ||
        !ARRAY_RESERVE(&world->memory, &crowd->sorted, count))
        return NULL;
    Mark *spare = crowd->sorted.items;
    for (; passes > 0 && digit.shift < 31; passes--, digit.shift += bits) {
        sort_by_digit(marks, spare, count, digit, crowd->tally.items);
        Mark *sorted = spare;
        spare = marks;
        marks = sorted;
    }
    return marks;
}

typedef struct {
    Pair sure[SWEEP_BATCH];
    Pair doubtful[SWEEP_BATCH];
    size_t sure_count, doubtful_count;
} Verdicts;

static bool settle_verdicts(World *world, Verdicts *verdicts)
{
    Body *const *bodies = world->bodies.items;
    Pair *doubtful = verdicts->doubtful;
    for (size_t i = 0; i < verdicts->doubtful_count; i++) {
        body_prefetch(bodies[pair_first(doubtful[i])]);
        body_prefetch(bodies[pair_second(doubtful[i])]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < verdicts->doubtful_count; i++) {
        Body *a = bodies[pair_first(doubtful[i])];
        Body *b = bodies[pair_second(doubtful[i])];
        body_catch_up(a);
        body_catch_up(b);
        doubtful[kept] = doubtful[i];
        kept += bodies_meet(a, b) && shape_overlaps(&a->shape, &b->shape);
    }
    return pairs_add(world, verdicts->sure, verdicts->sure_count) &&
           pairs_add(world, doubtful, kept);
}

static int64_t at_least_zero(int64_t value)
{
    return value > 0 ? value : 0;
}

typedef struct {
    bool sure, possible;
} Verdict;

static inline Verdict judge_circles(const Mark *a, const Mark *b)
{
    int64_t apart_x = 2 * (int64_t)(a->x - b->x) + a->w - b->w;
    int64_t apart_y = 2 * (int64_t)(a->y - b->y) + a->w - b->w;
    int64_t squared = apart_x * apart_x + apart_y * apart_y;
    int64_t radius = a->w + b->w;
    int64_t inner = at_least_zero(radius - DOUBT);
    return (Verdict){squared < inner * inner, squared <= (radius + DOUBT) * (radius + DOUBT)};
}

/* Takes each mark as a box grown by a radius, one or the other of no size, in half units. */
static Verdict judge_any(const Mark *a, const Mark *b)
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
    return (Verdict){inside & !((a->tag | b->tag) & (TAG_VAGUE | TAG_MASKED)),
                     squared <= (radius + DOUBT) * (radius + DOUBT)};
}

/* Judges the first of each group of suspects, and leaves just the groups that have more. */
static void judge_firsts(const CrowdPlan *plan, uint32_t row, Sweep *sweep, Verdicts *verdicts)
{
    const Mark *marks = sweep->marks;
    const int32_t row_bits = (int32_t)((plan->row_count - 1) << plan->row_shift);
    const int32_t this_row = (int32_t)(row << plan->row_shift);
    const Suspects *end = sweep->suspects + sweep->suspect_count;
    Suspects *left = sweep->suspects;
    Pair *sure = verdicts->sure;
    Pair *doubtful = verdicts->doubtful;
    for (const Suspects *next = sweep->suspects; next < end; next++) {
        Suspects group = *next;
        const Mark *a = &marks[group.mark];
        const Mark *b = &marks[group.first + (unsigned)__builtin_ctz(group.lanes)];
        group.lanes &= group.lanes - 1;
        *left = group;
        left += group.lanes != 0;
        Verdict verdict = (a->tag | b->tag) & (TAG_BOX | TAG_VAGUE | TAG_MASKED)
                              ? judge_any(a, b)
                              : judge_circles(a, b);
        /* A pair may share several rows. It belongs to the one where the lower of them starts. */
        bool ours = ((a->y > b->y ? a->y : b->y) & row_bits) == this_row;
        *sure = *doubtful = pair_of(a->tag & TAG_SLOT, b->tag & TAG_SLOT);
        sure += ours & verdict.sure;
        doubtful += ours & verdict.possible & !verdict.sure;
    }
    sweep->suspect_count = (size_t)(left - sweep->suspects);
    verdicts->sure_count = (size_t)(sure - verdicts->sure);
    verdicts->doubtful_count = (size_t)(doubtful - verdicts->doubtful);
}

static bool judge_suspects(World *world, uint32_t row, Sweep *sweep)
{
    while (sweep->suspect_count > 0) {
        Verdicts verdicts;
        judge_firsts(&world->crowd.plan, row, sweep, &verdicts);
        if (!settle_verdicts(world, &verdicts))
            return false;
    }
    return true;
}

bool crowd_sweep_row(World *world, uint32_t row, Mark *marks, size_t count)
{
    Crowd *crowd = &world->crowd;
    const Mark *sorted = sort_row(world, marks, count);
    if (!sorted || !ARRAY_RESERVE(&world->memory, &crowd->edges, sweep_edge_count(count)))
        return false;
    Sweep sweep;
    sweep_begin(&sweep, sorted, count, crowd->plan.cell_shift, crowd->edges.items);
    while (sweep_next(&sweep)) {
        if (!judge_suspects(world, row, &sweep))
            return false;
    }
    return true;
}
