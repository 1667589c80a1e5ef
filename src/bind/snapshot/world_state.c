#include "bind/snapshot/world_state.h"

#include "bind/shape/body_fields.h"
#include "bind/shape/layers.h"
#include "bind/snapshot/solver_state.h"
#include "world/events.h"

#include <float.h>

/* Leaves room for many more. */
#define ID_LIMIT ((lua_Integer)1 << (BODY_ID_BITS - 1))

static void write_settings(Section *section)
{
    const World *world = section->world;
    section_put_vec(section, world->gravity);
    section_put_integer(section, world->sleepless);
    section_put_integer(section, world->events.steps);
    section_put_integer(section, world->events.neglected);
    section_put_integer(section, (lua_Integer)world->events.next_trim);
    section_put_integer(section, world->events.unread_sweeps);
}

static void read_settings(Section *section)
{
    World *world = section->world;
    if (!section_has_more(section))
        return;
    world->gravity = section_get_vec(section, SHAPE_LIMIT);
    world->sleepless = section_get_integer(section, 0, 1);
    world->events.steps = (uint32_t)section_get_integer(section, 0, INT32_MAX);
    world->events.neglected = section_get_integer(section, 0, 1);
    world->events.next_trim = (size_t)section_get_integer(section, 0, INT32_MAX);
    if (section_has_more(section))
        world->events.unread_sweeps = (uint32_t)section_get_integer(section, 0, INT32_MAX);
}

static void write_pairs(Section *section)
{
    const PairList *known = &section->world->events.known;
    for (size_t i = 0; i < known->count; i++) {
        section_put_slot(section, pair_first(known->items[i]));
        section_put_slot(section, pair_second(known->items[i]));
    }
}

static void read_pairs(Section *section)
{
    World *world = section->world;
    PairList *known = &world->events.known;
    while (section_has_more(section)) {
        uint32_t a = section_get_slot(section), b = section_get_slot(section);
        section_expect(section, a < b && (known->count == 0 ||
                                          known->items[known->count - 1] < pair_of(a, b)));
        world->states.items[a] |= SLOT_NOTED;
        world->states.items[b] |= SLOT_NOTED;
        if (!ARRAY_PUSH(&world->memory, known, pair_of(a, b)))
            raise_no_memory(section->L);
    }
}

static void write_notes(Section *section)
{
    const EventLog *log = &section->world->events;
    for (size_t i = 0; i < log->notes.count; i++) {
        const Event *note = &log->notes.items[i];
        section_put_integer(section, note->kind);
        section_put_slot(section, note->a);
        section_put_slot(section, note->b);
        if (note->kind != EVENT_HIT)
            continue;
        section_put_vec(section, log->blows.items[note->blow].normal);
        section_put_vec(section, log->blows.items[note->blow].point);
        section_put_number(section, log->blows.items[note->blow].speed);
    }
}

static void read_notes(Section *section)
{
    while (section_has_more(section)) {
        Event note = {.kind = (EventKind)section_get_integer(section, EVENT_ENTER, EVENT_HIT)};
        note.a = section_get_slot(section);
        note.b = section_get_slot(section);
        section_expect(section, note.a != note.b);
        Blow blow = {.speed = 0};
        if (note.kind == EVENT_HIT) {
            blow.normal = section_get_vec(section, 2);
            blow.point = section_get_vec(section, DBL_MAX);
            blow.speed = section_get_number(section, DBL_MAX);
        }
        if (!world_restore_note(section->world, note, &blow))
            raise_no_memory(section->L);
    }
}

static void put_layer(Section *section, uint32_t layer)
{
    if (layer == ANY_LAYER)
        lua_pushboolean(section->L, false);
    else
        push_layer_name(section->L, layer);
    section_put(section);
}

static uint32_t get_layer(Section *section)
{
    bool named = section_get(section) == LUA_TSTRING;
    section_expect(section, named || lua_isboolean(section->L, -1));
    uint32_t layer = named ? check_layer_field(section->L, -1) : ANY_LAYER;
    lua_pop(section->L, 1);
    return layer;
}

