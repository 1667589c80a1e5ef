#include "step/solver/line_search.h"

/* In thicknesses a second. A stack needs some speed to rise out of its overlaps. */
#define RECOVERY_SPEED 0.25F

void line_search_begin(const LineSearch *search, const Rows *rows)
{
    for (SearchRow *body = search->items; body < search->items + search->count; body++) {
        body->unhindered = rows->velocities[body->row];
        body->island->work = body->island->effort = (Quad){0};
    }
}

/* The part of its impulses that an island is better without. */
static float excess_of(const Island *island)
{
    float work = island->work[X] + island->work[Y] + island->work[TURN];
    float effort = island->effort[X] + island->effort[Y] + island->effort[TURN];
    work -= RECOVERY_SPEED * island->least_thickness * sqrtf(effort);
    /* The least energy would brake a structure that spins, so that only gives up its gain. */
    work = island->jointed ? 2 * work - effort : work;
    return work > 0 ? (work < effort ? work / effort : 1) : 0;
}

static void scale_impulses(const Solver *solver, const BatchRun *run)
{
    for (size_t i = 0; i < run->count; i++) {
        Batch *batch = run_batch(run, i);
        for (int lane = 0; lane < BATCH && batch->a[lane] != STILL_ROW; lane++) {
            const Rigid *a = rigid_at(solver, solver->contacts.items[batch->contact[lane]].a);
            float scale = 1 - excess_of(&solver->islands.items[a->island]);
            batch->tangent_impulse[lane] *= scale;
            for (int point = 0; point < run->points; point++)
                batch->points[point].impulse[lane] *= scale;
        }
    }
}

void line_search_end(const LineSearch *search, const Rows *rows, const Solver *solver,
                     const BatchRun *runs, size_t run_count, JointRow *joints, size_t joint_count)
{
    const SearchRow *end = search->items + search->count;
    for (const SearchRow *body = search->items; body < end; body++) {
        Quad velocity = rows->velocities[body->row], change = velocity - body->unhindered;
        body->island->work += body->weights * change * velocity;
        body->island->effort += body->weights * change * change;
    }
    bool any = false;
    for (const SearchRow *body = search->items; body < end; body++) {
        float excess = excess_of(body->island);
        Quad *velocity = &rows->velocities[body->row];
        if (excess > 0)
            *velocity -= (*velocity - body->unhindered) * excess;
        any |= excess > 0;
    }
    for (size_t i = 0; any && i < run_count; i++)
        scale_impulses(solver, &runs[i]);
    for (size_t i = 0; any && i < joint_count; i++) {
        double scale = 1 - excess_of(joints[i].island);
        for (int load = 0; load < LOAD_COUNT; load++)
            joints[i].impulses[load] *= scale;
    }
}
