/* Makes each allocation of a script fail in turn. */
#include "bind/module.h"

#include <lauxlib.h>
#include <lualib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct {
    long allowed; /* allocations until all fail, or -1. Lua collects and retries after just one. */
    size_t in_use;
} Budget;

static void *allocate(void *context, void *block, size_t old_size, size_t size)
{
    Budget *budget = context;
    old_size = block ? old_size : 0;
    if (size > old_size && budget->allowed == 0)
        return NULL;
    if (size > old_size && budget->allowed > 0)
        budget->allowed--;
    budget->in_use += size - old_size;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static int run(lua_State *L, Budget *budget, long allowed)
{
    lua_pushvalue(L, 1);
    lua_pushcfunction(L, luaopen_graze);
    budget->allowed = allowed;
    int status = lua_pcall(L, 1, 0, 0);
    budget->allowed = -1;
    if (status != LUA_OK && status != LUA_ERRMEM)
        fail_msg("%s", lua_tostring(L, -1));
    lua_settop(L, 1);
    return status;
}

/* The script gets luaopen_graze as its argument. */
static void fail_each_allocation(const char *script, long at_least)
{
    long allowed = 0;
    for (int status = LUA_ERRMEM; status != LUA_OK; allowed++) {
        Budget budget = {.allowed = -1};
        lua_State *L = lua_newstate(allocate, &budget);
        luaL_requiref(L, LUA_GNAME, luaopen_base, 1);
        lua_pop(L, 1);
        assert_int_equal(luaL_loadstring(L, script), LUA_OK);
        status = run(L, &budget, allowed);
        assert_int_equal(run(L, &budget, -1), LUA_OK);
        lua_close(L);
        assert_int_equal(budget.in_use, 0);
    }
    assert_true(allowed > at_least);
}

static void shapes_raise_a_memory_error_and_leak_nothing(void **state)
{
    (void)state;
    fail_each_allocation(
        "local graze = (...)()\n"
        "local rect = graze.Rect(0, 0, 4, 4)\n"
        "local all = {graze.Circle(1, 1, 2), rect:intersection(rect), rect:to_polygon(1),\n"
        "  graze.Segment(0, 0, 3, 3), graze.Capsule(0, 0, 3, 3, 1),\n"
        "  graze.Polygon{0, 0, 9, 0, 9, 9, 5, 3, 0, 9}}\n"
        "for _, shape in ipairs(all) do\n"
        "  assert(tostring(shape:copy()) == tostring(shape) and #shape:points() > 0)\n"
        "  assert(shape:contact(rect) > 0)\n"
        "end",
        100);
}

static void snapshots_raise_a_memory_error_and_leak_nothing(void **state)
{
    (void)state;
    fail_each_allocation(
        "local graze = (...)()\n"
        "local world, names = graze.World(), {Class = {}}\n"
        "local ball = world:add(graze.Circle(1, 1, 2), {layer = 'ball', mask = {'default'}})\n"
        "world:add(graze.Polygon{0, 0, 9, 0, 9, 9, 5, 3, 0, 9}, {data = {'wall'}})\n"
        "for _ in world:events() do end\n"
        "local value = {world, [ball] = 1, [{}] = setmetatable({a = 1, b = 2}, names.Class)}\n"
        "local copy = graze.restore(graze.snapshot(value, names), names)\n"
        "assert(copy[1]:count_pairs() == 1 and copy[copy[1]:shapes()[1]] == 1)",
        200);
}

/* Whatever fails, the world must go on to give the right answers. */
static void worlds_raise_a_memory_error_and_stay_sound(void **state)
{
    (void)state;
    fail_each_allocation(
        "local graze = (...)()\n"
        "if world then\n"
        "  local shapes, pairs = world:shapes(), 0\n"
        "  for i, a in ipairs(shapes) do\n"
        "    assert(#world:query(a) == #shapes - 1 and #shapes == #world)\n"
        "    pairs = pairs + i - 1\n"
        "  end\n"
        "  for kind in world:events() do depth = depth + (kind == 'enter' and 1 or -1) end\n"
        "  assert(world:count_pairs() == pairs and depth == pairs)\n"
        "end\n"
        "depth, world = 0, graze.World()\n"
        "for i = 1, 90 do\n"
        "  local shape = world:add(graze.Circle(0, 0, 5 + i), {layer = i % 2 == 0 and 'a' or 'b',\n"
        "    mask = {'a', 'b'}, vx = i / 100, response = 'cross', sensor = i == 3})\n"
        "  if i > 8 then world:remove(shape) end\n"
        "  if i % 8 == 0 then\n"
        "    world:step(0.1)\n"
        "    for kind in world:events() do depth = depth + (kind == 'enter' and 1 or -1) end\n"
        "    assert(world:pairs()() and #world:at(0, 0) == 8 and world:nearest(0, 0))\n"
        "    assert(i > 8 or world:raycast(-99, 0, 0, 0) == world:raycast_all(-99, 0, 0, "
        "0)[1].shape)\n"
        "  end\n"
        "end",
        400);
}

static void paths_raise_a_memory_error_and_stay_sound(void **state)
{
    (void)state;
    fail_each_allocation(
        "local graze = (...)()\n"
        "local function check()\n"
        "  local path = world:path(0, 0, 40, 0, {radius = 1, ignore = post})\n"
        "  assert(#world:path(0, 0, 40, 0, {filter = function() end}) == 4)\n"
        "  assert(world:visible(0, 0, 50, {filter = function() end}):contains(40, 0))\n"
        "  local distance = field:distance(0, 0)\n"
        "  assert(door.sensor and #path == 4 and distance == 40 or #path > 4 and distance > 55)\n"
        "  assert(world:visible(0, 0, 50, {solid = true}):contains(40, 0) == door.sensor)\n"
        "  field:steer('crowd', 1)\n"
        "end\n"
        "if field then check() end\n"
        "field, world = nil, graze.World()\n"
        "door, post = world:add(graze.Rect(15, -20, 10, 40)), world:add(graze.Circle(0, 30, 4))\n"
        "world:add(graze.Circle(14.5, 5, 0.1), {layer = 'crowd', type = 'crowd'})\n"
        "field = world:flow(40, 0, {radius = 1})\n"
        "check()\n"
        "door.sensor = true\n"
        "check()\n"
        "assert(graze.restore(graze.snapshot(field)):distance(0, 0) == 40)",
        200);
}

/* Whatever fails, the next step must be sound, and the room must still hold every body. */
static void solid_bodies_raise_a_memory_error_and_stay_sound(void **state)
{
    (void)state;
    fail_each_allocation(
        "local graze = (...)()\n"
        "if world then\n"
        "  for _ = 1, 3 do world:step(0.1) end\n"
        "  for _, shape in ipairs(world:shapes()) do assert(shape.y <= 0) end\n"
        "end\n"
        "world = graze.World()\n"
        "world.gravity_y = 100\n"
        "world:add(graze.Segment(-999, 0, 999, 0))\n"
        "local last\n"
        "for i = 1, 4 do\n"
        "  local box = world:add(graze.Box(0, 5 - 10 * i, 10, 10), {type = 'dynamic'})\n"
        "  last = i > 2 and world:join('hinge', box, last).a or box\n"
        "  world:add(graze.Circle(50, -20, i * i), {type = 'crowd'}):impulse(9, 0)\n"
        "end\n"
        "for _ = 1, 8 do world:step(0.1) end\n"
        "assert(last.asleep)\n"
        "world:add(graze.Circle(-30, -9, 2), {type = 'dynamic', vx = 900}):force(1, 0)\n"
        "world:add(graze.Box(20, -25, 30, 2), {type = 'kinematic', spin = 3})\n"
        "world:step(0.1)\n"
        "graze.restore(graze.snapshot(world))",
        300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_raise_a_memory_error_and_leak_nothing),
        cmocka_unit_test(snapshots_raise_a_memory_error_and_leak_nothing),
        cmocka_unit_test(paths_raise_a_memory_error_and_stay_sound),
        cmocka_unit_test(worlds_raise_a_memory_error_and_stay_sound),
        cmocka_unit_test(solid_bodies_raise_a_memory_error_and_stay_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
