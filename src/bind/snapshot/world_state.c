#include "bind/snapshot/world_state.h"

#include "bind/shape/shape.h"
#include "bind/world/world_object.h"

/* The entries of an exported world. Pairs and notes name shapes by their place, from 0. */
enum {
    LAST_ID = 1,
    WATCHED_STEPS,
    SHAPES, /* those in the world, and removed ones that an event names */
    IDS,    /* for each of them; a removed one's is 0 or less, and negated */
    PAIRS,  /* a, b, ... */
    NOTES,  /* kind, a, b, nx, ny, ... */
    ENTRY_COUNT = NOTES
};

enum { VALUES_PER_NOTE = 5, MOST_WATCHED_STEPS = 1000 };

#define ID_LIMIT ((lua_Integer)1 << 53)

/* The stack index of an entry, when the entries lie in order above `base`. */
typedef struct {
    lua_State *L;
    int base;
} Entries;

static void set_integer(Entries entries, int entry, size_t place, lua_Integer value)
{
    lua_pushinteger(entries.L, value);
    lua_rawseti(entries.L, entries.base + entry, (lua_Integer)place + 1);
}

static void set_number(Entries entries, int entry, size_t place, double value)
{
    lua_pushnumber(entries.L, value);
    lua_rawseti(entries.L, entries.base + entry, (lua_Integer)place + 1);
}

/* Leaves the place of each slot in world->keys. */
static void export_shapes(Entries entries, int world_index, World *world)
{
    lua_State *L = entries.L;
    if (!ARRAY_RESERVE(&world->memory, &world->keys, world->bodies.count))
        raise_no_memory(L);
    events_flag_slots(&world->events, &world->states);
    push_shape_table(L, world_index);
    size_t place = 0;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        if (!(world->states.items[slot] & (SLOT_LIVE | SLOT_NOTED)))
            continue;
        push_slot(L, -1, slot);
        lua_Integer id = (lua_Integer)check_body(L, -1)->id;
        lua_rawseti(L, entries.base + SHAPES, (lua_Integer)place + 1);
        set_integer(entries, IDS, place, world->bodies.items[slot] ? id : -id);
        world->keys.items[slot] = place++;
    }
    lua_pop(L, 1);
}

static void export_events(Entries entries, const World *world)
{
    const Events *events = &world->events;
    const uint64_t *places = world->keys.items;
    for (size_t i = 0; i < events->known.count; i++) {
        Pair pair = events->known.items[i];
        set_integer(entries, PAIRS, 2 * i, (lua_Integer)places[pair_first(pair)]);
        set_integer(entries, PAIRS, 2 * i + 1, (lua_Integer)places[pair_second(pair)]);
    }
    for (size_t i = 0; i < events->notes.count; i++) {
        const Event *note = &events->notes.items[i];
        size_t start = i * VALUES_PER_NOTE;
        set_integer(entries, NOTES, start, note->kind);
        set_integer(entries, NOTES, start + 1, (lua_Integer)places[note->a]);
        set_integer(entries, NOTES, start + 2, (lua_Integer)places[note->b]);
        set_number(entries, NOTES, start + 3, note->normal.x);
        set_number(entries, NOTES, start + 4, note->normal.y);
    }
}

void world_export(lua_State *L, int world_index)
{
    world_index = lua_absindex(L, world_index);
    luaL_checkstack(L, ENTRY_COUNT + LUA_MINSTACK, NULL);
    lua_createtable(L, ENTRY_COUNT, 0);
    Entries entries = {L, lua_gettop(L)};
    lua_settop(L, entries.base + WATCHED_STEPS);
    for (int entry = SHAPES; entry <= NOTES; entry++)
        lua_newtable(L);
    World *world = check_world(L, world_index);
    export_shapes(entries, world_index, world);
    export_events(entries, world);
    for (int entry = NOTES; entry >= SHAPES; entry--)
        lua_rawseti(L, entries.base, entry);
    lua_settop(L, entries.base);
    set_integer(entries, 0, LAST_ID - 1, (lua_Integer)world->last_id);
    set_integer(entries, 0, WATCHED_STEPS - 1, world->events.watched_steps);
}

static void expect(lua_State *L, bool sound)
{
    if (!sound)
        luaL_error(L, "the snapshot is damaged: a world in it makes no sense");
}

static lua_Integer integer_within(lua_State *L, int index, lua_Integer least, lua_Integer most)
{
    lua_Integer value = lua_tointeger(L, index);
    expect(L, lua_isinteger(L, index) && value >= least && value <= most);
    return value;
}

