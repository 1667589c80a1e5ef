/* graze.draw: images, one at a time and by the thousand. */
#include "bind/args.h"
#include "bind/shape/shape.h"
#include "geom/trig.h"
#include "host/assets/image_file.h"
#include "host/draw/color.h"
#include "host/draw/draw_list.h"
#include "host/draw/functions.h"
#include "host/draw/sprite_style.h"

typedef enum {
    FIELD_X,
    FIELD_Y,
    FIELD_FRAME,
    FIELD_FLIP,
    FIELD_ANGLE,
    FIELD_SCALE,
    FIELD_TINT,
    FIELD_OPACITY,
    FIELD_COUNT
} Field;

typedef struct {
    Field fields[FIELD_COUNT];
    int count;
} Layout;

enum { LIST = 2 };

/* Argument 1, which is left as a name for messages. */
static Image check_image(lua_State *L)
{
    const CanvasCommand *canvas = test_canvas(L, 1);
    if (canvas) {
        Image image = {slot_of_canvas(canvas->index), canvas->width, canvas->height};
        lua_pushliteral(L, "the canvas");
        lua_replace(L, 1);
        return image;
    }
    int slot = check_asset(L, 1, &image_asset);
    const Bitmap *bitmap = asset_in_slot(slot);
    return (Image){slot, bitmap->width, bitmap->height};
}

/* image(path, x, y[, options]) */
static int l_image(lua_State *L)
{
    Image image = check_image(L);
    Vec at = check_vec(L, 2, "x", "y");
    Options options;
    read_options(L, 4, OPTION_ANGLE, OPTION_FILTER, &options);
    SpriteStyle style = read_sprite_style(&options, image);
    style.sprite.at = at;
    if (draw_list_wanted(L))
        record_sprite(L, &style, &style.sprite);
    return 0;
}

/* image_size(path) -> width, height */
static int l_image_size(lua_State *L)
{
    Image image = check_image(L);
    lua_pushinteger(L, image.width);
    lua_pushinteger(L, image.height);
    return 2;
}

static Field check_field_name(lua_State *L)
{
    static const char *const names[] = {"x",     "y",     "frame", "flip",
                                        "angle", "scale", "tint",  "opacity"};
    for (int field = 0; field < FIELD_COUNT; field++)
        if (lua_type(L, -1) == LUA_TSTRING && strcmp(names[field], lua_tostring(L, -1)) == 0)
            return (Field)field;
    return (Field)luaL_error(
        L,
        "a sprite has no field %s; the fields are x, y, frame, flip, angle, scale, tint, opacity",
        describe_top(L));
}

static Layout read_layout(lua_State *L, const Options *options)
{
    int table = option_of_type(options, OPTION_FIELDS, LUA_TTABLE);
    if (!table)
        return (Layout){{FIELD_X, FIELD_Y}, 2};
    lua_Unsigned count = lua_rawlen(L, table);
    if (count < 1 || count > FIELD_COUNT)
        luaL_error(L, "option 'fields' must list from 1 to %d names", FIELD_COUNT);
    Layout layout = {.count = (int)count};
    for (int i = 0; i < layout.count; i++) {
        lua_rawgeti(L, table, i + 1);
        layout.fields[i] = check_field_name(L);
        lua_pop(L, 1);
    }
    return layout;
}

static void read_tint(lua_State *L, lua_Integer at, Sprite *sprite)
{
    lua_rawgeti(L, LIST, at);
    sprite->tint = pixel4_tint(pixel4_of(opt_color(L, lua_gettop(L))), pixel4_of(sprite->tint))[0];
    lua_pop(L, 1);
}

/* A sprite's own angle, scale, tint and opacity add to those of the options. */
static void read_field(lua_State *L, lua_Integer at, Field field, const SpriteStyle *style,
                       Sprite *sprite)
{
    double value = field == FIELD_TINT ? 0 : check_item(L, LIST, at, "list");
    switch (field) {
    case FIELD_X:
        sprite->at.x += value;
        break;
    case FIELD_Y:
        sprite->at.y += value;
        break;
    case FIELD_FRAME:
        if (value != 0)
            check_frame(L, style, value);
        sprite->frame = (int)value;
        break;
    case FIELD_FLIP:
        if (value < 0 || value > FLIP_ALL || value != (int)value)
            luaL_error(L, "list[%I] is a flip, so must be a whole number from 0 to 7", at);
        sprite->flips = (int)value;
        break;
    case FIELD_ANGLE:
        sprite->axis = turned_by(sprite->axis, unit_at_angle(value));
        break;
    case FIELD_SCALE:
        sprite->scale = clamp(sprite->scale * value, -SHAPE_LIMIT, SHAPE_LIMIT);
        break;
    case FIELD_TINT:
        read_tint(L, at, sprite);
        break;
    default:
        sprite->tint = fade_by(sprite->tint, value);
    }
}

static void draw_listed(lua_State *L, const SpriteStyle *style, Layout layout)
{
    lua_Integer length = (lua_Integer)lua_rawlen(L, LIST);
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): read_layout raises if there is no field */
    if (length % layout.count != 0)
        luaL_argerror(
            L, LIST,
            lua_pushfstring(L, "it has %I items, but each sprite takes %d", length, layout.count));
    bool wanted = draw_list_wanted(L);
    for (lua_Integer at = 0; at < length;) {
        Sprite sprite = style->sprite;
        for (int i = 0; i < layout.count; i++)
            read_field(L, ++at, layout.fields[i], style, &sprite);
        if (wanted && sprite.frame > 0)
            record_sprite(L, style, &sprite);
    }
}

static void draw_on_shapes(lua_State *L, const SpriteStyle *style)
{
    lua_Integer length = (lua_Integer)lua_rawlen(L, LIST);
    bool wanted = draw_list_wanted(L);
    Sprite sprite = style->sprite;
    for (lua_Integer at = 1; at <= length; at++) {
        lua_rawgeti(L, LIST, at);
        const Body *shape = test_body(L, -1);
        if (!shape)
            luaL_error(L, "list[%I] must be a shape, as the first is, got %s", at, describe_top(L));
        else if (wanted) {
            sprite.at = vec_add(style->sprite.at, shape_center(SHAPE_OF(shape)));
            record_sprite(L, style, &sprite);
        }
        lua_pop(L, 1);
    }
}

/* sprites(path, list[, options]) */
static int l_sprites(lua_State *L)
{
    Image image = check_image(L);
    luaL_checktype(L, LIST, LUA_TTABLE);
    Options options;
    read_options(L, 3, OPTION_ANGLE, OPTION_Y, &options);
    SpriteStyle style = read_sprite_style(&options, image);
    style.sprite.at.x = option_number(&options, OPTION_X, 0);
    style.sprite.at.y = option_number(&options, OPTION_Y, 0);
    Layout layout = read_layout(L, &options);
    if (lua_rawgeti(L, LIST, 1) != LUA_TUSERDATA) {
        draw_listed(L, &style, layout);
        return 0;
    }
    if (!options.at[OPTION_CENTERED]) {
        style.origin.x = option_number(&options, OPTION_ORIGIN_X, 0.5);
        style.origin.y = option_number(&options, OPTION_ORIGIN_Y, 0.5);
    }
    draw_on_shapes(L, &style);
    return 0;
}

const luaL_Reg draw_image_functions[] = {
    {"image", l_image}, {"image_size", l_image_size}, {"sprites", l_sprites}, {NULL, NULL}};
