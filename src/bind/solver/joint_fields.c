#include "bind/solver/joint_fields.h"

#include "bind/spelling.h"

#include <string.h>

const char *const joint_kind_names[] = {"hinge",  "slider", "rod",  "rope",
                                        "spring", "weld",   "drag", NULL};

enum {
    HINGE = 1 << JOINT_HINGE,
    SLIDER = 1 << JOINT_SLIDER,
    DRAG = 1 << JOINT_DRAG,
    SPRING = 1 << JOINT_SPRING,
    SPANS = 1 << JOINT_ROD | 1 << JOINT_ROPE | SPRING,
    ALL_KINDS = (1 << JOINT_KIND_COUNT) - 1,
};

/* Options are taken in this order, so the points come before what depends on them. */
typedef enum {
    X,
    Y,
    X1,
    Y1,
    X2,
    Y2,
    AXIS_X,
    AXIS_Y,
    LENGTH,
    LOWER,
    UPPER,
    MOTOR_SPEED,
    MAX_FORCE,
    FREQUENCY,
    DAMPING,
    COLLIDE,
    FIRST_READ_ONLY,
    KIND = FIRST_READ_ONLY,
    ANGLE,
    DISTANCE,
    FORCE,
    FIELD_COUNT
} Field;

static const struct {
    const char *name;
    unsigned kinds;
} fields[FIELD_COUNT] = {
    [X] = {"x", ALL_KINDS & ~SPANS},
    [Y] = {"y", ALL_KINDS & ~SPANS},
    [X1] = {"x1", ALL_KINDS},
    [Y1] = {"y1", ALL_KINDS},
    [X2] = {"x2", ALL_KINDS},
    [Y2] = {"y2", ALL_KINDS},
    [AXIS_X] = {"axis_x", SLIDER},
    [AXIS_Y] = {"axis_y", SLIDER},
    [LENGTH] = {"length", SPANS},
    [LOWER] = {"lower", HINGE | SLIDER},
    [UPPER] = {"upper", HINGE | SLIDER},
    [MOTOR_SPEED] = {"motor_speed", HINGE | SLIDER},
    [MAX_FORCE] = {"max_force", HINGE | SLIDER | DRAG},
    [FREQUENCY] = {"frequency", SPRING | DRAG},
    [DAMPING] = {"damping", SPRING | DRAG},
    [COLLIDE] = {"collide", ALL_KINDS},
    [KIND] = {"kind", ALL_KINDS},
    [ANGLE] = {"angle", ALL_KINDS},
    [DISTANCE] = {"distance", ALL_KINDS},
    [FORCE] = {"force", ALL_KINDS},
};

void push_joint_members(lua_State *L)
{
    lua_createtable(L, 0, FIELD_COUNT + 1);
    for (Field field = 0; field < FIELD_COUNT; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, -2, fields[field].name);
    }
}

static bool has_field(JointKind kind, Field field)
{
    return fields[field].kinds >> kind & 1;
}

static Field check_key(lua_State *L, int index, JointKind kind)
{
    lua_pushvalue(L, index);
    bool is_field = lua_rawget(L, JOINT_MEMBERS) == LUA_TNUMBER;
    Field found = (Field)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (is_field && has_field(kind, found))
        return found;
    const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    const char *names[FIELD_COUNT + 1];
    int count = 0;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (has_field(kind, field))
            names[count++] = fields[field].name;
    }
    names[count] = NULL;
    const char *meant = closest_name(key, names);
    bool is_point = strcmp(key, "x") == 0 || strcmp(key, "y") == 0;
    const char *hint = is_point ? " (its ends are x1, y1 and x2, y2)"
                       : meant  ? lua_pushfstring(L, " (did you mean '%s'?)", meant)
                                : "";
    luaL_error(L, "a %s has no field '%s'%s", joint_kind_names[kind],
               *key ? key : luaL_typename(L, index), hint);
    return KIND;
}

static double *component(Vec *vector, Field field)
{
    return field % 2 ? &vector->y : &vector->x;
}

static double *plain_number(Joint *joint, Field field)
{
    double *places[] = {&joint->length,    &joint->lower,     &joint->upper,  &joint->motor_speed,
                        &joint->max_force, &joint->frequency, &joint->damping};
    return places[field - LENGTH];
}

