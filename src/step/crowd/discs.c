#include "step/crowd/discs.h"

#include "base/sort.h"
#include "broadphase/box_pairs.h"

#include <string.h>

/* A disc is compared with no more than this many in one run of cells. */
enum { MOST_NEIGHBOURS = 48 };

void discs_clear(Discs *discs, Memory *memory)
{
    ARRAY_FREE(memory, &discs->places);
    ARRAY_FREE(memory, &discs->values);
    ARRAY_FREE(memory, &discs->pressures);
    ARRAY_FREE(memory, &discs->bins);
    ARRAY_FREE(memory, &discs->numbers);
    ARRAY_FREE(memory, &discs->starts);
}

bool discs_begin(Discs *discs, Memory *memory, size_t count, Box bounds, float usual_radius,
                 float greatest_radius)
{
    uint32_t cells = 64;
    while (cells < count)
        cells *= 2;
    Vec size = box_size(bounds);
    /* Every place must fit 64 bits, and the distance between two discs that meet, 32. */
    double least = max_of(vec_magnitude(size) * 0x1p-48, greatest_radius * 0x1p-15) + 1e-20;
    double cell = max_of(2 * NEAR_DISCS * usual_radius, least);
    discs->count = (uint32_t)count;
    discs->usual_radius = usual_radius;
    discs->scale = (1 << CELL_BITS) / cell;
    discs->unit = (float)(1 / discs->scale);
    discs->origin = bounds.min;
    discs->cells = cells;
    discs->row = (uint32_t)min_of(size.x / cell + 3, 1.3 * sqrt(cells)) | 1;
    discs->wraps = vec_magnitude(size) * discs->scale > 0x1p31;
    size_t room = count + SPARE_DISCS;
    if (!ARRAY_RESERVE(memory, &discs->starts, cells + 3) ||
        !ARRAY_RESERVE(memory, &discs->places, room) ||
        !ARRAY_RESERVE(memory, &discs->values, room) ||
        !ARRAY_RESERVE(memory, &discs->pressures, room) ||
        !ARRAY_RESERVE(memory, &discs->bins, room) || !ARRAY_RESERVE(memory, &discs->numbers, room))
        return false;
    memset(discs->starts.items, 0, (cells + 3) * sizeof(uint32_t));
    memset(discs->pressures.items, 0, room * sizeof(Pressure));
    for (size_t i = count; i < room; i++) {
        discs->places.items[i] = (Place){(uint32_t)i << CELL_BITS, 0};
        discs->values.items[i] = (f32x4){0, 0, 0, 1};
    }
    return true;
}

void discs_sort(Discs *discs)
{
    uint32_t *starts = discs->starts.items, sum = 0, end = discs->cells + 3;
    for (uint32_t number = 0, count = discs->count; number < count; number++)
        starts[discs->bins.items[number] + 2]++;
    for (uint32_t i = 2; i < end; i++)
        starts[i] = sum += starts[i];
    discs->usual_count = starts[end - 2];
    for (uint32_t number = 0, count = discs->count; number < count; number++)
        discs->numbers.items[starts[discs->bins.items[number] + 1]++] = number;
}

static bool visit_cells(const Discs *discs, uint32_t first, uint32_t count, RunVisitor visit,
                        void *context)
{
    const uint32_t *starts = discs->starts.items;
    uint32_t cells = discs->cells, end = first + count;
    return visit(context, starts[first], starts[end < cells ? end : cells]) &&
           (end <= cells || visit(context, 0, starts[end - cells]));
}

bool discs_search(const Discs *discs, Box area, RunVisitor visit, void *context)
{
    area.min = (Vec){max_of(area.min.x, discs->origin.x), max_of(area.min.y, discs->origin.y)};
    Vec size = vec_scale(box_size(area), discs->scale / (1 << CELL_BITS));
    if (size.x < 0 || size.y < 0)
        return true;
    double columns = floor(size.x) + 2, rows = floor(size.y) + 2;
    double span = (rows - 1) * discs->row + columns;
    if (span >= discs->cells || vec_distance(area.min, discs->origin) * discs->scale > 0x1p62)
        return visit(context, 0, discs->usual_count);
    Place place;
    uint32_t cell = discs_cell(discs, area.min, &place);
    /* Where its rows would run into each other, they are taken as one run. */
    if (columns >= discs->row)
        return visit_cells(discs, cell, (uint32_t)span, visit, context);
    for (uint32_t row = 0; row < (uint32_t)rows; row++) {
        uint32_t first = (cell + row * discs->row) & (discs->cells - 1);
        if (!visit_cells(discs, first, (uint32_t)columns, visit, context))
            return false;
    }
    return true;
}

