#include "step/crowd/spacing.h"

#include "step/sunflower.h"

#include <string.h>

/* A disc gives up as much of its wish as would press it further than this into those ahead, in its
 * own radii. Without that, the middle of a horde is crushed flat. */
#define PATIENCE 0.017F

/* The part of its wish by which it looks ahead. More makes a jam calmer, and a door slower. */
#define FORESIGHT 0.2F

/* Beyond this part of their radii, an overlap that wishes keep up counts double. That spreads the
 * load of a jam, which would otherwise fall on a few pairs. */
#define DEEP 0.04F

/* So many in one cell would take hundreds of steps to push each other apart. */
enum { THRONG = 24 };

enum { LEAST_BAND = 256 };

/* The parts of a contact. The normal is out of b, and the share is a's. */
enum { NORMAL_X, NORMAL_Y, DEPTH, SHARE };

static void clear_band(Band *band, Memory *memory)
{
    ARRAY_FREE(memory, &band->pairs.a);
    ARRAY_FREE(memory, &band->pairs.b);
    ARRAY_FREE(memory, &band->contacts);
}

void spacing_clear(Spacing *spacing, Memory *memory)
{
    for (int i = 0; i < SPACING_BANDS; i++)
        clear_band(&spacing->bands[i], memory);
    clear_band(&spacing->rest, memory);
}

static inline f32x4 above_zero(f32x4 v)
{
    return f32x4_max(v, (f32x4){0});
}

typedef struct {
    f32x4 move_x, move_y, radius, lightness;
} FourDiscs;

static inline FourDiscs four_discs(f32x4 a, f32x4 b, f32x4 c, f32x4 d)
{
    f32x4_transpose(&a, &b, &c, &d);
    return (FourDiscs){a, b, c, d};
}

static inline u32x4 two_places(const Place *places, const uint32_t *at)
{
    typedef uint64_t u64x2 __attribute__((vector_size(16)));
    uint64_t first, second;
    memcpy(&first, &places[at[0]], sizeof first);
    memcpy(&second, &places[at[1]], sizeof second);
    return (u32x4)(u64x2){first, second};
}

static inline void press(Pressure *pressures, const uint32_t *given, f32x4 now, f32x4 later)
{
    const uint32_t at[] = {given[0], given[1], given[2], given[3]};
    typedef float f32x2 __attribute__((vector_size(8), aligned(4), may_alias));
    f32x4 low = __builtin_shufflevector(now, later, 0, 4, 1, 5);
    f32x4 high = __builtin_shufflevector(now, later, 2, 6, 3, 7);
    *(f32x2 *)&pressures[at[0]] += (f32x2){low[0], low[1]};
    *(f32x2 *)&pressures[at[1]] += (f32x2){low[2], low[3]};
    *(f32x2 *)&pressures[at[2]] += (f32x2){high[0], high[1]};
    *(f32x2 *)&pressures[at[3]] += (f32x2){high[2], high[3]};
}

/* Discs on one point part in a direction of their own. */
static f32x4 any_direction(const Discs *discs, const uint32_t *a, const uint32_t *b, f32x4 *y)
{
    f32x4 x = {0};
    for (int i = 0; i < 4; i++) {
        bool spare = a[i] >= discs->count;
        Vec way = seed_direction(spare ? 0 : discs->numbers.items[a[i]] * 7 + b[i]);
        x[i] = (float)way.x;
        (*y)[i] = (float)way.y;
    }
    return x;
}

static inline void touch_four(const Discs *discs, Pressure *pressures, const uint32_t *at_a,
                              const uint32_t *at_b, f32x4 *contacts)
{
    const Place *places = discs->places.items;
    const f32x4 *values = discs->values.items;
    i32x4 low = (i32x4)(two_places(places, at_a) - two_places(places, at_b));
    i32x4 high = (i32x4)(two_places(places, at_a + 2) - two_places(places, at_b + 2));
    f32x4 x = __builtin_convertvector(__builtin_shufflevector(low, high, 0, 2, 4, 6), f32x4);
    f32x4 y = __builtin_convertvector(__builtin_shufflevector(low, high, 1, 3, 5, 7), f32x4);
    f32x4 distance = f32x4_sqrt(x * x + y * y), inverse = 1 / f32x4_max(distance, f32x4_all(1));
    x *= inverse;
    y *= inverse;
    if (__builtin_expect(i32x4_bits(distance == 0), 0)) {
        f32x4 any_y, any_x = any_direction(discs, at_a, at_b, &any_y);
        x = f32x4_choose(distance == 0, any_x, x);
        y = f32x4_choose(distance == 0, any_y, y);
    }
    FourDiscs a = four_discs(values[at_a[0]], values[at_a[1]], values[at_a[2]], values[at_a[3]]);
    FourDiscs b = four_discs(values[at_b[0]], values[at_b[1]], values[at_b[2]], values[at_b[3]]);
    f32x4 depth = a.radius + b.radius - distance * discs->unit;
    f32x4 share = a.lightness / (a.lightness + b.lightness);
    f32x4 of_a = above_zero(-(a.move_x * x + a.move_y * y));
    f32x4 of_b = above_zero(b.move_x * x + b.move_y * y);
    f32x4 weight_a = share * of_a, weight_b = (1 - share) * of_b;
    press(pressures, at_a, weight_a * above_zero(depth),
          weight_a * above_zero(depth + FORESIGHT * of_a));
    press(pressures, at_b, weight_b * above_zero(depth),
          weight_b * above_zero(depth + FORESIGHT * of_b));
    depth += f32x4_min(above_zero(depth - DEEP * (a.radius + b.radius)), of_a + of_b);
    f32x4_transpose(&x, &y, &depth, &share);
    contacts[0] = x;
    contacts[1] = y;
    contacts[2] = depth;
    contacts[3] = share;
}