static lua_Integer get_integer(Entries entries, int entry, size_t place, lua_Integer least,
                               lua_Integer most)
{
    lua_rawgeti(entries.L, entries.base + entry, (lua_Integer)place + 1);
    lua_Integer value = integer_within(entries.L, -1, least, most);
    lua_pop(entries.L, 1);
    return value;
}

static uint32_t get_slot(Entries entries, int entry, size_t place, const World *world)
{
    return (uint32_t)get_integer(entries, entry, place, 0, (lua_Integer)world->bodies.count - 1);
}

static double get_normal(Entries entries, size_t place)
{
    bool is_number =
        lua_rawgeti(entries.L, entries.base + NOTES, (lua_Integer)place + 1) == LUA_TNUMBER;
    double value = lua_tonumber(entries.L, -1);
    expect(entries.L, is_number && fabs(value) <= 2);
    lua_pop(entries.L, 1);
    return value;
}

static void import_shape(Entries entries, int world_index, World *world, size_t place)
{
    lua_State *L = entries.L;
    lua_Integer id = get_integer(entries, IDS, place, -ID_LIMIT, ID_LIMIT);
    lua_rawgeti(L, entries.base + SHAPES, (lua_Integer)place + 1);
    expect(L, test_shape(L, -1) != NULL);
    Body *body = check_body(L, -1);
    hold_next_shape(L, world_index, world, lua_gettop(L));
    if (id > 0) {
        expect(L, !body->world && (uint64_t)id > world->last_id);
        world->last_id = (uint64_t)id - 1;
    } else if (!body->world) {
        body->id = (uint64_t)-id;
    }
    if (!(id > 0 ? world_add(world, body) : world_add_ghost(world)))
        raise_no_memory(L);
    lua_pop(L, 1);
}

static void import_events(Entries entries, World *world)
{
    lua_State *L = entries.L;
    PairList *known = &world->events.known;
    for (size_t i = 0, count = lua_rawlen(L, entries.base + PAIRS); i < count; i += 2) {
        uint32_t a = get_slot(entries, PAIRS, i, world);
        uint32_t b = get_slot(entries, PAIRS, i + 1, world);
        expect(L, a < b && (i == 0 || known->items[known->count - 1] < pair_of(a, b)));
        world->states.items[a] |= SLOT_NOTED;
        world->states.items[b] |= SLOT_NOTED;
        if (!ARRAY_PUSH(&world->memory, known, pair_of(a, b)))
            raise_no_memory(L);
    }
    size_t count = lua_rawlen(L, entries.base + NOTES);
    for (size_t i = 0; i < count; i += VALUES_PER_NOTE) {
        Event note;
        note.kind = (EventKind)get_integer(entries, NOTES, i, EVENT_ENTER, EVENT_HIT);
        note.a = get_slot(entries, NOTES, i + 1, world);
        note.b = get_slot(entries, NOTES, i + 2, world);
        note.normal = (Vec){get_normal(entries, i + 3), get_normal(entries, i + 4)};
        expect(L, note.a != note.b);
        world->states.items[note.a] |= SLOT_NOTED;
        world->states.items[note.b] |= SLOT_NOTED;
        if (!ARRAY_PUSH(&world->memory, &world->events.notes, note))
            raise_no_memory(L);
    }
}

void world_import(lua_State *L, int world_index, int table_index)
{
    world_index = lua_absindex(L, world_index);
    table_index = lua_absindex(L, table_index);
    luaL_checkstack(L, ENTRY_COUNT + LUA_MINSTACK, NULL);
    World *world = check_world(L, world_index);
    expect(L, lua_istable(L, table_index) && world->bodies.count == 0);
    Entries entries = {L, lua_gettop(L)};
    for (int entry = 1; entry <= ENTRY_COUNT; entry++)
        expect(L,
               lua_rawgeti(L, table_index, entry) == (entry < SHAPES ? LUA_TNUMBER : LUA_TTABLE));
    size_t count = lua_rawlen(L, entries.base + SHAPES);
    for (size_t place = 0; place < count; place++)
        import_shape(entries, world_index, world, place);
    world->last_id =
        (uint64_t)integer_within(L, entries.base + LAST_ID, (lua_Integer)world->last_id, ID_LIMIT);
    world->events.watched_steps =
        (uint32_t)integer_within(L, entries.base + WATCHED_STEPS, 0, MOST_WATCHED_STEPS);
    import_events(entries, world);
    lua_settop(L, entries.base);
    charge_collector(L, world);
}
