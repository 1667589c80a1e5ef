#include "broadphase/sap.h"

#include "base/simd.h"
#include "world/world.h"

enum { LAST_START = MARK_RANGE - PROXY_SIZE_LIMIT, MARKS_AHEAD = 8, DEAL_BATCH = UINT8_MAX + 1 };

void crowd_clear(Crowd *crowd, Memory *memory)
{
    ARRAY_FREE(memory, &crowd->proxies);
    ARRAY_FREE(memory, &crowd->rows);
    ARRAY_FREE(memory, &crowd->marks);
    ARRAY_FREE(memory, &crowd->sorted);
    ARRAY_FREE(memory, &crowd->edges);
    ARRAY_FREE(memory, &crowd->tally);
    *crowd = (Crowd){0};
}

static bool refresh_proxies(World *world)
{
    Crowd *crowd = &world->crowd;
    if (!ARRAY_RESERVE(&world->memory, &crowd->proxies, world->bodies.count))
        return false;
    crowd->proxies.count = world->bodies.count;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_UNMARKED); slot_scan_next(&scan);)
        proxies_refresh(world, scan.slots, scan.count);
    return true;
}

/* Beyond this many units from the origin, positions are rounded too coarsely for a mark. */
#define FARTHEST 0x1p44

/* Wraps a far mark round into range, where it may meet strangers. False if it cannot be. */
static bool wrap_mark(int64_t x, int64_t y, Mark *mark)
{
    mark->x = (int32_t)(x & INT32_MAX);
    mark->y = (int32_t)(y & INT32_MAX);
    mark->tag |= TAG_VAGUE;
    return mark->x < LAST_START && mark->y < LAST_START;
}

static bool make_mark(const MarkUnits *units, const Proxy *proxy, Mark *mark)
{
    Vec scaled = vec_scale(vec_sub(proxy->position, units->origin), units->scale);
    if (proxy->tag & TAG_ABSENT || !(fabs(scaled.x) + fabs(scaled.y) < FARTHEST))
        return false;
    /* The sum is above zero, so that the cast rounds down. */
    int64_t back = (proxy->tag & TAG_BOX ? 0 : proxy->w / 2) + (int64_t)FARTHEST;
    int64_t x = (int64_t)(scaled.x + FARTHEST) - back;
    int64_t y = (int64_t)(scaled.y + FARTHEST) - back;
    *mark = (Mark){(int32_t)x, (int32_t)y, proxy->w, proxy->h, proxy->tag};
    return ((uint64_t)x < LAST_START && (uint64_t)y < LAST_START) || wrap_mark(x, y, mark);
}

/* The same in fewer steps, for a mark that needs no wrapping. False for any other. */
static bool make_near_mark(const MarkUnits *units, const Proxy *proxy, Mark *mark)
{
#ifdef WIDE_X86
    __m128d offset = _mm_sub_pd(_mm_loadu_pd(&proxy->position.x), _mm_loadu_pd(&units->origin.x));
    __m128i corner = _mm_cvttpd_epi32(_mm_mul_pd(offset, _mm_set1_pd(units->scale)));
    corner = _mm_sub_epi32(corner, _mm_set1_epi32(proxy->tag & TAG_BOX ? 0 : proxy->w / 2));
    _mm_storeu_si128((void *)mark,
                     _mm_unpacklo_epi64(corner, _mm_loadl_epi64((const void *)&proxy->w)));
    /* The cast rounds -0.5 up to 0, and gives INT32_MIN for a number that is too large. */
    return (uint32_t)mark->x - 1 < LAST_START - 1 && (uint32_t)mark->y - 1 < LAST_START - 1 &&
           !(proxy->tag & TAG_ABSENT);
#else
    return make_mark(units, proxy, mark);
#endif
}

static void put_mark(Row *row, Mark *marks, const Mark *mark)
{
    uint32_t place = row->next++;
    if (place < row->limit) {
        marks[place] = *mark;
        __builtin_prefetch(&marks[place + MARKS_AHEAD], 1);
    }
}

/* Returns how many of the slots have one. The others are left to search the index. */
static size_t make_marks(World *world, size_t first, size_t end, Mark *marks)
{
    const MarkUnits units = world->crowd.plan.units;
    const Proxy *proxies = world->crowd.proxies.items;
    Mark *mark = marks;
    for (size_t slot = first; slot < end; slot++) {
        if (make_near_mark(&units, &proxies[slot], mark) ||
            make_mark(&world->crowd.plan.units, &proxies[slot], mark))
            mark++;
        else
            world->states.items[slot] |= SLOT_UNPAIRED;
    }
    return (size_t)(mark - marks);
}

