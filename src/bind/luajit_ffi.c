#include "bind/luajit_ffi.h"

#include "bind/world/pairs_and_events.h"
#include "bind/world/world.h"

#ifdef LUAJIT_VERSION
/* The build makes this from the script. */
extern const char ffi_script[];

/* As the script numbers them. */
enum { X, Y, VX, VY, RECT_W, RECT_H, RADIUS };

/* NaN if the shape has no such field. */
static double read_field(const ShapeObject *object, int field)
{
    const Body *body = &object->body;
    if (field <= Y)
        return field == X ? body_position(body).x : body_position(body).y;
    if (field <= VY)
        return field == VX ? body_velocity(body).x : body_velocity(body).y;
    if (field == RADIUS)
        return body->kind == SHAPE_CIRCLE ? body->radius : NAN;
    return body->kind != SHAPE_RECT ? NAN : field == RECT_W ? body->w : body->h;
}

static bool resize_rect(Body *body, int field, double size)
{
    if (size < 0)
        return false;
    Shape shape = body_shape(body);
    *(field == RECT_W ? &shape.w : &shape.h) = size;
    body_set_shape(body, &shape);
    return true;
}

/* False leaves the write, and its error, to the C API. */
static bool write_field(ShapeObject *object, int field, double value)
{
    Body *body = &object->body;
    if (!within_limit(value))
        return false;
    if (field > VY)
        return field != RADIUS && body->kind == SHAPE_RECT && resize_rect(body, field, value);
    Vec vector = field <= Y ? body_position(body) : body_velocity(body);
    vector = field == X || field == VX ? (Vec){value, vector.y} : (Vec){vector.x, value};
    (field <= Y ? body_set_position : body_set_velocity)(body, vector);
    return true;
}

static void push_address(lua_State *L, void (*function)(void))
{
    *(void (**)(void))lua_newuserdatauv(L, sizeof function, 0) = function;
}

void install_ffi(lua_State *L)
{
    if (luaL_loadbuffer(L, ffi_script, strlen(ffi_script), "=[graze] ffi"))
        lua_error(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &shape_tag);
    lua_getfield(L, LUA_REGISTRYINDEX, "graze.World");
    push_address(L, (void (*)(void))read_field);
    push_address(L, (void (*)(void))write_field);
    push_address(L, (void (*)(void))take_pair);
    lua_call(L, 5, 0);
}
#else
void install_ffi(lua_State *L)
{
    (void)L;
}
#endif