static bool reserve_pairs(DiscPairs *pairs, Memory *memory, size_t count)
{
    return ARRAY_RESERVE(memory, &pairs->a, count + SPARE_DISCS) &&
           ARRAY_RESERVE(memory, &pairs->b, count + SPARE_DISCS);
}

/* One disc, in every lane. */
typedef struct {
    u32x4 x, y;
    f32x4 reach; /* squared, in units */
} Probe;

/* The runs of discs that one is compared with: after it, and in the row below. */
typedef struct {
    uint32_t beside_end, below, below_end;
    uint8_t near[3]; /* a bit for each of the first four beside it, and the first eight below */
    bool more;
} Candidates;

enum { DISC_BATCH = 64 };

/* For each set of lanes: its members, and how many they are. */
static const u32x4 lanes_in[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                   {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                   {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t lane_count[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

static inline Probe probe_of(const Discs *discs, uint32_t a)
{
    float radii = discs->values.items[a][RADIUS] + discs->usual_radius;
    float reach = radii * (NEAR_DISCS * (float)discs->scale);
    Place place = discs->places.items[a];
    return (Probe){(u32x4){0} + place.x, (u32x4){0} + place.y, f32x4_all(reach * reach)};
}

static inline uint8_t probe_four(Probe probe, const Place *places, uint32_t first, uint32_t end)
{
    u32x4 low = *(const u32x4 *)&places[first], high = *(const u32x4 *)&places[first + 2];
    f32x4 x = __builtin_convertvector(
        (i32x4)(__builtin_shufflevector(low, high, 0, 2, 4, 6) - probe.x), f32x4);
    f32x4 y = __builtin_convertvector(
        (i32x4)(__builtin_shufflevector(low, high, 1, 3, 5, 7) - probe.y), f32x4);
    i32x4 within = (i32x4){0, 1, 2, 3} < (int32_t)(end - first);
    return (uint8_t)i32x4_bits((x * x + y * y < probe.reach) & within);
}

/* So many are nearly always there that it pays to look at them without asking. */
static void find_candidates(const Discs *given, uint32_t first, uint32_t end, Candidates *out)
{
    const Discs discs = *given; /* which no store can alias */
    const uint32_t *starts = discs.starts.items, cells = discs.cells;
    for (uint32_t a = first; a < end; a++, out++) {
        uint32_t cell = discs.bins.items[a], under = cell + discs.row - 1;
        uint32_t beside_end = starts[cell + 2 < cells ? cell + 2 : cells];
        uint32_t below = starts[under < cells ? under : cells];
        uint32_t below_end = starts[under + 3 < cells ? under + 3 : cells];
        Probe probe = probe_of(&discs, a);
        out->near[0] = probe_four(probe, discs.places.items, a + 1, beside_end);
        out->near[1] = probe_four(probe, discs.places.items, below, below_end);
        out->near[2] = probe_four(probe, discs.places.items, below + 4, below_end);
        out->more = (beside_end > a + 5) | (below_end > below + 8);
        out->beside_end = beside_end;
        out->below = below;
        out->below_end = below_end;
    }
}

static void pair_with_more(const Discs *discs, uint32_t a, uint32_t first, uint32_t end,
                           DiscPairs *out)
{
    for (uint32_t i = first; i < end && i < first + MOST_NEIGHBOURS; i += 4) {
        uint8_t near = probe_four(probe_of(discs, a), discs->places.items, i, end);
        *(u32x4 *)&out->a.items[out->count] = (u32x4){0} + a;
        *(u32x4 *)&out->b.items[out->count] = lanes_in[near] + i;
        out->count += lane_count[near];
    }
}

static void list_pairs(const Discs *discs, uint32_t first, uint32_t end, const Candidates *seen,
                       DiscPairs *out)
{
    uint32_t *list_a = out->a.items, *list_b = out->b.items;
    size_t count = out->count;
    for (uint32_t a = first; a < end; a++, seen++) {
        const Candidates own = *seen;
        u32x4 beside = lanes_in[own.near[0]] + (a + 1), below = lanes_in[own.near[1]] + own.below;
        u32x4 further = lanes_in[own.near[2]] + (own.below + 4), self = (u32x4){0} + a;
        size_t second = count + lane_count[own.near[0]], third = second + lane_count[own.near[1]];
        size_t next = third + lane_count[own.near[2]];
        *(u32x4 *)&list_a[count] = *(u32x4 *)&list_a[second] = *(u32x4 *)&list_a[third] = self;
        *(u32x4 *)&list_b[count] = beside;
        *(u32x4 *)&list_b[second] = below;
        *(u32x4 *)&list_b[third] = further;
        count = next;
        if (own.more) {
            out->count = count;
            pair_with_more(discs, a, a + 5, seen->beside_end, out);
            pair_with_more(discs, a, own.below + 8, seen->below_end, out);
            count = out->count;
        }
    }
    out->count = count;
}

/* In two loops, as a load may have to wait until every earlier store knows its address. */
bool discs_pair_onward(const Discs *discs, Memory *memory, uint32_t first, uint32_t end,
                       DiscPairs *out)
{
    out->count = 0;
    for (; first < end; first += DISC_BATCH) {
        Candidates seen[DISC_BATCH] = {{0}};
        uint32_t last = end - first < DISC_BATCH ? end : first + DISC_BATCH;
        size_t most = 12 * (size_t)DISC_BATCH;
        find_candidates(discs, first, last, seen);
        for (uint32_t i = 0; i < last - first; i++)
            most += seen[i].more * 2 * (size_t)MOST_NEIGHBOURS;
        if (!reserve_pairs(out, memory, out->count + most))
            return false;
        list_pairs(discs, first, last, seen, out);
    }
    return true;
}

typedef struct {
    const Discs *discs;
    Memory *memory;
    DiscPairs *out;
    uint32_t a;
    ARRAY(Pair) large;
} Pairing;

static bool pair_with_run(void *context, uint32_t first, uint32_t end)
{
    const Pairing *pairing = context;
    const f32x4 *values = pairing->discs->values.items;
    DiscPairs *out = pairing->out;
    for (uint32_t b = first; b < end; b++) {
        Vec between = discs_between(pairing->discs, pairing->a, b);
        double reach = NEAR_DISCS * (values[pairing->a][RADIUS] + values[b][RADIUS]);
        if (vec_dot(between, between) >= reach * reach)
            continue;
        if (!reserve_pairs(out, pairing->memory, out->count + 1))
            return false;
        out->a.items[out->count] = pairing->a;
        out->b.items[out->count++] = b;
    }
    return true;
}

static bool pair_with_first_cells(Pairing *pairing, uint32_t first, uint32_t end)
{
    const uint32_t *starts = pairing->discs->starts.items;
    uint32_t cells = pairing->discs->cells;
    if (end <= cells)
        return true;
    uint32_t from = starts[first > cells ? first - cells : 0], to = starts[end - cells];
    return pair_with_run(pairing, from, to - from > MOST_NEIGHBOURS ? from + MOST_NEIGHBOURS : to);
}

static bool take_large_pairs(void *context, const Pair *pairs, size_t count)
{
    Pairing *pairing = context;
    for (size_t i = 0; i < count; i++) {
        if (!ARRAY_PUSH(pairing->memory, &pairing->large, pairs[i]))
            return false;
    }
    return true;
}

static bool pair_large(Pairing *pairing, const Vec *centers, Box *boxes)
{
    const Discs *discs = pairing->discs;
    uint32_t first = discs->usual_count, count = discs->count - first;
    for (uint32_t i = 0; i < count; i++) {
        pairing->a = first + i;
        boxes[i] = box_grow((Box){centers[i], centers[i]},
                            NEAR_DISCS * discs->values.items[pairing->a][RADIUS]);
        Box area = box_grow(boxes[i], NEAR_DISCS * discs->usual_radius);
        if (!discs_search(discs, area, pair_with_run, pairing))
            return false;
    }
    if (!box_pairs(pairing->memory, boxes, count, take_large_pairs, pairing) ||
        !ARRAY_RESERVE(pairing->memory, &pairing->large, 2 * pairing->large.count + 1))
        return false;
    Pair *pairs = pairing->large.items;
    sort_keys(pairs, pairs + pairing->large.count, pairing->large.count);
    for (size_t i = 0; i < pairing->large.count; i++) {
        uint32_t b = first + pair_second(pairs[i]);
        pairing->a = first + pair_first(pairs[i]);
        if (!pair_with_run(pairing, b, b + 1))
            return false;
    }
    return true;
}

bool discs_pair_rest(const Discs *discs, Memory *memory, const Vec *large_centers, DiscPairs *out)
{
    Pairing pairing = {.discs = discs, .memory = memory, .out = out};
    out->count = 0;
    bool done = reserve_pairs(out, memory, 0);
    for (pairing.a = discs->starts.items[discs->cells - discs->row - 2];
         done && pairing.a < discs->usual_count; pairing.a++) {
        uint32_t cell = discs->bins.items[pairing.a], below = cell + discs->row - 1;
        done = pair_with_first_cells(&pairing, cell + 1, cell + 2) &&
               pair_with_first_cells(&pairing, below, below + 3);
    }
    size_t large = discs->count - discs->usual_count;
    ARRAY(Box) boxes = {0};
    done = done && (large == 0 || (ARRAY_RESERVE(memory, &boxes, large) &&
                                   pair_large(&pairing, large_centers, boxes.items)));
    ARRAY_FREE(memory, &boxes);
    ARRAY_FREE(memory, &pairing.large);
    return done;
}
