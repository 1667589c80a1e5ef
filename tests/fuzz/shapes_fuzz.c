/* Makes and changes two shapes through the bindings, from arbitrary bytes. Then every function must
 * agree with the others, and with the oracle. */
#include "bind/module.h"
#include "bind/shape/shape.h"
#include "geom/collide.h"
#include "geom/polygon.h"
#include "support/shape_maker.h"
#include "support/shape_oracle.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MODULE = 1, FIRST_SHAPE, SECOND_SHAPE, ORACLE_POINTS = 8 };

typedef struct {
    const uint8_t *at, *end;
    double last;
} Input;

static unsigned next_byte(Input *input)
{
    return input->at < input->end ? *input->at++ : 0;
}

/* Mostly small whole numbers, which coincide; also decimals, near misses, extremes and any bits. */
static double decode_number(Input *input)
{
    unsigned code = next_byte(input);
    if (code < 192)
        return (double)(code % 24) - 8;
    double small = (double)next_byte(input) - 100;
    if (code < 216)
        return small / 10;
    if (code < 228)
        return nextafter(input->last, small < 0 ? -INFINITY : INFINITY);
    if (code < 240)
        return input->last + small;
    if (code < 252)
        return ldexp(small, 45 - (int)next_byte(input) * (code % 2 ? 1 : 5));
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits = bits << 8 | next_byte(input);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void push_numbers(lua_State *L, Input *input, int count)
{
    for (int i = 0; i < count; i++) {
        input->last = decode_number(input);
        lua_pushnumber(L, input->last);
    }
}

static bool push_made_shape(lua_State *L, Input *input)
{
    static const int argument_counts[SHAPE_KIND_COUNT] = {3, 4, 4, 5, 1};
    ShapeKind kind = (ShapeKind)(next_byte(input) % SHAPE_KIND_COUNT);
    lua_getfield(L, MODULE, shape_type_name(kind));
    if (kind == SHAPE_POLYGON) {
        lua_newtable(L);
        for (int i = 1, count = (int)next_byte(input) % 96; i <= count; i++) {
            push_numbers(L, input, 1);
            lua_rawseti(L, -2, i);
        }
    } else {
        push_numbers(L, input, argument_counts[kind]);
    }
    return lua_pcall(L, argument_counts[kind], 1, 0) == LUA_OK;
}

static int l_write_field(lua_State *L)
{
    lua_settable(L, 1);
    return 0;
}

static void write_fields(lua_State *L, Input *input, int shape)
{
    static const char *const fields[] = {"x", "y",  "angle", "radius", "w",
                                         "h", "x1", "y2",    "kind",   "rigth"};
    for (unsigned count = next_byte(input) % 4; count > 0; count--) {
        lua_pushcfunction(L, l_write_field);
        lua_pushvalue(L, shape);
        lua_pushstring(L, fields[next_byte(input) % 10]);
        push_numbers(L, input, 1);
        (void)lua_pcall(L, 3, 0, 0);
        lua_settop(L, SECOND_SHAPE);
    }
}

#define CHECK(condition) check(L, condition, #condition)

static void check(lua_State *L, bool holds, const char *condition)
{
    if (holds)
        return;
    show_shape(SHAPE_OF(check_body(L, FIRST_SHAPE)));
    show_shape(SHAPE_OF(check_body(L, SECOND_SHAPE)));
    (void)fprintf(stderr, "broken: %s\n", condition);
    abort();
}

/* The letters of `arguments` stand for the shapes a and b, and for a number n. */
static void call_method(lua_State *L, Input *input, const char *name, const char *arguments)
{
    lua_getfield(L, FIRST_SHAPE, name);
    int top = lua_gettop(L);
    for (const char *letter = arguments; *letter; letter++) {
        if (*letter == 'n')
            push_numbers(L, input, 1);
        else
            lua_pushvalue(L, *letter == 'a' ? FIRST_SHAPE : SECOND_SHAPE);
    }
    if (lua_pcall(L, lua_gettop(L) - top, LUA_MULTRET, 0) == LUA_OK)
        for (int i = top; i <= lua_gettop(L); i++)
            CHECK(isfinite(lua_tonumber(L, i)));
    lua_settop(L, SECOND_SHAPE);
}

static bool is_unit(Vec v)
{
    return fabs(vec_dot(v, v) - 1) < 1e-14;
}

/* A move or turn may round a polygon until it is none, and the oracle knows only true ones. */
static bool suits_oracle(const Shape *shape)
{
    int count = shape_point_count(shape);
    if (shape->kind != SHAPE_POLYGON || count > ORACLE_POINTS)
        return count <= ORACLE_POINTS;
    Vec points[ORACLE_POINTS];
    for (int i = 0; i < count; i++)
        points[i] = vec_add(shape->outline->points[i], shape_outline_shift(shape));
    MadeShape again;
    return make_polygon_of(points, count, &again) && !again.shape.outline->reversed &&
           again.shape.outline->far_end == shape->outline->far_end;
}

static void check_agreement(lua_State *L, const Shape *a, const Shape *b, Vec move)
{
    bool overlaps = shape_overlaps(a, b), touches = shape_touches(a, b);
    Contact contact = {.normal = {1, 0}};
    CHECK(shape_contact(a, b, &contact) == touches && (contact.depth > 0) == overlaps);
    CHECK(is_unit(contact.normal) && (shape_distance(a, b).distance == 0) == touches);
    Shape freed = shape_moved(a, vec_scale(contact.normal, contact.depth));
    CHECK(!shape_overlaps(&freed, b));

    Impact impact = {.normal = {1, 0}};
    bool hits = shape_sweep(a, move, b, &impact);
    Shape end = shape_moved(a, move);
    CHECK(is_unit(impact.normal) && impact.t >= 0 && impact.t <= 1);
    CHECK(hits || !(overlaps || shape_overlaps(&end, b)));
    if (!suits_oracle(a) || !suits_oracle(b))
        return;
    OracleVerdict truth = oracle_compare(a, b);
    CHECK(overlaps == truth.overlaps && touches == truth.touches);
    CHECK(overlaps == shape_overlaps(b, a) && touches == shape_touches(b, a));
    double rounding = (box_magnitude(shape_bounds(&end)) + vec_length(move)) * 1e-15 + 1e-320;
    if (!shape_overlaps(&end, b) && shape_distance(&end, b).distance > rounding)
        check(L, hits == oracle_sweep_hits(a, move, b),
              lua_pushfstring(L, "the sweep by %s, %s", push_number_text(L, move.x),
                              push_number_text(L, move.y)));
    lua_settop(L, SECOND_SHAPE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static lua_State *L;
    if (!L) {
        L = luaL_newstate();
        luaL_requiref(L, "graze", luaopen_graze, 0);
    }
    lua_settop(L, MODULE);
    Input input = {data, data + size, 0};
    for (int shape = FIRST_SHAPE; shape <= SECOND_SHAPE; shape++)
        if (!push_made_shape(L, &input))
            return 0;
    write_fields(L, &input, FIRST_SHAPE);
    write_fields(L, &input, SECOND_SHAPE);
    Vec move = {clamp(decode_number(&input), -SHAPE_LIMIT, SHAPE_LIMIT), 0};
    move.y = clamp(decode_number(&input), -SHAPE_LIMIT, SHAPE_LIMIT);
    check_agreement(L, SHAPE_OF(check_body(L, FIRST_SHAPE)), SHAPE_OF(check_body(L, SECOND_SHAPE)),
                    move);

    static const char *const calls[][2] = {
        {"contains", "ann"},       {"raycast", "annnn"}, {"sweep", "bnna"},
        {"distance", "ba"},        {"contact", "ba"},    {"intersection", "ab"},
        {"center_distance", "ab"}, {"to_polygon", "an"}, {"copy", "a"},
        {"bounds", "a"},           {"area", "a"},        {"points", "a"},
        {"translate", "ann"}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        call_method(L, &input, calls[i][0], calls[i][1]);
    luaL_tolstring(L, FIRST_SHAPE, NULL);
    return 0;
}
