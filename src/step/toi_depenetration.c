/* Bodies end within the tolerance of one another, and must end exactly free. A body makes room by
 * a nudge, which may pass down a row. One that cannot give way leaves `numbers` and so holds its
 * ground; one with no place at all goes back to its start, where all were free. */
#include "base/sort.h"
#include "step/toi.h"

enum { NUDGE_LIMIT = 16 };

static uint32_t *number_at(const ToiSolver *solver, const ToiBody *toi)
{
    return &solver->scratch->numbers.items[toi->body->slot];
}

/* The bodies are in the order of id. */
static uint32_t number_of(const ToiSolver *solver, const Body *body)
{
    uint32_t low = 0;
    for (uint32_t high = solver->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (solver->bodies[middle].body->id < body->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < solver->count && solver->bodies[low].body == body ? low : NO_PARTNER;
}

static bool is_less(const void *a, const void *b, void *context)
{
    (void)context;
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

static void ask_for_room(ToiSolver *solver, Mover *mover, uint32_t asker)
{
    IdList *requests = &solver->scratch->requests;
    const BodyList *near = &mover->scratch->near;
    size_t first = requests->count;
    mover->set_aside = NULL;
    mover_look(mover, mover_bounds(mover, mover->position));
    solver->failed |= !ARRAY_RESERVE(&solver->world->memory, requests, first + 2 * near->count);
    for (size_t i = 0; i < near->count && !solver->failed; i++) {
        Contact contact;
        uint32_t number = mover_held_by(mover, mover->position, near->items[i], &contact)
                              ? number_of(solver, body_owner(near->items[i]))
                              : NO_PARTNER;
        if (number != NO_PARTNER) {
            requests->items[requests->count++] = number;
            requests->items[requests->count++] = asker;
        }
    }
    if (requests->count > first)
        sort_items(requests->items + first, (requests->count - first) / 2, 2 * sizeof asker,
                   is_less, NULL);
}

static bool give_room(const ToiSolver *solver, Mover *mover, const ToiBody *asker)
{
    uint32_t *entry = number_at(solver, asker), kept = *entry;
    *entry = 0;
    bool given = mover_depenetrate(mover, &mover->position);
    *entry = kept;
    return given;
}

static void recall(Mover *mover, ToiBody *toi)
{
    toi->recalled = true;
    mover->position = toi->start;
}

static void make_way(ToiSolver *solver, Mover *mover, ToiBody *toi, const ToiBody *asker)
{
    uint32_t *entry = number_at(solver, toi);
    mover->set_aside = solver->scratch->numbers.items;
    if (*entry && ++toi->nudges < NUDGE_LIMIT && give_room(solver, mover, asker))
        return;
    *entry = 0;
    if (!mover_depenetrate(mover, &mover->position))
        recall(mover, toi);
}

/* A body that is stuck cannot be nudged, but it must leave the start of one that was recalled. */
static void put_in_place(ToiSolver *solver, uint32_t number, uint32_t asker)
{
    ToiBody *toi = &solver->bodies[number];
    bool may_stay = toi->stuck && !solver->bodies[asker].recalled;
    if (toi->recalled || (may_stay && !toi->pinched))
        return;
    Mover mover;
    mover_begin(&mover, solver->mover_scratch, toi->body, 0);
    bool free =
        toi->stuck ? may_stay && mover_is_free(&mover) : mover_depenetrate(&mover, &mover.position);
    if (!free && toi->stuck)
        recall(&mover, toi);
    else if (!free)
        make_way(solver, &mover, toi, &solver->bodies[asker]);
    body_place(toi->body, mover.position);
    if (!free)
        ask_for_room(solver, &mover, number);
    solver->failed |= mover.failed;
}

void toi_depenetrate(ToiSolver *solver)
{
    IdList *requests = &solver->scratch->requests;
    for (uint32_t i = 0; i < solver->count; i++) {
        ToiBody *toi = &solver->bodies[i];
        toi->start = body_position(toi->body);
        toi->body->role = ROLE_MOVER;
        body_place(toi->body, toi->position);
        if (toi->stuck)
            *number_at(solver, toi) = 0;
    }
    requests->count = 0;
    for (uint32_t i = 0; i < solver->count && !solver->failed; i++) {
        if (solver->bodies[i].had_neighbour)
            put_in_place(solver, i, i);
        while (requests->count > 0 && !solver->failed) {
            requests->count -= 2;
            const uint32_t *pair = requests->items + requests->count;
            put_in_place(solver, pair[0], pair[1]);
        }
    }
}
