/* An island that has been at rest for a while costs nothing until something disturbs it. Its
 * contacts lie dormant, and tell which bodies wake together. */
#include "step/solver/state.h"
#include "step/solver/union_find.h"
#include "world/search.h"

#define TIME_TO_SLEEP 0.5F

/* With nothing to stop it, a body that drifts ever so slowly is still going somewhere. */
#define DRIFT_SPEED 1e-4

static bool is_sleeper(const Solver *solver, uint32_t slot)
{
    const Rigid *rigid = find_rigid(solver, slot);
    return rigid && rigid->sleeping;
}

/* Moves contacts from one sorted list into the other: those whose `a` sleeps, or those whose does
 * not. A list that has no room for them goes without, which costs only their warm start. */
static void transfer(World *world, Solver *solver, ContactList *from, ContactList *to,
                     bool sleeping)
{
    size_t moving = 0, kept = 0;
    for (size_t i = 0; i < from->count; i++)
        moving += is_sleeper(solver, from->items[i].a) == sleeping;
    bool room = moving > 0 && ARRAY_RESERVE(&world->memory, to, to->count + moving);
    size_t next = to->count, place = to->count += room ? moving : 0;
    for (size_t i = from->count; room && i-- > 0;) {
        if (is_sleeper(solver, from->items[i].a) != sleeping)
            continue;
        while (next > 0 && contact_before(&from->items[i], &to->items[next - 1]))
            to->items[--place] = to->items[--next];
        to->items[--place] = from->items[i];
    }
    for (size_t i = 0; i < from->count; i++) {
        if (is_sleeper(solver, from->items[i].a) != sleeping)
            from->items[kept++] = from->items[i];
    }
    from->count = kept;
    if (kept == 0)
        ARRAY_FREE(&world->memory, from);
}

static void link_sleepers(const Solver *solver, uint32_t *parents, uint32_t a, uint32_t b)
{
    if (is_sleeper(solver, a) && is_sleeper(solver, b))
        set_unite(parents, solver->rigid_of.items[a], solver->rigid_of.items[b]);
}

static bool wake_roused(World *world, Solver *solver)
{
    size_t count = solver->rigids.count;
    Rigid *rigids = solver->rigids.items;
    if (!solver_reserve_scratch(world, solver, count * sizeof(uint32_t)))
        return false;
    uint32_t *parents = (void *)solver->scratch.items;
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    for (size_t i = 0; i < solver->dormant.count; i++)
        link_sleepers(solver, parents, solver->dormant.items[i].a, solver->dormant.items[i].b);
    for (const Joint *joint = solver->first_joint; joint; joint = joint->next) {
        if (joint->ends[1].shape)
            link_sleepers(solver, parents, joint->ends[0].shape->slot, joint->ends[1].shape->slot);
    }
    for (uint32_t i = 0; i < count; i++)
        rigids[set_root(parents, i)].roused |= rigids[i].roused;
    for (uint32_t i = (uint32_t)count; i-- > 0;) {
        Rigid *rigid = &rigids[i];
        if (!rigid->sleeping || !rigids[set_root(parents, i)].roused)
            continue;
        rigid->sleeping = rigid->body->asleep = rigid->roused = false;
        rigid->displaced = rigid->woken = true;
        rigid->rest_time = 0;
        solver->sleeper_count--;
    }
    solver->roused = false;
    transfer(world, solver, &solver->dormant, &solver->contacts, false);
    return rigids_list_awake(world, solver);
}

static bool rouse_around(World *world, Solver *solver, const Body *shape)
{
    if (!shape || !slot_is_solid(world, shape->slot) || body_type(shape) == TYPE_DYNAMIC)
        return true;
    Box bounds = body_bounds(shape);
    Box area = box_grow(bounds, SLOP * min_of(box_size(bounds).x, box_size(bounds).y));
    if (!world_query_box(world, area, (Among){shape->mask, 1 << SET_DYNAMIC}, &solver->found))
        return false;
    for (size_t i = 0; i < solver->found.count; i++) {
        const Body *other = solver->found.items[i];
        Rigid *rigid = rigid_at(solver, other->slot);
        if (rigid->sleeping && !rigid->roused && shapes_collide(world, solver, other, shape) &&
            shape_distance(SHAPE_OF(shape), SHAPE_OF(other)).distance <= SLOP * rigid->thickness)
            solver_rouse(solver, rigid);
    }
    return true;
}

