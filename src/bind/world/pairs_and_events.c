/* The loops over pairs and events. Each runs over a list of its own, made before the first turn,
 * so its body may do anything to the world. */
#include "bind/world/pairs_and_events.h"

#include "bind/shape/layers.h"
#include "bind/world/world.h"
#include "world/events.h"
#include "world/pairs.h"

/* The upvalues of an iterator. A third keeps the world alive. */
#define SHAPES lua_upvalueindex(1)
#define LOOP lua_upvalueindex(2)

enum { FETCHED_AT_ONCE = LUA_MINSTACK - 4 };

/* Its SHAPES is the world's own table, in which no shape changes its place while it is lent. */
typedef struct {
    WorldObject *object;
    uint64_t removals; /* the world's, when the loop began */
    size_t next, count;
    Pair pairs[];
} PairLoop;

typedef struct {
    EventKind kind;
    Blow blow; /* of a hit */
} LoopEvent;

/* Its SHAPES holds two for each event. */
typedef struct {
    size_t next, count;
    LoopEvent events[];
} EventLoop;

static int l_nothing(lua_State *L)
{
    return push_nil(L);
}

static int push_empty_loop(lua_State *L, World *world)
{
    lua_pushcfunction(L, l_nothing);
    return finish(L, world, 1);
}

/* From the shapes and the loop on top of the stack. This may run finalizers. */
static void push_iterator(lua_State *L, lua_CFunction turn)
{
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, turn, 3);
}

static int raise_pairs_failure(lua_State *L, const World *world)
{
    if (world->pairs.current && world->pairs.total > PAIR_LIMIT)
        return luaL_error(L, "%I pairs overlap, and the limit for listing them is %d",
                          (lua_Integer)world->pairs.total, PAIR_LIMIT);
    return raise_no_memory(L);
}

static uint32_t opt_layer(lua_State *L, int index)
{
    if (lua_isnoneornil(L, index))
        return ANY_LAYER;
    luaL_argexpected(L, lua_type(L, index) == LUA_TSTRING, index, "the name of a layer");
    return check_layer_field(L, index);
}

static LayerPair opt_layers(lua_State *L)
{
    uint32_t a = opt_layer(L, 2);
    return (LayerPair){a, opt_layer(L, 3)};
}

static bool are_reversed(const World *world, LayerPair layers, uint32_t a, uint32_t b)
{
    return !layers_match_in_order(layers, world->layers[a], world->layers[b]);
}

/* Lists the pairs in the world's cache, and returns how many of them are of these layers. */
static size_t list_pairs(lua_State *L, LayerPair layers)
{
    World *world = check_world(L, 1);
    if (!world_list_pairs_of(world, layers))
        raise_pairs_failure(L, world);
    const PairList *list = &world->pairs.list;
    if (layers_are_any(layers))
        return list->count;
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += pair_has_layers(world, list->items[i], layers);
    return count;
}

/* world:count_pairs([layer_a[, layer_b]]) -> integer */
static int l_count_pairs(lua_State *L)
{
    World *world = check_world(L, 1);
    LayerPair layers = opt_layers(L);
    if (layers_are_any(layers) && !world_count_pairs(world))
        return raise_no_memory(L);
    lua_pushinteger(
        L, (lua_Integer)(layers_are_any(layers) ? world->pairs.total : list_pairs(L, layers)));
    return finish(L, world, 1);
}

static bool is_member(lua_State *L, int index, const World *world)
{
    const ShapeObject *object = lua_touserdata(L, index);
    return object && object->body.world == world;
}

/* The second shapes lie anywhere in the table. Fetched together, their cache misses overlap. */
static void fetch_ahead(lua_State *L, const PairLoop *loop)
{
    for (size_t i = loop->next; i < loop->count && i < loop->next + FETCHED_AT_ONCE; i++)
        push_slot(L, SHAPES, pair_second(loop->pairs[i]));
    lua_settop(L, 0);
}

static int l_next_pair(lua_State *L)
{
    PairLoop *loop = lua_touserdata(L, LOOP);
    const World *world = &loop->object->world;
    while (loop->next < loop->count) {
        if (loop->next % FETCHED_AT_ONCE == 0)
            fetch_ahead(L, loop);
        Pair pair = loop->pairs[loop->next++];
        push_slot(L, SHAPES, pair_first(pair));
        push_slot(L, SHAPES, pair_second(pair));
        if (loop->removals == loop->object->removals ||
            (is_member(L, -2, world) && is_member(L, -1, world)))
            return 2;
        lua_pop(L, 2);
    }
    return push_nil(L);
}

bool take_pair(void *pair_loop, uint32_t slots[2])
{
    PairLoop *loop = pair_loop;
    if (loop->next == loop->count || loop->removals != loop->object->removals)
        return false;
    Pair pair = loop->pairs[loop->next++];
    slots[0] = pair_first(pair);
    slots[1] = pair_second(pair);
    return true;
}

/* A copy may have the greater slot first. */
static void copy_pairs(const World *world, LayerPair layers, Pair *out)
{
    const PairList *list = &world->pairs.list;
    if (layers_are_any(layers)) {
        memcpy(out, list->items, list->count * sizeof *out);
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        Pair pair = list->items[i];
        if (pair_has_layers(world, pair, layers))
            *out++ = are_reversed(world, layers, pair_first(pair), pair_second(pair))
                         ? pair << 32 | pair >> 32
                         : pair;
    }
}

