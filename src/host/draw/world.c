/* graze.draw: a whole world in one call. */
#include "bind/world/world.h"
#include "bind/shape/layers.h"
#include "host/draw/color.h"
#include "host/draw/draw_list.h"
#include "host/draw/functions.h"
#include "host/draw/options.h"

enum { REMEMBERED = 64, PREFETCH = 8, SENSOR_OPACITY = 90 };

static const Pixel layer_colors[] = {0xff7cb7ff, 0xffffb454, 0xff7fd98c, 0xffff7a85, 0xffc9a0ff,
                                     0xff5fd7d7, 0xfff2e66d, 0xffff9ed8, 0xffb8c4d6, 0xffd9a679};

typedef struct {
    int by_name; /* the stack index of the `colors` option, or 0 */
    bool uniform;
    Pixel color;
    uint32_t layers[REMEMBERED]; /* each plus one, so that 0 is an empty place */
    Pixel colors[REMEMBERED];
} Palette;

static Pixel look_up(lua_State *L, const Palette *palette, uint32_t layer)
{
    Pixel color = layer_colors[layer % (sizeof layer_colors / sizeof layer_colors[0])];
    if (palette->uniform)
        color = palette->color;
    if (palette->by_name) {
        push_layer_name(L, layer);
        if (lua_rawget(L, palette->by_name) != LUA_TNIL)
            color = (Pixel)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    return color;
}

static Pixel color_of(lua_State *L, Palette *palette, const Body *body)
{
    uint32_t place = body->layer % REMEMBERED;
    if (palette->layers[place] != body->layer + 1) {
        palette->layers[place] = body->layer + 1;
        palette->colors[place] = look_up(L, palette, body->layer);
    }
    return body->sensor ? pixel_fade(palette->colors[place], SENSOR_OPACITY)
                        : palette->colors[place];
}

/* Read ahead of the walk, so that no colour's metamethod can run, and change the world, in it. */
static int push_checked_colors(lua_State *L, int colors)
{
    lua_newtable(L);
    int checked = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, colors); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        if (lua_type(L, -1) != LUA_TSTRING)
            luaL_error(L, "the keys of option 'colors' are layer names, got %s", describe_top(L));
        lua_pushinteger(L, opt_color(L, checked + 2));
        lua_rawset(L, checked);
    }
    return checked;
}

/* world(world[, options]) */
static int l_world(lua_State *L)
{
    const World *world = check_world(L, 1);
    Options options;
    read_options(L, 2, OPTION_COLOR, OPTION_OUTLINE, &options);
    double outline = option_size(&options, OPTION_OUTLINE, 0);
    Palette palette = {.uniform = options.at[OPTION_COLOR] != 0,
                       .color = option_color(&options, OPTION_COLOR, 0)};
    int colors = option_of_type(&options, OPTION_COLORS, LUA_TTABLE);
    palette.by_name = colors ? push_checked_colors(L, colors) : 0;
    MaskBuffer buffer;
    const Mask *mask =
        options.at[OPTION_MASK] ? opt_query_mask(L, options.at[OPTION_MASK], &buffer) : NULL;
    if (!draw_list_wanted(L))
        return 0;

    /* A search of the index would make it file every moved body, which costs more than this. */
    Box view = box_grow(draw_list_view(), outline);
    for (size_t i = 0; i < world->bodies.count; i++) {
        if (i + PREFETCH < world->bodies.count)
            body_prefetch(world->bodies.items[i + PREFETCH]);
        const Body *body = world->bodies.items[i];
        if (body && mask_has(mask, body->layer) && box_touches(body_bounds(body), view))
            draw_list_shape(L, SHAPE_OF(body), color_of(L, &palette, body), outline);
    }
    return 0;
}

const luaL_Reg draw_world_functions[] = {{"world", l_world}, {NULL, NULL}};