static bool rouse_disturbed(World *world, Solver *solver)
{
    solver_rouse_neighbours(solver);
    for (uint32_t slot = 0; slot < solver->slot_flags.count; slot++) {
        if (!(solver->slot_flags.items[slot] & FLAG_DISTURBED))
            continue;
        if (!rouse_around(world, solver, world->bodies.items[slot]))
            return false;
        solver->slot_flags.items[slot] = 0;
    }
    solver->disturbed = false;
    return true;
}

/* A joint's bodies sleep together, or not at all. */
static void rouse_joined(Solver *solver)
{
    for (const Joint *joint = solver->first_joint; joint; joint = joint->next) {
        for (int end = 0; end < 2 && joint_is_awake(solver, joint); end++) {
            const Body *shape = joint->ends[end].shape;
            if (shape && is_sleeper(solver, shape->slot))
                solver_rouse(solver, rigid_at(solver, shape->slot));
        }
    }
}

bool sleepers_wake(World *world, Solver *solver)
{
    bool all = world->sleepless || !vec_equal(world->gravity, solver->gravity);
    solver->gravity = world->gravity;
    for (size_t i = 0; all && solver->sleeper_count > 0 && i < solver->rigids.count; i++)
        solver_rouse(solver, &solver->rigids.items[i]);
    if (solver->disturbed && !rouse_disturbed(world, solver))
        return false;
    if (solver->sleeper_count > 0 && solver->awake.count > 0)
        rouse_joined(solver);
    if (solver->sleeper_count == 0)
        solver->dormant.count = 0;
    return !solver->roused || wake_roused(world, solver);
}

bool sleepers_wake_touched(World *world, Solver *solver, bool *any)
{
    for (size_t i = 0; solver->sleeper_count > 0 && i < solver->outer.count; i++) {
        uint64_t key = solver->outer.items[i] & ~OUTER_KEY;
        Rigid *rigid = find_rigid(solver, pair_second(key));
        if (rigid && !rigid->roused &&
            contact_is_due(world, solver, pair_first(key), pair_second(key)))
            solver_rouse(solver, rigid);
    }
    *any = solver->roused;
    return !solver->roused || wake_roused(world, solver);
}

static float time_at_rest(const World *world, const Solver *solver, const Rigid *rigid)
{
    const Island *island =
        rigid->island == NO_ISLAND ? NULL : &solver->islands.items[rigid->island];
    double limit = (island && island->anchored ? REST_SPEED : DRIFT_SPEED) * rigid->thickness;
    double rim = max_of(rigid->reach, rigid->thickness / 2);
    Vec velocity = world->velocities[rigid->slot];
    double speed = vec_magnitude(velocity) + fabs(rigid->body->spin) * rim;
    double pace = vec_magnitude(rigid->sweep.shift) / solver->dt;
    bool at_rest = max_of(speed, pace) < limit && !(island && island->restless);
    return at_rest ? rigid->rest_time + (float)solver->dt : 0;
}

bool islands_sleep(World *world, Solver *solver)
{
    if (world->sleepless)
        return true;
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        rigid->rest_time = time_at_rest(world, solver, rigid);
        if (rigid->island != NO_ISLAND) {
            float *least = &solver->islands.items[rigid->island].rest_time;
            *least = rigid->rest_time < *least ? rigid->rest_time : *least;
        }
    }
    size_t before = solver->sleeper_count;
    for (size_t i = 0; i < solver->awake.count; i++) {
        Rigid *rigid = awake_rigid(solver, i);
        bool alone = rigid->island == NO_ISLAND;
        if ((alone ? rigid->rest_time : solver->islands.items[rigid->island].rest_time) <
            TIME_TO_SLEEP)
            continue;
        rigid->sleeping = rigid->body->asleep = true;
        rigid->body->spin = 0;
        world->velocities[rigid->slot] = (Vec){0, 0};
        solver->sleeper_count++;
    }
    if (solver->sleeper_count == before)
        return true;
    transfer(world, solver, &solver->contacts, &solver->dormant, true);
    return rigids_list_awake(world, solver);
}