/* for a, b in world:pairs([layer_a[, layer_b]]) */
static int l_pairs(lua_State *L)
{
    World *world = check_world(L, 1);
    LayerPair layers = opt_layers(L);
    size_t count = list_pairs(L, layers);
    if (count == 0)
        return push_empty_loop(L, world);
    PairLoop *loop;
    size_t room;
    do { /* again only if a finalizer has just added pairs */
        lua_settop(L, 1);
        room = count;
        loop = lua_newuserdatauv(L, sizeof *loop + room * sizeof(Pair), 0);
        count = list_pairs(L, layers);
    } while (count > room);
    WorldObject *object = object_of_world(world);
    *loop = (PairLoop){object, object->removals, 0, count};
    if (count > 0)
        copy_pairs(world, layers, loop->pairs);
    object->shapes_lent = true;
    push_shape_table(L, 1);
    lua_insert(L, -2);
    push_iterator(L, l_next_pair);
    return finish(L, world, 1);
}

static int l_next_event(lua_State *L)
{
    static const char *const kinds[] = {
        [EVENT_ENTER] = "enter", [EVENT_EXIT] = "exit", [EVENT_HIT] = "hit"};
    EventLoop *loop = lua_touserdata(L, LOOP);
    if (loop->next == loop->count)
        return push_nil(L);
    lua_Integer turn = (lua_Integer)loop->next;
    const LoopEvent *event = &loop->events[turn];
    lua_pushstring(L, kinds[event->kind]);
    loop->next = (size_t)turn + 1;
    lua_rawgeti(L, SHAPES, 2 * turn + 1);
    lua_rawgeti(L, SHAPES, 2 * turn + 2);
    if (event->kind != EVENT_HIT)
        return 3;
    push_vec(L, event->blow.normal);
    push_vec(L, event->blow.point);
    lua_pushnumber(L, event->blow.speed);
    return 8;
}

static bool is_sensor(lua_State *L, int index)
{
    const ShapeObject *object = lua_touserdata(L, index);
    return object->body.sensor;
}

/* With the world's shapes at 2, and the loop's list at 3. */
static void copy_events(lua_State *L, const World *world, LayerPair layers, EventLoop *loop)
{
    const EventList *report = &world->events.report;
    for (size_t i = 0; i < report->count; i++) {
        const Event *event = &report->items[i];
        LoopEvent *copy = &loop->events[i];
        push_slot(L, 2, event->a);
        push_slot(L, 2, event->b);
        bool swap = event->kind != EVENT_HIT && is_sensor(L, -2) && !is_sensor(L, -1);
        swap ^= are_reversed(world, layers, swap ? event->b : event->a, swap ? event->a : event->b);
        copy->kind = event->kind;
        if (event->kind == EVENT_HIT) {
            copy->blow = world->events.blows.items[event->blow];
            copy->blow.normal = swap ? vec_sub((Vec){0, 0}, copy->blow.normal) : copy->blow.normal;
        }
        if (swap)
            lua_insert(L, -2);
        lua_rawseti(L, 3, 2 * (lua_Integer)i + 2);
        lua_rawseti(L, 3, 2 * (lua_Integer)i + 1);
    }
    loop->next = 0;
    loop->count = report->count;
}

static bool is_done_with(const World *world, uint32_t slot)
{
    return !(world->states.items[slot] & (SLOT_LIVE | SLOT_NOTED));
}

static void release_removed_shapes(lua_State *L, const World *world)
{
    for (size_t i = 0; i < world->events.report.count; i++) {
        const Event *event = &world->events.report.items[i];
        if (is_done_with(world, event->a))
            release_slot(L, 2, event->a);
        if (is_done_with(world, event->b))
            release_slot(L, 2, event->b);
    }
}

static size_t report_events(lua_State *L, LayerPair layers)
{
    World *world = check_world(L, 1);
    if (!world_report_events(world, layers))
        raise_pairs_failure(L, world);
    return world->events.report.count;
}

/* for kind, a, b, nx, ny, px, py, speed in world:events([layer_a[, layer_b]]) */
static int l_events(lua_State *L)
{
    World *world = check_world(L, 1);
    LayerPair layers = opt_layers(L);
    size_t count = report_events(L, layers);
    if (count == 0) {
        world_forget_events(world, layers);
        return push_empty_loop(L, world);
    }
    EventLoop *loop;
    size_t room;
    do { /* again only if a finalizer has just added events */
        lua_settop(L, 1);
        push_shape_table(L, 1);
        room = count;
        lua_createtable(L, 2 * (int)room, 0);
        lua_pushvalue(L, -1);
        loop = lua_newuserdatauv(L, sizeof *loop + room * sizeof(LoopEvent), 0);
        push_iterator(L, l_next_event);
        count = report_events(L, layers);
    } while (count > room);
    /* Nothing below can fail, so no event is lost. */
    copy_events(L, world, layers, loop);
    world_forget_events(world, layers);
    release_removed_shapes(L, world);
    return finish(L, world, 1);
}

const luaL_Reg world_pair_methods[] = {
    {"count_pairs", l_count_pairs}, {"pairs", l_pairs}, {"events", l_events}, {NULL, NULL}};
