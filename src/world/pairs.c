/* When few bodies have changed, the old pairs are kept and each of those bodies searches the index.
 * When many have, the crowd finds all its pairs anew, and only bodies that do not fit it search. */
#include "world/pairs.h"

#include "base/sort.h"
#include "geom/collide.h"
#include "world/search.h"

/* A search costs about as much as this many bodies do in the crowd. */
enum { SEARCH_COST = 8 };

/* A count lists its pairs too, for the next call to build on, up to this many. */
enum { LISTED_PER_BODY = 4, LISTED_AT_LEAST = 1024 };

void pairs_clear(Pairs *pairs, Memory *memory)
{
    ARRAY_FREE(memory, &pairs->list);
    *pairs = (Pairs){0};
}

bool pairs_add(World *world, const Pair *found, size_t count)
{
    Pairs *pairs = &world->pairs;
    pairs->total += count;
    if (count == 0 || pairs->total > pairs->room)
        return true;
    if (!ARRAY_RESERVE(&world->memory, &pairs->list, pairs->list.count + count))
        return false;
    memcpy(pairs->list.items + pairs->list.count, found, count * sizeof *found);
    pairs->list.count += count;
    return true;
}

static void drop_changed_pairs(World *world)
{
    PairList *list = &world->pairs.list;
    const uint8_t *states = world->states.items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        Pair pair = list->items[i];
        list->items[kept] = pair;
        kept += !((states[pair_first(pair)] | states[pair_second(pair)]) & SLOT_UNPAIRED);
    }
    world->pairs.total = list->count = kept;
}

static bool search_for_pairs_of(World *world, Body *body)
{
    body_catch_up(body);
    if (!world_gather(world, shape_bounds(&body->shape), body->mask))
        return false;
    for (size_t i = 0; i < world->found.count; i++) {
        const Body *other = world->found.items[i];
        bool searches_too = world->states.items[other->slot] & SLOT_UNPAIRED;
        if (searches_too && other->slot <= body->slot)
            continue;
        Pair pair = pair_of(body->slot, other->slot);
        if (mask_has(other->mask, body->layer) && shape_overlaps(&body->shape, &other->shape) &&
            !pairs_add(world, &pair, 1))
            return false;
    }
    return true;
}

static bool search_for_pairs(World *world)
{
    SlotScan scan;
    slot_scan_begin(&scan, &world->states, SLOT_LIVE | SLOT_UNPAIRED);
    while (slot_scan_next(&scan)) {
        for (size_t i = 0; i < scan.count; i++) {
            world_prefetch_beyond(world, scan.slots[i]);
            if (!search_for_pairs_of(world, world->bodies.items[scan.slots[i]]))
                return false;
        }
    }
    return true;
}

static bool find_pairs(World *world, size_t room)
{
    Pairs *pairs = &world->pairs;
    size_t social = slots_count(&world->states, SLOT_SOCIAL);
    bool mend = pairs->complete && slots_count(&world->states, SLOT_LIVE | SLOT_UNPAIRED) <=
                                       social / SEARCH_COST + (world->count - social);
    pairs->current = pairs->complete = pairs->sorted = false;
    pairs->room = room;
    if (mend) {
        drop_changed_pairs(world);
    } else {
        pairs->total = pairs->list.count = 0;
        if (!crowd_find_pairs(world, social))
            return false;
    }
    if (!search_for_pairs(world))
        return false;
    slots_lower(&world->states, SLOT_UNPAIRED);
    pairs->current = true;
    pairs->complete = pairs->total == pairs->list.count;
    return true;
}

bool world_count_pairs(World *world)
{
    return world->pairs.current ||
           find_pairs(world, LISTED_AT_LEAST + LISTED_PER_BODY * world->count);
}

bool world_list_pairs(World *world)
{
    Pairs *pairs = &world->pairs;
    if (!(pairs->current && pairs->complete) && !find_pairs(world, PAIR_LIMIT))
        return false;
    if (!pairs->complete)
        return false;
    if (pairs->sorted)
        return true;
    if (!ARRAY_RESERVE(&world->memory, &world->keys, pairs->list.count))
        return false;
    sort_keys(pairs->list.items, world->keys.items, pairs->list.count);
    pairs->sorted = true;
    return true;
}
