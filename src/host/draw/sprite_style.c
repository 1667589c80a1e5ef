#include "host/draw/sprite_style.h"

#include <lauxlib.h>

#include "geom/trig.h"
#include "host/draw/draw_list.h"

static Area read_source(const Options *options, int width, int height)
{
    lua_State *L = options->L;
    int table = option_of_type(options, OPTION_SOURCE, LUA_TTABLE);
    if (!table)
        return (Area){0, 0, width, height};
    double part[4];
    for (int i = 0; i < 4; i++)
        part[i] = floor(check_item(L, table, i + 1, "source"));
    if (part[0] < 0 || part[1] < 0 || part[2] < 1 || part[3] < 1 || part[0] + part[2] > width ||
        part[1] + part[3] > height)
        luaL_error(L, "source {%I, %I, %I, %I} is not a part of '%s', which is %d x %d",
                   (lua_Integer)part[0], (lua_Integer)part[1], (lua_Integer)part[2],
                   (lua_Integer)part[3], lua_tostring(L, 1), width, height);
    return (Area){(int)part[0], (int)part[1], (int)(part[0] + part[2]), (int)(part[1] + part[3])};
}

/* As Tiled counts: the margin need not be there on the right and at the bottom. */
static void read_sheet(const Options *options, Area source, SpriteStyle *style)
{
    int margin = option_integer(options, OPTION_MARGIN, 0, 0);
    int spacing = option_integer(options, OPTION_SPACING, 0, 0);
    int room_x = source.right - source.left - margin;
    int room_y = source.bottom - source.top - margin;
    int width = option_integer(options, OPTION_FRAME_WIDTH, 1, room_x - margin);
    int height = option_integer(options, OPTION_FRAME_HEIGHT, 1, room_y - margin);
    if (width < 1 || height < 1 || width > room_x || height > room_y)
        luaL_error(options->L,
                   "no frame of %d x %d with a margin of %d fits '%s', which is %d x %d", width,
                   height, margin, lua_tostring(options->L, 1), room_x + margin, room_y + margin);
    int left = source.left + margin;
    int top = source.top + margin;
    style->first_frame = (Area){left, top, left + width, top + height};
    style->step_x = width + spacing;
    style->step_y = height + spacing;
    style->columns = (room_x + spacing) / style->step_x;
    style->frame_count = style->columns * ((room_y + spacing) / style->step_y);
}

Pixel fade_by(Pixel color, double opacity)
{
    return pixel_fade(color, (unsigned)(clamp(opacity, 0, 1) * 255 + 0.5));
}

static Sprite read_sprite(const Options *options)
{
    double angle = option_number(options, OPTION_ANGLE, 0);
    Sprite sprite = {.axis = angle == 0 ? (Vec){1, 0} : unit_at_angle(angle)};
    sprite.frame = option_integer(options, OPTION_FRAME, 1, 1);
    sprite.flips = option_flag(options, OPTION_FLIP_X) ? FLIP_X : 0;
    sprite.flips |= option_flag(options, OPTION_FLIP_Y) ? FLIP_Y : 0;
    sprite.flips |= option_flag(options, OPTION_FLIP_DIAGONAL) ? FLIP_DIAGONAL : 0;
    sprite.scale = option_number(options, OPTION_SCALE, 1);
    sprite.tint = option_color(options, OPTION_TINT, PIXEL_WHITE);
    sprite.tint = fade_by(sprite.tint, option_number(options, OPTION_OPACITY, 1));
    return sprite;
}

SpriteStyle read_sprite_style(const Options *options, Image image)
{
    static const char *const filters[] = {"linear", "nearest", NULL};
    SpriteStyle style = {.slot = image.slot};
    read_sheet(options, read_source(options, image.width, image.height), &style);
    style.size.x = options->at[OPTION_WIDTH] ? option_size(options, OPTION_WIDTH, 0) : -1;
    style.size.y = options->at[OPTION_HEIGHT] ? option_size(options, OPTION_HEIGHT, 0) : -1;
    style.scale.x = option_number(options, OPTION_SCALE_X, 1);
    style.scale.y = option_number(options, OPTION_SCALE_Y, 1);
    double origin = option_flag(options, OPTION_CENTERED) ? 0.5 : 0;
    style.origin.x = option_number(options, OPTION_ORIGIN_X, origin);
    style.origin.y = option_number(options, OPTION_ORIGIN_Y, origin);
    style.color_key = option_color(options, OPTION_COLOR_KEY, 0);
    if (style.color_key && image.slot < 0)
        luaL_error(options->L, "option 'color_key' is for image files, not for a canvas");
    style.nearest = option_choice(options, OPTION_FILTER, filters) == 1;
    style.sprite = read_sprite(options);
    check_frame(options->L, &style, style.sprite.frame);
    return style;
}

void check_frame(lua_State *L, const SpriteStyle *style, double frame)
{
    if (frame >= 1 && frame <= style->frame_count && frame == (int)frame)
        return;
    if (frame == floor(frame))
        lua_pushinteger(L, (lua_Integer)frame);
    else
        lua_pushnumber(L, frame);
    Area first = style->first_frame;
    luaL_error(L, "'%s' has no frame %s: with frame_width %d and frame_height %d they are 1 to %d",
               lua_tostring(L, 1), describe_top(L), first.right - first.left,
               first.bottom - first.top, style->frame_count);
}

static Area frame_area(const SpriteStyle *style, int frame)
{
    Area first = style->first_frame;
    if (frame == 1)
        return first;
    int x = (frame - 1) % style->columns * style->step_x;
    int y = (frame - 1) / style->columns * style->step_y;
    return (Area){first.left + x, first.top + y, first.right + x, first.bottom + y};
}

static inline Vec place(const Sprite *sprite, double x, double y)
{
    Vec axis = sprite->axis;
    return vec_add(sprite->at, (Vec){x * axis.x - y * axis.y, x * axis.y + y * axis.x});
}

void record_sprite(lua_State *L, const SpriteStyle *style, const Sprite *sprite)
{
    Area source = frame_area(style, sprite->frame);
    bool diagonal = sprite->flips & FLIP_DIAGONAL;
    Vec own = {source.right - source.left, source.bottom - source.top};
    if (diagonal)
        own = (Vec){own.y, own.x};
    double width = (style->size.x < 0 ? own.x : style->size.x) * style->scale.x * sprite->scale;
    double height = (style->size.y < 0 ? own.y : style->size.y) * style->scale.y * sprite->scale;

    double xs[2] = {-style->origin.x * width, (1 - style->origin.x) * width};
    double ys[2] = {-style->origin.y * height, (1 - style->origin.y) * height};
    int x = (sprite->flips & FLIP_X) != 0;
    int y = (sprite->flips & FLIP_Y) != 0;
    Vec beside = place(sprite, xs[!x], ys[y]);
    Vec below = place(sprite, xs[x], ys[!y]);
    draw_list_sprite(L, &(SpriteCommand){place(sprite, xs[x], ys[y]), diagonal ? below : beside,
                                         diagonal ? beside : below, source, sprite->tint,
                                         style->color_key, style->slot, style->nearest});
}