/* A mark lies in each row that it reaches, but in none twice. Few reach a second, and which do
 * cannot be predicted, so those are set aside without a branch. */
static void deal_batch(Crowd *crowd, const Mark *batch, size_t count)
{
    const CrowdPlan plan = crowd->plan;
    Row *rows = crowd->rows.items;
    Mark *marks = crowd->marks.items;
    int32_t least = crowd->least_x;
    int32_t most = crowd->most_x;
    uint8_t tall[DEAL_BATCH] = {0};
    size_t tall_count = 0;
    for (const Mark *mark = batch; mark < batch + count; mark++) {
        least = mark->x < least ? mark->x : least;
        most = mark->x > most ? mark->x : most;
        tall[tall_count] = (uint8_t)(mark - batch);
        tall_count += (mark->y ^ (mark->y + mark->h)) >> plan.row_shift != 0;
    }
    for (const Mark *mark = batch; mark < batch + count; mark++)
        put_mark(&rows[plan_row(&plan, mark->y)], marks, mark);
    for (size_t i = 0; i < tall_count; i++) {
        const Mark *mark = &batch[tall[i]];
        uint32_t first = (uint32_t)mark->y >> plan.row_shift;
        uint32_t last = (uint32_t)(mark->y + mark->h) >> plan.row_shift;
        for (uint32_t band = first + 1; band <= last && band - first < plan.row_count; band++)
            put_mark(&rows[band & (plan.row_count - 1)], marks, mark);
    }
    crowd->least_x = least;
    crowd->most_x = most;
}

static void deal_marks(World *world)
{
    Crowd *crowd = &world->crowd;
    crowd->least_x = INT32_MAX;
    crowd->most_x = 0;
    for (size_t first = 0; first < crowd->proxies.count; first += DEAL_BATCH) {
        size_t left = crowd->proxies.count - first;
        Mark batch[DEAL_BATCH];
        size_t end = first + (left < DEAL_BATCH ? left : DEAL_BATCH);
        deal_batch(crowd, batch, make_marks(world, first, end, batch));
    }
}

/* Empties the rows, and gives each a little more room than it last needed. */
static bool lay_out_rows(World *world)
{
    Crowd *crowd = &world->crowd;
    size_t total = 0;
    uint32_t old_start = 0;
    for (size_t i = 0; i < crowd->rows.count; i++) {
        Row *row = &crowd->rows.items[i];
        uint32_t needed = row->next - old_start;
        old_start = row->limit;
        row->next = (uint32_t)total;
        total += (size_t)needed + needed / 32 + 32;
        row->limit = (uint32_t)total;
    }
    return total < INT32_MAX && ARRAY_RESERVE(&world->memory, &crowd->marks, total + MARKS_AHEAD);
}

static bool rows_held_all(const Crowd *crowd)
{
    for (size_t i = 0; i < crowd->rows.count; i++) {
        if (crowd->rows.items[i].next > crowd->rows.items[i].limit)
            return false;
    }
    return true;
}

/* Rows change little from one frame to the next, so one dealing is nearly always enough. */
static bool deal_rows(World *world)
{
    Crowd *crowd = &world->crowd;
    if (crowd->rows.count == 0) {
        if (!ARRAY_RESERVE(&world->memory, &crowd->rows, crowd->plan.row_count))
            return false;
        crowd->rows.count = crowd->plan.row_count;
        memset(crowd->rows.items, 0, crowd->rows.count * sizeof(Row));
    }
    do {
        if (!lay_out_rows(world))
            return false;
        deal_marks(world);
    } while (!rows_held_all(crowd));
    return true;
}

bool crowd_find_pairs(World *world, size_t social)
{
    if (social == 0) {
        slots_raise(&world->states, SLOT_UNPAIRED);
        return true;
    }
    Crowd *crowd = &world->crowd;
    if (crowd_revise_plan(world, social))
        slots_raise(&world->states, SLOT_UNMARKED);
    slots_lower(&world->states, SLOT_UNPAIRED);
    if (!refresh_proxies(world) || !deal_rows(world))
        return false;
    uint32_t start = 0;
    for (uint32_t i = 0; i < crowd->rows.count; i++) {
        Row row = crowd->rows.items[i];
        size_t count = row.next - start;
        if (count > 1 && !crowd_sweep_row(world, i, crowd->marks.items + start, count))
            return false;
        start = row.limit;
    }
    return true;
}