/* Drops the pairs that do not meet, and fills the last vector with pairs of spare discs. */
static bool ready_band(Band *band, const Discs *discs, Memory *memory, const SpacingHooks *hooks)
{
    DiscPairs *pairs = &band->pairs;
    size_t kept = hooks->meet ? 0 : pairs->count;
    for (size_t i = kept; i < pairs->count; i++) {
        pairs->a.items[kept] = pairs->a.items[i];
        pairs->b.items[kept] = pairs->b.items[i];
        kept += hooks->meet(hooks->context, pairs->a.items[i], pairs->b.items[i]);
    }
    for (; kept % 4 != 0; kept++) {
        pairs->a.items[kept] = discs->count;
        pairs->b.items[kept] = discs->count + 1;
    }
    pairs->count = kept;
    return ARRAY_RESERVE(memory, &band->contacts, kept);
}

/* Makes the contacts, and adds up the pressures that each disc has, and would have. */
static bool touch(Band *band, const Discs *discs, Memory *memory, const SpacingHooks *hooks)
{
    if (!ready_band(band, discs, memory, hooks))
        return false;
    const Discs own = *discs; /* which no store can alias */
    const uint32_t *a = band->pairs.a.items, *b = band->pairs.b.items;
    f32x4 *contacts = band->contacts.items;
    for (size_t i = 0, count = band->pairs.count; i < count; i += 4)
        touch_four(&own, own.pressures.items, a + i, b + i, contacts + i);
    return true;
}

static void yield(const Discs *discs, uint32_t first, uint32_t end, const SpacingHooks *hooks)
{
    f32x4 *values = discs->values.items;
    for (uint32_t i = first; i < end; i += 4) {
        FourDiscs four = four_discs(values[i], values[i + 1], values[i + 2], values[i + 3]);
        f32x4 low = *(f32x4 *)&discs->pressures.items[i],
              high = *(f32x4 *)&discs->pressures.items[i + 2];
        f32x4 now = __builtin_shufflevector(low, high, 0, 2, 4, 6);
        f32x4 rise = __builtin_shufflevector(low, high, 1, 3, 5, 7) - now;
        f32x4 wish = f32x4_sqrt(four.move_x * four.move_x + four.move_y * four.move_y);
        f32x4 room = PATIENCE * four.radius * wish - now;
        i32x4 free = (room >= rise) | ((i32x4){0, 1, 2, 3} >= (int32_t)(end - i));
        f32x4 kept =
            f32x4_choose(free, f32x4_all(1), above_zero(room) / f32x4_max(rise, f32x4_all(1e-30F)));
        four = four_discs(four.move_x * kept, four.move_y * kept, four.radius, four.lightness);
        values[i] = four.move_x;
        values[i + 1] = four.move_y;
        values[i + 2] = four.radius;
        values[i + 3] = four.lightness;
    }
    if (hooks->yielded)
        hooks->yielded(hooks->context, first, end);
}

static inline void part(f32x4 *a, f32x4 *b, f32x4 contact)
{
    f32x4 normal = f32x4_where((i32x4){-1, -1, 0, 0}, contact), of_a = *a, of_b = *b;
    f32x4 parting = (of_a - of_b) * normal;
    parting += __builtin_shufflevector(parting, parting, 1, 0, 3, 2);
    f32x4 depth = above_zero(f32x4_all(contact[DEPTH]) - parting), share = normal * contact[SHARE];
    *a = of_a + depth * share;
    *b = of_b + depth * (share - normal);
}

