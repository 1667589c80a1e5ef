#include "bind/nav/field.h"

#include "bind/nav/refusals.h"
#include "bind/nav/traveller.h"
#include "nav/steer.h"

#include <limits.h>
#include <stdlib.h>

#define FIELD_METATABLE "graze.Field"

enum { FIELD_WORLD_SLOT = 1, FIELD_OPTIONS_SLOT, FIELD_REFUSALS_SLOT };

typedef struct {
    const void *tag;
    WorldObject *owner; /* kept alive by a user value; NULL before it has one and once collected */
    TravelOptions options;
    bool selects;      /* it has `ignore` or `filter` */
    const void *asked; /* the filter whose answers it has, or NULL: a reload may swap that */
    uint64_t revision; /* of the world, for which they hold */
    size_t charged;    /* bytes of the flow's memory that the collector has been told of */
    Flow flow;
} FieldObject;

static const char field_tag = 'f';

bool test_field(lua_State *L, int index)
{
    const FieldObject *field = lua_touserdata(L, index);
    return field && lua_rawlen(L, index) == sizeof *field && field->tag == &field_tag;
}

static FieldObject *check_field(lua_State *L)
{
    if (!test_field(L, 1)) {
        luaL_argerror(L, 1,
                      lua_pushfstring(L, "Field expected, got %s; call its methods with a colon",
                                      luaL_typename(L, 1)));
        abort();
    }
    return lua_touserdata(L, 1);
}

static World *check_living(lua_State *L, const FieldObject *field)
{
    if (!field->owner || field->owner->collected) {
        luaL_argerror(L, 1, "the field or its world has been collected");
        abort();
    }
    return &field->owner->world;
}

/* Asking about every shape costs too much to do at each reading. */
static void apply_filter(lua_State *L, FieldObject *field, const QueryArguments *query,
                         Traveller *traveller)
{
    uint64_t revision = world_revision(check_living(L, field), field->options.mask);
    const void *filter = lua_topointer(L, query->filter_index);
    if (field->asked == filter && field->revision == revision) {
        lua_getiuservalue(L, 1, FIELD_REFUSALS_SLOT);
        take_refusals(L, &traveller->selection);
        return;
    }
    lua_getiuservalue(L, 1, FIELD_WORLD_SLOT);
    ask_about_obstacles(L, lua_gettop(L), query, traveller);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, FIELD_REFUSALS_SLOT);
    field->asked = filter;
    field->revision = revision;
}

static Traveller check_traveller(lua_State *L, FieldObject *field, QueryArguments *query)
{
    const World *world = check_living(L, field);
    if (!field->selects)
        return (Traveller){field->options.radius, {.options.mask = field->options.mask}};
    lua_getiuservalue(L, 1, FIELD_OPTIONS_SLOT);
    Traveller traveller = traveller_of(L, lua_gettop(L), world, field->options, query);
    if (query->filter_index)
        apply_filter(L, field, query, &traveller);
    check_living(L, field);
    return traveller;
}

/* As `finish` does for a world. */
static int finish_field(lua_State *L, FieldObject *field, int results)
{
    size_t bytes = field->flow.memory.bytes;
    size_t kilobytes = bytes > field->charged ? (bytes - field->charged) / 1024 : 0;
    field->charged += kilobytes * 1024;
    charge_collector(L, &field->owner->world);
    if (kilobytes > 0 && kilobytes < INT_MAX && lua_gc(L, LUA_GCISRUNNING) == 1)
        lua_gc(L, LUA_GCSTEP, (int)kilobytes);
    return results;
}

static FlowReading read_field(lua_State *L, FieldObject *field, bool measures)
{
    Vec point = check_vec(L, 2, "x", "y");
    QueryArguments query;
    Traveller traveller = check_traveller(L, field, &query);
    FlowReading reading;
    if (!flow_read(&field->flow, &field->owner->world, &traveller, point, measures, &reading))
        raise_no_memory(L);
    return reading;
}

/* field:direction(x, y) -> dx, dy */
static int l_direction(lua_State *L)
{
    FieldObject *field = check_field(L);
    return finish_field(L, field, push_vec(L, read_field(L, field, false).direction));
}

/* field:distance(x, y) -> number | nil */
static int l_distance(lua_State *L)
{
    FieldObject *field = check_field(L);
    double distance = read_field(L, field, true).distance;
    if (distance < INFINITY)
        lua_pushnumber(L, distance);
    else
        lua_pushnil(L);
    return finish_field(L, field, 1);
}

/* field:target([x, y]) -> x, y */
static int l_target(lua_State *L)
{
    FieldObject *field = check_field(L);
    if (lua_gettop(L) > 1) {
        flow_set_target(&field->flow, check_vec(L, 2, "x", "y"));
        field->asked = NULL;
    }
    return push_vec(L, field->flow.target);
}

/* field:steer(layer, speed) */
static int l_steer(lua_State *L)
{
    FieldObject *field = check_field(L);
    luaL_argexpected(L, lua_type(L, 2) == LUA_TSTRING, 2, "the name of a layer");
    double speed = check_coordinate(L, 3, "speed");
    QueryArguments query;
    Traveller traveller = check_traveller(L, field, &query);
    uint32_t layer;
    if (!find_layer(L, 2, &layer))
        return 0;
    SteerStatus status = flow_steer(&field->flow, &field->owner->world, &traveller, layer, speed);
    if (status == STEER_NO_MEMORY)
        return raise_no_memory(L);
    if (status == STEER_IN_OWN_WAY)
        return luaL_error(L,
                          "the bodies on layer '%s' are in their own way: give the field a mask "
                          "without that layer, or give them type = \"crowd\"",
                          lua_tostring(L, 2));
    return finish_field(L, field, 0);
}