void push_joint_field(lua_State *L, const Joint *joint)
{
    Field field = check_key(L, 2, joint->kind);
    if (field <= AXIS_Y) {
        Vec vector =
            field >= AXIS_X ? joint_axis(joint) : joint_point(joint, field != X1 && field != Y1);
        lua_pushnumber(L, *component(&vector, field));
    } else if (field < COLLIDE) {
        double value = *plain_number((Joint *)joint, field);
        if (isinf(value) || (field == MOTOR_SPEED && !joint->motorised))
            lua_pushnil(L);
        else
            lua_pushnumber(L, value);
    } else if (field == COLLIDE) {
        lua_pushboolean(L, joint->collide);
    } else if (field == KIND) {
        lua_pushstring(L, joint_kind_names[joint->kind]);
    } else {
        lua_pushnumber(L, field == ANGLE      ? joint_angle(joint)
                          : field == DISTANCE ? joint_distance(joint)
                                              : joint_force(joint));
    }
}

static double check_number(lua_State *L, int index, Field field)
{
    bool is_size = field == LENGTH || field >= MAX_FORCE;
    double value;
    if (!read_number(L, index, is_size ? 0 : -SHAPE_LIMIT, &value))
        raise_bad_field(L, index, fields[field].name);
    return value;
}

static void write_setting(lua_State *L, int index, Joint *joint, Field field)
{
    if (field >= FIRST_READ_ONLY)
        luaL_error(L, "field '%s' of a joint is read-only", fields[field].name);
    if (field == COLLIDE) {
        if (!lua_isboolean(L, index))
            luaL_error(L, "collide must be true or false, got %s", luaL_typename(L, index));
        joint->collide = lua_toboolean(L, index);
        return;
    }
    double none = field == LOWER ? -INFINITY : field == MOTOR_SPEED ? 0 : INFINITY;
    bool optional = field >= LOWER && field <= MAX_FORCE;
    bool unset =
        optional && (lua_isnil(L, index) || (isinf(none) && lua_tonumber(L, index) == none));
    double value = unset ? none : check_number(L, index, field);
    if ((field == LOWER && value > joint->upper) || (field == UPPER && value < joint->lower))
        luaL_error(L, "lower must not be above upper, got %f and %f",
                   field == LOWER ? value : joint->lower, field == UPPER ? value : joint->upper);
    *plain_number(joint, field) = value;
    if (field == MOTOR_SPEED)
        joint->motorised = !unset;
}

static void set_axis(lua_State *L, Joint *joint, Vec axis)
{
    if (vec_is_zero(axis))
        luaL_error(L, "axis_x and axis_y must not both be 0");
    joint_set_axis(joint, axis);
}

void write_joint_field(lua_State *L, Joint *joint)
{
    Field field = check_key(L, 2, joint->kind);
    if (field > AXIS_Y) {
        write_setting(L, 3, joint, field);
        return;
    }
    int end = field != X1 && field != Y1;
    Vec vector = field >= AXIS_X ? joint_axis(joint) : joint_point(joint, end);
    *component(&vector, field) = check_number(L, 3, field);
    if (field >= AXIS_X)
        set_axis(L, joint, vector);
    else
        joint_set_point(joint, end, vector);
}

/* The options lie on the stack from `first`, by field. */
static Vec point_option(lua_State *L, int first, Field x, Vec otherwise)
{
    int index = first + (int)x;
    if (lua_isnil(L, index) && lua_isnil(L, index + 1))
        return otherwise;
    double value = check_number(L, index, x);
    return (Vec){value, check_number(L, index + 1, x + 1)};
}

void read_joint_options(lua_State *L, int index, JointKind kind, Body *a, Body *b, Joint *out)
{
    luaL_checkstack(L, FIELD_COUNT + LUA_MINSTACK, NULL);
    int first = lua_gettop(L) + 1;
    lua_settop(L, first + FIELD_COUNT);
    while (lua_istable(L, index) && lua_next(L, index))
        lua_replace(L, first + (int)check_key(L, lua_gettop(L) - 1, kind));
    bool spans = has_field(kind, LENGTH);
    if (spans && !b && lua_isnil(L, first + X2))
        luaL_error(L, "a %s to the world needs x2 and y2, the point that it hangs from",
                   joint_kind_names[kind]);
    if (kind == JOINT_SLIDER && lua_isnil(L, first + AXIS_X) && lua_isnil(L, first + AXIS_Y))
        luaL_error(L, "a slider needs axis_x and axis_y, the direction in which it slides");
    Vec shared = point_option(L, first, X, shape_center(SHAPE_OF(a)));
    Vec on_a = point_option(L, first, X1, shared);
    Vec on_b = point_option(L, first, X2, spans && b ? shape_center(SHAPE_OF(b)) : shared);
    joint_init(out, kind, a, on_a, b, on_b);
    if (kind == JOINT_SLIDER)
        set_axis(L, out, point_option(L, first, AXIS_X, (Vec){0, 0}));
    for (Field field = LENGTH; field < FIELD_COUNT; field++) {
        if (!lua_isnil(L, first + (int)field))
            write_setting(L, first + (int)field, out, field);
    }
    lua_settop(L, first - 1);
}