/* Over the pairs of a band. */
typedef struct {
    const uint32_t *a, *b;
    const f32x4 *contacts;
    size_t count;
} Pass;

static Pass pass_over(const Band *band)
{
    return (Pass){band->pairs.a.items, band->pairs.b.items, band->contacts.items,
                  band->pairs.count};
}

static void relax(f32x4 *values, Pass pass, size_t first)
{
    for (size_t i = first; i < pass.count; i++)
        part(&values[pass.a[i]], &values[pass.b[i]], pass.contacts[i]);
}

/* Each pair waits for the one before, so the passes take turns. */
static void relax_together(f32x4 *values, Pass first, Pass second, Pass third)
{
    size_t shared = first.count < second.count ? first.count : second.count;
    shared = third.count < shared ? third.count : shared;
    for (size_t i = 0; i < shared; i++) {
        const uint32_t at[] = {first.a[i],  first.b[i], second.a[i],
                               second.b[i], third.a[i], third.b[i]};
        part(&values[at[0]], &values[at[1]], first.contacts[i]);
        part(&values[at[2]], &values[at[3]], second.contacts[i]);
        part(&values[at[4]], &values[at[5]], third.contacts[i]);
    }
    relax(values, first, shared);
    relax(values, second, shared);
    relax(values, third, shared);
}

/* Lays out each throng as the seeds of a sunflower. */
static void scatter_throngs(const Discs *discs)
{
    const uint32_t *starts = discs->starts.items;
    for (uint32_t cell = 0; cell < discs->cells; cell++) {
        if (starts[cell + 1] - starts[cell] < THRONG)
            continue;
        double area = 0;
        for (uint32_t i = starts[cell]; i < starts[cell + 1]; i++) {
            f32x4 *disc = &discs->values.items[i];
            double radius = (*disc)[RADIUS];
            if (vec_length(discs_between(discs, i, starts[cell])) > radius)
                continue;
            Vec way = seed_place(discs->numbers.items[i], area);
            (*disc)[MOVE_X] = (float)way.x;
            (*disc)[MOVE_Y] = (float)way.y;
            area += radius * radius;
        }
    }
}

typedef struct {
    Spacing *spacing;
    const Discs *discs;
    Memory *memory;
    const SpacingHooks *hooks;
    uint32_t cells, count; /* in a band; of bands */
    bool thronged;
} Sweeping;

static uint32_t band_start(const Sweeping *sweep, uint32_t number)
{
    uint32_t cell = number < sweep->count ? number * sweep->cells : sweep->discs->cells;
    return sweep->discs->starts.items[cell];
}

static Band *band_at(const Sweeping *sweep, uint32_t number)
{
    return &sweep->spacing->bands[number % SPACING_BANDS];
}

static Pass pass_at(const Sweeping *sweep, uint32_t number)
{
    return number < sweep->count ? pass_over(band_at(sweep, number)) : (Pass){0};
}

static bool open_band(Sweeping *sweep, uint32_t number)
{
    Band *band = band_at(sweep, number);
    uint32_t first = band_start(sweep, number), end = band_start(sweep, number + 1);
    if (!discs_pair_onward(sweep->discs, sweep->memory, first, end, &band->pairs) ||
        !touch(band, sweep->discs, sweep->memory, sweep->hooks))
        return false;
    yield(sweep->discs, first, end, sweep->hooks);
    sweep->thronged |= band->pairs.count >= THRONG * (THRONG - 1) / 2;
    return true;
}

bool spacing_solve(Spacing *spacing, Discs *discs, Memory *memory, const SpacingHooks *hooks)
{
    Sweeping sweep = {spacing, discs, memory, hooks, LEAST_BAND, 0, false};
    while (sweep.cells < 2 * discs->row)
        sweep.cells *= 2;
    sweep.count = (discs->cells + sweep.cells - 1) / sweep.cells;
    Band *rest = &spacing->rest;
    if (!discs_pair_rest(discs, memory, hooks->large_centers, &rest->pairs) ||
        !touch(rest, discs, memory, hooks))
        return false;
    yield(discs, discs->usual_count, discs->count, hooks);
    for (uint32_t lead = 0; lead < sweep.count + SPACING_PASSES; lead++) {
        if (lead < sweep.count && !open_band(&sweep, lead))
            return false;
        relax_together(discs->values.items, pass_at(&sweep, lead - 1), pass_at(&sweep, lead - 2),
                       pass_at(&sweep, lead - 3));
    }
    for (int pass = 0; pass < SPACING_PASSES; pass++)
        relax(discs->values.items, pass_over(rest), 0);
    if (sweep.thronged)
        scatter_throngs(discs);
    return true;
}
