/* When few bodies have changed, the old pairs are kept and each of those bodies searches the grid.
 * When many have, sweep-and-prune finds its pairs anew, and only those that do not fit it search.
 */
#include "world/pairs.h"

#include "base/sort.h"
#include "world/search.h"

/* A search costs about as much as this many bodies do in sweep-and-prune. */
enum { SEARCH_COST = 8 };

/* A count lists its pairs too, for the next call to build on, up to this many. */
enum { LISTED_PER_BODY = 4, LISTED_AT_LEAST = 1024 };

static bool add_pairs(World *world, const Pair *found, size_t count)
{
    PairCache *pairs = &world->pairs;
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

static bool search_for_pairs_of(World *world, const Body *body)
{
    BodyList *near = &world->pairs.near;
    Shape shape = body_shape(body);
    if (!world_query_near(world, &shape, among(body->mask), near))
        return false;
    bool omits_quiet = world->pairs.omits_quiet && body_is_quiet(body);
    for (size_t i = 0; i < near->count; i++) {
        const Body *other = near->items[i];
        bool searches_too = world->states.items[other->slot] & SLOT_UNPAIRED;
        if ((searches_too && other->slot <= body->slot) || (omits_quiet && body_is_quiet(other)))
            continue;
        Pair pair = pair_of(body->slot, other->slot);
        if (bodies_meet(body, other) && shape_overlaps(&shape, SHAPE_OF(other)) &&
            !add_pairs(world, &pair, 1))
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

static void leave_to_search(void *context, uint32_t slot)
{
    World *world = context;
    world->states.items[slot] |= SLOT_UNPAIRED;
}

static bool take_pairs(void *context, const Pair *sure, size_t sure_count, Pair *doubtful,
                       size_t doubtful_count)
{
    World *world = context;
    Body *const *bodies = world->bodies.items;
    for (size_t i = 0; i < doubtful_count; i++) {
        body_prefetch(bodies[pair_first(doubtful[i])]);
        body_prefetch(bodies[pair_second(doubtful[i])]);
        __builtin_prefetch(&world->positions[pair_first(doubtful[i])]);
        __builtin_prefetch(&world->positions[pair_second(doubtful[i])]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < doubtful_count; i++) {
        const Body *a = bodies[pair_first(doubtful[i])], *b = bodies[pair_second(doubtful[i])];
        doubtful[kept] = doubtful[i];
        kept += bodies_meet(a, b) && shape_overlaps(SHAPE_OF(a), SHAPE_OF(b));
    }
    return add_pairs(world, sure, sure_count) && add_pairs(world, doubtful, kept);
}

/* Leaves SLOT_UNPAIRED just on the bodies whose pairs it has not found. */
static bool sweep_for_pairs(World *world, size_t self_colliding)
{
    if (self_colliding == 0) {
        slots_raise(&world->states, SLOT_UNPAIRED);
        return true;
    }
    slots_lower(&world->states, SLOT_UNPAIRED);
    PairSink sink = {world, leave_to_search, take_pairs, world->pairs.omits_quiet};
    return world_update_proxies(world, self_colliding) &&
           sap_find_pairs(&world->broadphase.sap, &world->memory, world->positions, &sink);
}

static bool find_pairs(World *world, size_t room, bool may_omit_quiet)
{
    PairCache *pairs = &world->pairs;
    size_t self_colliding = slots_count(&world->traits, TRAIT_SELF_COLLIDING);
    bool keep = pairs->complete && (may_omit_quiet || !pairs->omits_quiet) &&
                slots_count(&world->states, SLOT_LIVE | SLOT_UNPAIRED) <=
                    self_colliding / SEARCH_COST + (world->count - self_colliding);
    pairs->current = pairs->complete = pairs->sorted = false;
    pairs->room = room;
    pairs->omits_quiet = may_omit_quiet && world->quiet_layers;
    if (keep) {
        drop_changed_pairs(world);
    } else {
        pairs->total = pairs->list.count = 0;
        if (!sweep_for_pairs(world, self_colliding))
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
    return (world->pairs.current && !world->pairs.omits_quiet) ||
           find_pairs(world, LISTED_AT_LEAST + LISTED_PER_BODY * world->count, false);
}

static bool list_pairs(World *world, bool may_omit_quiet)
{
    PairCache *pairs = &world->pairs;
    bool known = pairs->current && pairs->complete && (may_omit_quiet || !pairs->omits_quiet);
    if ((!known && !find_pairs(world, PAIR_LIMIT, may_omit_quiet)) || !pairs->complete)
        return false;
    if (pairs->sorted)
        return true;
    if (!ARRAY_RESERVE(&world->memory, &pairs->spare, pairs->list.count))
        return false;
    sort_keys(pairs->list.items, pairs->spare.items, pairs->list.count);
    pairs->sorted = true;
    return true;
}

bool world_list_pairs(World *world)
{
    return list_pairs(world, false);
}

bool world_list_loud_pairs(World *world)
{
    return list_pairs(world, true);
}

static bool may_be_quiet(const World *world, uint32_t layer)
{
    return layer == ANY_LAYER || world->quiet_layers & layer_bit(layer);
}

bool world_list_pairs_of(World *world, LayerPair layers)
{
    return list_pairs(world, !may_be_quiet(world, layers.a) || !may_be_quiet(world, layers.b));
}
