#include "host/draw/functions.h"

#include "host/draw/color.h"
#include "host/draw/options.h"

int luaopen_host_draw(lua_State *L)
{
    const luaL_Reg *const files[] = {draw_shape_functions, draw_image_functions,
                                     draw_blend_functions, draw_text_functions,
                                     draw_world_functions};
    push_color_names(L);
    push_option_names(L);
    lua_newtable(L);
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        lua_pushvalue(L, -3);
        lua_pushvalue(L, -3);
        luaL_setfuncs(L, files[i], 2);
    }
    return 1;
}
