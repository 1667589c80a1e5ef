#include "world/crowd.h"

#include "world/world.h"

void crowd_clear(Crowd *crowd, Memory *memory)
{
    ARRAY_FREE(memory, &crowd->marks);
    ARRAY_FREE(memory, &crowd->rows);
    ARRAY_FREE(memory, &crowd->row_ends);
    ARRAY_FREE(memory, &crowd->sorted);
    ARRAY_FREE(memory, &crowd->edges);
    ARRAY_FREE(memory, &crowd->tally);
    *crowd = (Crowd){0};
}

static bool refresh_marks(World *world)
{
    Crowd *crowd = &world->crowd;
    if (!ARRAY_RESERVE(&world->memory, &crowd->marks, world->bodies.count))
        return false;
    crowd->marks.count = world->bodies.count;
    SlotScan scan;
 for (slot_scan_begin(&scan, &world->states, SLOT_UNMARKED); slot_scan_next(&scan);)
 mark_slots(world, scan.slots, scan.count);
    slots_lower(&world->states, SLOT_UNPAIRED);
    return true;
}

/* How many rows a mark reaches beyond its first. It lies in none twice. */
static uint32_t further_rows(const CrowdPlan *plan, const Mark *mark)
{
    uint32_t rows =
        (uint32_t)(((mark->y + mark->h) >> plan->row_shift) - (mark->y >> plan->row_shift));
    return rows < plan->row_count ? rows : plan->row_count - 1;
}

__attribute__((noinline)) static void count_rows(World *world, uint32_t *counts)
{
    const CrowdPlan plan = world->crowd.plan;
    const Mark *marks = world->crowd.marks.items;
    size_t slots = world->crowd.marks.count;
    int32_t least = INT32_MAX;
 int32_t most = 0;
    memset(counts, 0, plan.row_count * sizeof *counts);
    for (size_t slot = 0; slot < slots; slot++) {
        if (marks[slot].tag & MARK_ABSENT) {
            world->states.items[slot] |= SLOT_UNPAIRED;
            continue;
        }
        uint32_t row = plan_row(&plan, marks[slot].y);
        counts[row]++;
 least = marks[slot].x < least ? marks[slot].x : least;
 most = marks[slot].x > most ? marks[slot].x : most;
        for (uint32_t more = further_rows(&plan, &marks[slot]); more > 0; more--)
            counts[(row + more) & (plan.row_count - 1)]++;
    }
 world->crowd.least_x = least;
 world->crowd.most_x = most;
}

__attribute__((noinline)) static void fill_rows(const Crowd *crowd, uint32_t *ends)
{
    const CrowdPlan plan = crowd->plan;
    const Mark *marks = crowd->marks.items;
    Mark *rows = crowd->rows.items;
    for (size_t slot = 0; slot < crowd->marks.count; slot++) {
        const Mark *mark = &marks[slot];
        if (mark->tag & MARK_ABSENT)
            continue;
        uint32_t row = plan_row(&plan, mark->y);
        uint32_t more = further_rows(&plan, mark);
        rows[ends[row]++] = *mark;
        for (; more > 0; more--)
            rows[ends[(row + more) & (plan.row_count - 1)]++] = *mark;
    }
}

static bool deal_rows(World *world)
{
    Crowd *crowd = &world->crowd;
    if (!ARRAY_RESERVE(&world->memory, &crowd->row_ends, crowd->plan.row_count))
        return false;
    uint32_t *ends = crowd->row_ends.items;
    count_rows(world, ends);
    size_t total = 0;
    for (uint32_t row = 0; row < crowd->plan.row_count; row++) {
        uint32_t count = ends[row];
        ends[row] = (uint32_t)total;
        total += count;
    }
    if (total > UINT32_MAX || !ARRAY_RESERVE(&world->memory, &crowd->rows, total + 1))
        return false;
    fill_rows(crowd, ends);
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
    if (!refresh_marks(world) || !deal_rows(world))
        return false;
    uint32_t start = 0;
    for (uint32_t row = 0; row < crowd->plan.row_count; row++) {
        uint32_t end = crowd->row_ends.items[row];
        if (end - start > 1 && !crowd_sweep_row(world, row, crowd->rows.items + start, end - start))
            return false;
        start = end;
    }
    return true;
}