static void write_ghost_layers(Section *section)
{
    const World *world = section->world;
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        if ((world->states.items[slot] & (SLOT_LIVE | SLOT_NOTED)) == SLOT_NOTED)
            put_layer(section, world->layers[slot]);
    }
}

static void read_ghost_layers(Section *section)
{
    World *world = section->world;
    for (uint32_t slot = 0; slot < world->bodies.count && section_has_more(section); slot++) {
        if (world->bodies.items[slot])
            continue;
        uint32_t layer = get_layer(section);
        section_expect(section, layer != ANY_LAYER);
        world->layers[slot] = layer;
    }
}

static void write_subscriptions(Section *section)
{
    const EventLog *log = &section->world->events;
    for (size_t i = 0; i < log->subscriptions.count; i++) {
        put_layer(section, log->subscriptions.items[i].a);
        put_layer(section, log->subscriptions.items[i].b);
    }
}

static void read_subscriptions(Section *section)
{
    while (section_has_more(section)) {
        LayerPair layers = {.a = get_layer(section)};
        layers.b = get_layer(section);
        if (!ARRAY_PUSH(&section->world->memory, &section->world->events.subscriptions, layers))
            raise_no_memory(section->L);
    }
}

static void write_attachments(Section *section)
{
    SlotScan scan;
    for (slot_scan_begin(&scan, &section->world->traits, TRAIT_ATTACHED); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) {
            const Body *shape = section->world->bodies.items[scan.slots[i]];
            section_put_slot(section, shape->slot);
            section_put_slot(section, shape->owner->slot);
            section_put_vec(section, shape->attachment->offset);
            section_put_number(section, shape->attachment->angle);
            section_put_number(section, shape->attachment->body_angle);
        }
    }
}

static void read_attachments(Section *section)
{
    while (section_has_more(section)) {
        Body *shape = section_get_body(section), *body = section_get_body(section);
        section_expect(section,
                       shape != body && !shape->attached && !shape->compound && !body->attached);
        push_body(section->L, section->world_index, body);
        remember_owner(section->L, -1);
        lua_pop(section->L, 1);
        if (!world_attach(shape, body))
            raise_no_memory(section->L);
        shape->attachment->offset = section_get_vec(section, 2 * SHAPE_LIMIT);
        shape->attachment->angle = section_get_number(section, SHAPE_LIMIT);
        shape->attachment->body_angle = section_get_number(section, SHAPE_LIMIT);
    }
}

/* The lists of the world's own have no name, and lie at their entries. */
static const struct {
    int entry;
    const SectionType *type;
} sections[] = {
    {STATE_SETTINGS, &(const SectionType){NULL, write_settings, read_settings}},
    {STATE_PAIRS, &(const SectionType){NULL, write_pairs, read_pairs}},
    {STATE_NOTES, &(const SectionType){NULL, write_notes, read_notes}},
    {STATE_GHOST_LAYERS, &(const SectionType){NULL, write_ghost_layers, read_ghost_layers}},
    {STATE_SUBSCRIPTIONS, &(const SectionType){NULL, write_subscriptions, read_subscriptions}},
    {STATE_ATTACHMENTS, &(const SectionType){NULL, write_attachments, read_attachments}},
    {0, &joints_section},
    {0, &rigids_section},
    {0, &contacts_section},
    {0, &drifts_section},
};

enum { SECTION_COUNT = sizeof sections / sizeof sections[0] };

static const uint64_t *write_shapes(Section *shapes, Section *ids)
{
    lua_State *L = shapes->L;
    World *world = shapes->world;
    QueryScratch *scratch = &object_of_world(world)->scratch;
    if (!ARRAY_RESERVE(&world->memory, &scratch->keys, world->bodies.count))
        raise_no_memory(L);
    event_log_flag_slots(&world->events, &world->states);
    push_shape_table(L, shapes->world_index);
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        if (!(world->states.items[slot] & (SLOT_LIVE | SLOT_NOTED)))
            continue;
        scratch->keys.items[slot] = (uint64_t)shapes->done;
        push_slot(L, -1, slot);
        lua_Integer id = (lua_Integer)check_body(L, -1)->id;
        section_put(shapes);
        section_put_integer(ids, world->bodies.items[slot] ? id : -id);
    }
    lua_pop(L, 1);
    return scratch->keys.items;
}