static int l_gc(lua_State *L)
{
    FieldObject *field = check_field(L);
    flow_clear(&field->flow);
    field->owner = NULL;
    return 0;
}

static int l_tostring(lua_State *L)
{
    const FieldObject *field = check_field(L);
    const char *x = push_number_text(L, field->flow.target.x);
    const char *y = push_number_text(L, field->flow.target.y);
    lua_pushfstring(L, "Field(to %s, %s, radius %s)", x, y,
                    push_number_text(L, field->options.radius));
    return 1;
}

void push_new_field(lua_State *L)
{
    FieldObject *field = lua_newuserdatauv(L, sizeof *field, FIELD_REFUSALS_SLOT);
    *field = (FieldObject){.tag = &field_tag};
    void *context;
    lua_Alloc reallocate = lua_getallocf(L, &context);
    flow_init(&field->flow, reallocate, context);
    luaL_setmetatable(L, FIELD_METATABLE);
}

/* Lists the field at `index`, for the host's overlay. */
static void enrol_field(lua_State *L, int index)
{
    lua_getfield(L, LUA_REGISTRYINDEX, WORLD_INSPECTION);
    lua_getfield(L, -1, "fields_made");
    lua_Integer number = lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, number);
    lua_setfield(L, -3, "fields_made");
    lua_getfield(L, -2, "fields");
    lua_pushvalue(L, index);
    lua_pushinteger(L, number);
    lua_rawset(L, -3);
    lua_pop(L, 3);
}

/* From a world, x, y and options, which start at `first`. */
static void fill_field(lua_State *L, int index, int first)
{
    FieldObject *field = lua_touserdata(L, index);
    World *world = check_world(L, first);
    flow_set_target(&field->flow, check_vec(L, first + 1, "x", "y"));
    field->options = check_travel_options(L, first + 3, false);
    field->selects = !lua_isnil(L, first + 3);
    lua_pushvalue(L, first + 3);
    lua_setiuservalue(L, index, FIELD_OPTIONS_SLOT);
    lua_pushvalue(L, first);
    lua_setiuservalue(L, index, FIELD_WORLD_SLOT);
    field->owner = object_of_world(world);
    enrol_field(L, index);
}

int l_flow(lua_State *L)
{
    lua_settop(L, 4);
    push_new_field(L);
    fill_field(L, 5, 1);
    return 1;
}

void field_export(lua_State *L, int index)
{
    const FieldObject *field = lua_touserdata(L, index);
    index = lua_absindex(L, index);
    lua_createtable(L, 4, 0);
    lua_getiuservalue(L, index, FIELD_WORLD_SLOT);
    lua_rawseti(L, -2, 1);
    push_vec(L, field->flow.target);
    lua_rawseti(L, -3, 3);
    lua_rawseti(L, -2, 2);
    lua_newtable(L);
    lua_pushnumber(L, field->options.radius);
    lua_setfield(L, -2, "radius");
    push_mask(L, field->options.mask);
    lua_setfield(L, -2, "mask");
    if (field->selects) {
        lua_getiuservalue(L, index, FIELD_OPTIONS_SLOT);
        lua_getfield(L, -1, "ignore");
        lua_setfield(L, -3, "ignore");
        lua_getfield(L, -1, "filter");
        lua_setfield(L, -3, "filter");
        lua_pop(L, 1);
    }
    lua_rawseti(L, -2, 4);
}

void field_import(lua_State *L, int index, int table_index)
{
    int first = lua_gettop(L) + 1;
    for (int entry = 1; entry <= 4 && lua_istable(L, table_index); entry++)
        lua_rawgeti(L, table_index, entry);
    double place;
    if (lua_gettop(L) < first || !test_world(L, first) ||
        !read_number(L, first + 1, -SHAPE_LIMIT, &place) ||
        !read_number(L, first + 2, -SHAPE_LIMIT, &place) || !lua_istable(L, first + 3))
        luaL_error(L, "the snapshot is damaged: a field has no world, target or options");
    fill_field(L, index, first);
    lua_settop(L, first - 1);
}

static int l_export(lua_State *L)
{
    check_field(L);
    field_export(L, 1);
    return 1;
}

void register_field_type(lua_State *L)
{
    static const luaL_Reg methods[] = {{"direction", l_direction},
                                       {"distance", l_distance},
                                       {"target", l_target},
                                       {"steer", l_steer},
                                       {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__gc", l_gc}, {"__tostring", l_tostring}, {NULL, NULL}};
    luaL_newmetatable(L, FIELD_METATABLE);
    luaL_setfuncs(L, metamethods, 0);
    lua_pushliteral(L, FIELD_METATABLE);
    lua_setfield(L, -2, "__metatable");
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    lua_setfield(L, -2, "__index");

    lua_getfield(L, LUA_REGISTRYINDEX, WORLD_INSPECTION);
    lua_pushcfunction(L, l_export);
    lua_setfield(L, -2, "export_field");
    lua_pop(L, 2);
}
