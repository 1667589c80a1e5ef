/* The loops over pairs and events. Each runs over a list of its own, made before the first turn,
 * so its body may do anything to the world. */
#include "bind/shape/shape.h"
#include "bind/world/world_object.h"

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
    Vec normal;
} Happening;

/* Its SHAPES holds two for each event. */
typedef struct {
    size_t next, count;
    Happening happenings[];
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

/* world:count_pairs() -> integer */
static int l_count_pairs(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    if (!world_count_pairs(world))
        return raise_no_memory(L);
    lua_pushinteger(L, (lua_Integer)world->pairs.total);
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

static size_t list_pairs(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    if (!world_list_pairs(world))
        raise_pairs_failure(L, world);
    return world->pairs.list.count;
}

/* for a, b in world:pairs() */
static int l_pairs(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    size_t count = list_pairs(L);
    if (count == 0)
        return push_empty_loop(L, world);
    PairLoop *loop;
    size_t room;
    do { /* again only if a finalizer has just added pairs */
        lua_settop(L, 1);
        room = count;
        loop = lua_newuserdatauv(L, sizeof *loop + room * sizeof(Pair), 0);
        count = list_pairs(L);
    } while (count > room);
    WorldObject *object = object_of_world(world);
    *loop = (PairLoop){object, object->removals, 0, count};
    memcpy(loop->pairs, world->pairs.list.items, count * sizeof(Pair));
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
    const Happening *happening = &loop->happenings[turn];
    lua_pushstring(L, kinds[happening->kind]);
    loop->next = (size_t)turn + 1;
    lua_rawgeti(L, SHAPES, 2 * turn + 1);
    lua_rawgeti(L, SHAPES, 2 * turn + 2);
    return happening->kind == EVENT_HIT ? 3 + push_vec(L, happening->normal) : 3;
}

static bool is_sensor(lua_State *L, int index)
{
    const ShapeObject *object = lua_touserdata(L, index);
    return object->body.sensor;
}

/* With the world's shapes at 2, and the loop's list at 3. */
static void copy_events(lua_State *L, const World *world, EventLoop *loop)
{
    const EventList *report = &world->events.report;
    for (size_t i = 0; i < report->count; i++) {
        const Event *event = &report->items[i];
        loop->happenings[i] = (Happening){event->kind, event->normal};
        push_slot(L, 2, event->a);
        push_slot(L, 2, event->b);
        if (event->kind != EVENT_HIT && is_sensor(L, -2) && !is_sensor(L, -1))
            lua_insert(L, -2);
        lua_rawseti(L, 3, 2 * (lua_Integer)i + 2);
        lua_rawseti(L, 3, 2 * (lua_Integer)i + 1);
    }
    loop->next = 0;
    loop->count = report->count;
}

static void release_removed_shapes(lua_State *L, const World *world)
{
    for (size_t i = 0; i < world->events.report.count; i++) {
        const Event *event = &world->events.report.items[i];
        if (!world->bodies.items[event->a])
            release_slot(L, 2, event->a);
        if (!world->bodies.items[event->b])
            release_slot(L, 2, event->b);
    }
}

static size_t report_events(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    if (!world_report_events(world))
        raise_pairs_failure(L, world);
    return world->events.report.count;
}

/* for kind, a, b, nx, ny in world:events() */
static int l_events(lua_State *L)
{
    World *world = check_coasting_world(L, 1);
    size_t count = report_events(L);
    if (count == 0) {
        world_forget_events(world);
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
        loop = lua_newuserdatauv(L, sizeof *loop + room * sizeof(Happening), 0);
        push_iterator(L, l_next_event);
        count = report_events(L);
    } while (count > room);
    /* Nothing below can fail, so no event is lost. */
    copy_events(L, world, loop);
    release_removed_shapes(L, world);
    world_forget_events(world);
    return finish(L, world, 1);
}

const luaL_Reg world_pair_methods[] = {
    {"count_pairs", l_count_pairs}, {"pairs", l_pairs}, {"events", l_events}, {NULL, NULL}};