void world_export(lua_State *L, int world_index)
{
    world_index = lua_absindex(L, world_index);
    luaL_checkstack(L, SECTION_COUNT + LUA_MINSTACK, NULL);
    int state = lua_gettop(L) + 1, first = state + 3;
    for (int index = state; index < first + SECTION_COUNT; index++)
        lua_newtable(L);
    World *world = check_world(L, world_index);
    Section shapes = {L, world, world_index, state + 1, 0, 0, NULL}, ids = shapes;
    ids.index++;
    const uint64_t *places = write_shapes(&shapes, &ids);
    for (int i = 0; i < SECTION_COUNT; i++)
        sections[i].type->write(&(Section){L, world, world_index, first + i, 0, 0, places});
    lua_pushinteger(L, (lua_Integer)world->last_id);
    lua_rawseti(L, state, STATE_LAST_ID);
    for (int i = SECTION_COUNT; i-- > 0;) {
        if (!sections[i].type->name)
            lua_rawseti(L, state, sections[i].entry);
        else if (lua_rawlen(L, -1) > 0)
            lua_setfield(L, state, sections[i].type->name);
        else
            lua_pop(L, 1);
    }
    lua_rawseti(L, state, STATE_IDS);
    lua_rawseti(L, state, STATE_SHAPES);
}

/* For the list on top of the stack. */
static Section open_section(const Section *state)
{
    section_expect(state, lua_istable(state->L, -1));
    Section section = *state;
    section.index = lua_gettop(state->L);
    section.done = 0;
    section.count = (lua_Integer)lua_rawlen(state->L, -1);
    return section;
}

static void read_shape(Section *shapes, Section *ids)
{
    lua_State *L = shapes->L;
    World *world = shapes->world;
    lua_Integer id = section_get_integer(ids, -ID_LIMIT, ID_LIMIT);
    section_get(shapes);
    section_expect(shapes, test_body(L, -1) != NULL);
    Body *body = check_body(L, -1);
    hold_next_shape(L, shapes->world_index, world, lua_gettop(L));
    if (id > 0) {
        section_expect(shapes, !body->world && (uint64_t)id > world->last_id);
        world->last_id = (uint64_t)id - 1;
    } else if (!body->world) {
        body->id = (uint64_t)-id;
    }
    if (!(id > 0 ? world_add(world, body) : world_add_ghost(world, body->layer)))
        raise_no_memory(L);
    lua_pop(L, 1);
}

void world_import(lua_State *L, int world_index, int table_index)
{
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    int top = lua_gettop(L);
    World *world = check_world(L, world_index);
    Section state = {L, world, lua_absindex(L, world_index), lua_absindex(L, table_index), 0,
                     0, NULL};
    section_expect(&state, lua_istable(L, state.index) && world->bodies.count == 0);
    lua_rawgeti(L, state.index, STATE_SHAPES);
    Section shapes = open_section(&state);
    lua_rawgeti(L, state.index, STATE_IDS);
    Section ids = open_section(&state);
    while (section_has_more(&shapes))
        read_shape(&shapes, &ids);
    world->last_id = (uint64_t)section_get_integer(&state, (lua_Integer)world->last_id, ID_LIMIT);
    for (int i = 0; i < SECTION_COUNT; i++) {
        lua_settop(L, top);
        if (!sections[i].type->name)
            lua_rawgeti(L, state.index, sections[i].entry);
        else if (lua_pushstring(L, sections[i].type->name), lua_rawget(L, state.index) == LUA_TNIL)
            continue;
        Section section = open_section(&state);
        sections[i].type->read(&section);
    }
    lua_settop(L, top);
    if (!vec_is_zero(world->gravity) || world->sleepless)
        publish_world_fields(L, state.world_index);
    charge_collector(L, world);
}
