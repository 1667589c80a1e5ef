/* graze.draw: blend modes, and the radial gradient. */
#include "bind/args.h"
#include "host/draw/color.h"
#include "host/draw/draw_list.h"
#include "host/draw/functions.h"

/* blend([mode]) */
static int l_blend(lua_State *L)
{
    static const char *const names[] = {"alpha", "add", "multiply", NULL};
    const char *name = luaL_optstring(L, 1, names[BLEND_ALPHA]);
    int blend = 0;
    while (names[blend] && strcmp(names[blend], name) != 0)
        blend++;
    if (!names[blend])
        luaL_argerror(L, 1, lua_pushfstring(L, "expected alpha, add or multiply, got '%s'", name));
    if (draw_list_wanted(L))
        draw_list_blend(L, (Blend)blend);
    return 0;
}

/* radial_gradient(x, y, radius[, inner[, outer]]) */
static int l_radial_gradient(lua_State *L)
{
    RadialCommand radial;
    radial.center = check_vec(L, 1, "x", "y");
    radial.radius = check_size(L, 3, "radius");
    radial.inner = opt_color(L, 4);
    radial.outer = lua_isnoneornil(L, 5) ? 0 : opt_color(L, 5);
    if (draw_list_wanted(L))
        draw_list_radial(L, radial);
    return 0;
}

const luaL_Reg draw_blend_functions[] = {
    {"blend", l_blend}, {"radial_gradient", l_radial_gradient}, {NULL, NULL}};
