/* Reads a table of options in one pass, and refuses those that are misspelt. */
#ifndef GRAZE_HOST_DRAW_OPTIONS_H
#define GRAZE_HOST_DRAW_OPTIONS_H

#include <lua.h>
#include <stdbool.h>

#include "host/render/pixels.h"

/* Each function takes one run of these. */
typedef enum {
    OPTION_SIZE,
    OPTION_FONT,
    OPTION_ALIGN,
    OPTION_VALIGN,
    OPTION_WRAP,
    OPTION_LINE_HEIGHT,
    OPTION_ANGLE, /* the last for text, the first for images */
    OPTION_FRAME,
    OPTION_FRAME_WIDTH,
    OPTION_FRAME_HEIGHT,
    OPTION_MARGIN,
    OPTION_SPACING,
    OPTION_SOURCE,
    OPTION_WIDTH,
    OPTION_HEIGHT,
    OPTION_SCALE,
    OPTION_SCALE_X,
    OPTION_SCALE_Y,
    OPTION_ORIGIN_X,
    OPTION_ORIGIN_Y,
    OPTION_CENTERED,
    OPTION_FLIP_X,
    OPTION_FLIP_Y,
    OPTION_FLIP_DIAGONAL,
    OPTION_TINT,
    OPTION_OPACITY,
    OPTION_COLOR_KEY,
    OPTION_FILTER, /* the last for one image */
    OPTION_FIELDS,
    OPTION_X,
    OPTION_Y, /* the last for many sprites */
    OPTION_COLOR,
    OPTION_COLORS,
    OPTION_MASK,
    OPTION_OUTLINE,
    OPTION_COUNT
} Option;

typedef struct {
    lua_State *L;
    unsigned char at[OPTION_COUNT]; /* where each value lies on the stack; 0 if it was not given */
} Options;

/* Every drawing function has the table that this pushes as its second upvalue. */
void push_option_names(lua_State *L);

/* The argument is a table or nil. Leaves the values on the stack: read other arguments first. */
void read_options(lua_State *L, int index, Option first, Option last, Options *options);

/* Each gives the fallback if the option is missing, and raises if it is wrong. */
double option_number(const Options *options, Option option, double fallback);
double option_size(const Options *options, Option option, double fallback);
int option_integer(const Options *options, Option option, int least, int fallback);
bool option_flag(const Options *options, Option option);
Pixel option_color(const Options *options, Option option, Pixel fallback);
/* The place of its value in a NULL-ended list; 0 if it is missing. */
int option_choice(const Options *options, Option option, const char *const choices[]);
/* The stack index of a value of this type, or 0. */
int option_of_type(const Options *options, Option option, int type);

/* The value on top of the stack, as "'text'", "12.5", "NaN" or a type's name, for a message. */
const char *describe_top(lua_State *L);

/* Item `at` of the table at `index`, a number of a coordinate's size. `name` is the table's. */
double check_item(lua_State *L, int index, lua_Integer at, const char *name);

#endif
