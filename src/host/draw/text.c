/* graze.draw: breaks text into lines, and places them. */
#include "bind/args.h"
#include "geom/trig.h"
#include "host/draw/color.h"
#include "host/draw/draw_list.h"
#include "host/draw/functions.h"
#include "host/draw/options.h"
#include "host/render/font.h"

enum { MAX_TEXT_BYTES = 1 << 20 };

/* Half the height of capitals, which are set in the middle of their line. */
#define HALF_CAPITAL 0.36

typedef struct {
    const char *start, *end;
    int slot;
    double size, line_height;
    double wrap; /* in font sizes */
    Vec anchor;  /* the share of a line's width, and of the whole height, that lies before x, y */
    Vec axis;
} Text;

typedef struct {
    const char *end;
    const char *next; /* where the next line starts; NULL after the last */
    double width;     /* in font sizes */
} Line;

static Line wrapped_before(const Text *text, const char *end, double width)
{
    const char *next = end;
    while (next < text->end && (*next == ' ' || *next == '\r'))
        next++;
    if (next == text->end)
        return (Line){end, NULL, width};
    return (Line){end, next + (*next == '\n'), width};
}

static Line line_from(const Text *text, const char *start)
{
    Pen pen = pen_at(asset_in_slot(text->slot), start, text->end);
    const char *gap = start; /* the last space after a word */
    double before_gap = 0;
    for (;;) {
        Pen last = pen;
        if (!pen_next(&pen))
            return (Line){text->end, NULL, pen.pen};
        if (pen.character == '\n')
            return (Line){last.next, pen.next, last.pen};
        if (pen.character == ' ' && last.inked) {
            gap = last.next;
            before_gap = last.pen;
        }
        if (pen.pen > text->wrap && pen.pen > last.pen && last.pen > 0)
            return gap > start ? wrapped_before(text, gap, before_gap)
                               : wrapped_before(text, last.next, last.pen);
    }
}

static Vec measure(const Text *text)
{
    Vec size = {0, 0};
    Line line = {.next = text->start};
    do {
        line = line_from(text, line.next);
        size = (Vec){max_of(size.x, line.width), size.y + 1};
    } while (line.next);
    return (Vec){size.x * text->size, size.y * text->line_height * text->size};
}

static int read_font(lua_State *L, const Options *options)
{
    int at = option_of_type(options, OPTION_FONT, LUA_TSTRING);
    const char *name = at ? lua_tostring(L, at) : "sans";
    if (strcmp(name, "sans") == 0)
        return check_built_in_asset(L, "assets/fonts/Go-Medium.ttf", &font_asset);
    if (strcmp(name, "mono") == 0)
        return check_built_in_asset(L, "assets/fonts/Go-Mono.ttf", &font_asset);
    return check_asset(L, at, &font_asset);
}

/* The text is argument 1. */
static Text check_text(lua_State *L, int options_index)
{
    static const char *const aligns[] = {"left", "center", "right", NULL};
    static const char *const valigns[] = {"top", "middle", "bottom", NULL};
    size_t length = 0;
    Text text = {.start = luaL_checklstring(L, 1, &length)};
    luaL_argcheck(L, length <= MAX_TEXT_BYTES, 1, "the text is longer than the limit of 1 MiB");
    text.end = text.start + length;

    Options options;
    read_options(L, options_index, OPTION_SIZE, OPTION_ANGLE, &options);
    text.slot = read_font(L, &options);
    text.size = option_size(&options, OPTION_SIZE, 16);
    text.line_height = option_size(&options, OPTION_LINE_HEIGHT, 1.25);
    /* The allowance lets text fit the very width that was measured for it. */
    text.wrap = option_size(&options, OPTION_WRAP, INFINITY) / max_of(text.size, 1e-9) + 1e-9;
    text.anchor.x = option_choice(&options, OPTION_ALIGN, aligns) / 2.0;
    text.anchor.y = option_choice(&options, OPTION_VALIGN, valigns) / 2.0;
    text.axis = unit_at_angle(option_number(&options, OPTION_ANGLE, 0));
    return text;
}

/* text(text, x, y[, color[, options]]) */
static int l_text(lua_State *L)
{
    Vec at = check_vec(L, 2, "x", "y");
    Pixel color = opt_color(L, 4);
    Text text = check_text(L, 5);
    if (!draw_list_wanted(L))
        return 0;

    Vec below = {-text.axis.y, text.axis.x};
    double down = (text.line_height / 2 + HALF_CAPITAL) * text.size;
    if (text.anchor.y > 0)
        down -= text.anchor.y * measure(&text).y;
    const char *start = text.start;
    do {
        Line line = line_from(&text, start);
        double width = line.width * text.size;
        Vec shift = vec_add(vec_scale(text.axis, -text.anchor.x * width), vec_scale(below, down));
        TextCommand command = {vec_add(at, shift),      text.axis, text.size, text.slot,
                               (int)(line.end - start), color};
        draw_list_text(L, command, start, width);
        down += text.line_height * text.size;
        start = line.next;
    } while (start);
    return 0;
}

/* text_size(text[, options]) -> width, height */
static int l_text_size(lua_State *L)
{
    Text text = check_text(L, 2);
    Vec size = measure(&text);
    lua_pushnumber(L, size.x);
    lua_pushnumber(L, size.y);
    return 2;
}

const luaL_Reg draw_text_functions[] = {{"text", l_text}, {"text_size", l_text_size}, {NULL, NULL}};
