#include "host/draw/draw_list.h"

#include <lauxlib.h>

#include "host/assets/asset_slots.h"
#include "host/render/renderer.h"
#include "host/vm/heap.h"
#include "host/vm/owners.h"
#include "host/vm/watchdog.h"

/* The watchdog cannot stop rendering, so a frame may ask for only so many pixels of it. */
#define MAX_WORK 1e9

enum { MAX_SCENE_SIDE = 8192, TURNED_COST = 4, MOD_COMMANDS_MIB = COMMAND_LIST_MAX_MIB / 4 };

/* What each owner has drawn in this frame. Apart, so that none fails for another's excess. */
static struct {
    double work;
    size_t bytes;
} drawn[HEAP_OWNERS];

static CommandList open_lists[LAYER_COUNT], shown_lists[LAYER_COUNT];
static uint64_t version;

static struct {
    bool drawing;
    CommandList *list; /* NULL while commands are not wanted */
    Box scene;
    Vec target, anchor; /* the camera puts this world point on that scene point */
    double zoom;
} current;

const CommandList *draw_list_shown(Layer layer)
{
    return &shown_lists[layer];
}

uint64_t draw_list_version(void)
{
    return version;
}

bool draw_list_wanted(lua_State *L)
{
    if (!current.drawing) {
        lua_Debug call;
        bool named = lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name;
        luaL_error(L, "'%s' can only be called from draw, not from load or update",
                   named ? call.name : "graze.draw");
    }
    return current.list != NULL;
}

static Vec to_scene(Vec point)
{
    return vec_add(vec_scale(vec_sub(point, current.target), current.zoom), current.anchor);
}

static Vec to_world(Vec point)
{
    return vec_add(vec_scale(vec_sub(point, current.anchor), 1 / current.zoom), current.target);
}

Box draw_list_view(void)
{
    Box seen = box_grow(current.scene, 2);
    return (Box){to_world(seen.min), to_world(seen.max)};
}

/* The scene pixels that a command with these bounds may touch; 0 if it is out of sight. */
static inline double pixels_in(Box bounds)
{
    double width = min_of(bounds.max.x, current.scene.max.x) - max_of(bounds.min.x, 0) + 2;
    double height = min_of(bounds.max.y, current.scene.max.y) - max_of(bounds.min.y, 0) + 2;
    return width > 0 && height > 0 ? width * height : 0;
}

static inline void add_work(lua_State *L, unsigned owner, double work)
{
    drawn[owner].work += work;
    if (drawn[owner].work > MAX_WORK)
        luaL_error(L, "too much drawing in one frame: the limit is %d million pixels",
                   (int)(MAX_WORK / 1e6));
}

static inline void *reserve(lua_State *L, CommandKind kind, size_t size, double work)
{
    unsigned owner = owners_current();
    add_work(L, owner, work);
    bool is_over = owner && (drawn[owner].bytes += size) > (size_t)MOD_COMMANDS_MIB << 20;
    void *command = is_over ? NULL : command_list_reserve(current.list, kind, owner, size);
    if (!command)
        luaL_error(L, "too much drawing in one frame: the limit is %d MiB of shapes and text",
                   is_over ? MOD_COMMANDS_MIB : COMMAND_LIST_MAX_MIB);
    return command;
}

static inline void record(lua_State *L, CommandKind kind, const void *command, size_t size,
                          double work)
{
    if (work == 0)
        return;
    memcpy(reserve(L, kind, size, work), command, size);
    command_list_keep(current.list);
}

void draw_list_clear(lua_State *L, Pixel color)
{
    BoxCommand box = {current.scene.min, current.scene.max, 0, color, color};
    record(L, COMMAND_BOX, &box, sizeof box, pixels_in(current.scene));
}

void draw_list_clip(lua_State *L, Box box)
{
    BoxCommand clip = {box.min, box.max, 0, 0, 0};
    record(L, COMMAND_CLIP, &clip, sizeof clip, 1000);
}

void draw_list_box(lua_State *L, BoxCommand box)
{
    if (box.min.x == box.max.x || box.min.y == box.max.y)
        return;
    box.min = to_scene(box.min);
    box.max = to_scene(box.max);
    box.outline *= current.zoom;
    double work = pixels_in((Box){box.min, box.max});
    if (box.outline > 0)
        work = min_of(work, 2 * (box.outline + 1) * (current.scene.max.x + current.scene.max.y));
    record(L, COMMAND_BOX, &box, sizeof box, work);
}

void draw_list_round(lua_State *L, RoundCommand round)
{
    round.center = to_scene(round.center);
    round.half = vec_scale(round.half, current.zoom);
    round.radius *= current.zoom;
    round.outline *= current.zoom;
    Vec reach = round_reach(&round);
    double work = pixels_in((Box){vec_sub(round.center, reach), vec_add(round.center, reach)});
    double thickness = round.outline > 0 ? round.outline : round.half.y + round.radius;
    work = min_of(work, 2 * (thickness + 4) * (current.scene.max.x + current.scene.max.y));
    record(L, COMMAND_ROUND, &round, sizeof round, work);
}

void draw_list_circle(lua_State *L, Vec center, double radius, Pixel color, double outline)
{
    if (outline > 0) {
        draw_list_round(L, (RoundCommand){center, {1, 0}, {0, 0}, radius, outline, color});
        return;
    }
    center = to_scene(center);
    radius *= current.zoom;
    double work = pixels_in(box_grow((Box){center, center}, radius));
    if (work == 0)
        return;
    DiscCommand *disc = reserve(L, COMMAND_DISC, sizeof *disc, work);
    disc->center = center;
    disc->radius = radius;
    disc->color = color;
    command_list_keep(current.list);
}

void draw_list_capsule(lua_State *L, Vec from, Vec to, double radius, Pixel color, double outline)
{
    Vec half = vec_scale(vec_sub(to, from), 0.5);
    draw_list_round(
        L, (RoundCommand){
               vec_add(from, half), vec_unit(half), {vec_length(half), 0}, radius, outline, color});
}

void draw_list_polygon(lua_State *L, Vec (*corner)(const void *, int), const void *polygon,
                       int count, Pixel color, double outline)
{
    if (outline > 0) {
        for (int i = 0; i < count; i++)
            draw_list_capsule(L, corner(polygon, i), corner(polygon, (i + 1) % count), outline / 2,
                              color, 0);
        return;
    }
    PolygonCommand *command =
        reserve(L, COMMAND_POLYGON, sizeof *command + (size_t)count * sizeof(Vec), 0);
    *command = (PolygonCommand){count, color};
    Vec *points = (Vec *)(command + 1);
    Box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        points[i] = to_scene(corner(polygon, i));
        bounds = box_union(bounds, (Box){points[i], points[i]});
    }
    if (pixels_in(bounds) == 0)
        return;
    Vec size = box_size(bounds);
    double side = min_of(size.x, current.scene.max.x) + min_of(size.y, current.scene.max.y);
    add_work(L, owners_current(), pixels_in(bounds) + count * side);
    command_list_keep(current.list);
}

static Vec shape_corner(const void *shape, int index)
{
    return shape_point(shape, index);
}

void draw_list_shape(lua_State *L, const Shape *shape, Pixel color, double outline)
{
    switch (shape->kind) {
    case SHAPE_CIRCLE:
        draw_list_circle(L, shape_position(shape), shape->radius, color, outline);
        break;
    case SHAPE_RECT:
        draw_list_box(
            L, (BoxCommand){shape_position(shape), rect_bounds(shape).max, outline, color, color});
        break;
    case SHAPE_SEGMENT:
        draw_list_capsule(L, shape_point(shape, 0), shape_point(shape, 1),
                          outline > 0 ? outline / 2 : 0.5 / current.zoom, color, 0);
        break;
    case SHAPE_CAPSULE:
        draw_list_capsule(L, shape_point(shape, 0), shape_point(shape, 1), shape->radius, color,
                          outline);
        break;
    case SHAPE_POLYGON:
        if (box_touches(box_grow(shape_bounds(shape), outline), draw_list_view()))
            draw_list_polygon(L, shape_corner, shape, shape_point_count(shape), color, outline);
        break;
    }
}

void draw_list_sprite(lua_State *L, const SpriteCommand *sprite)
{
    SpriteCommand command = *sprite;
    command.corner = to_scene(sprite->corner);
    command.across = to_scene(sprite->across);
    command.down = to_scene(sprite->down);
    double work =
        pixels_in(sprite_bounds(&command)) * (sprite_is_upright(&command) ? 1 : TURNED_COST);
    record(L, COMMAND_SPRITE, &command, sizeof command, work);
}

void draw_list_text(lua_State *L, TextCommand text, const char *bytes, double width)
{
    text.start = to_scene(text.start);
    text.size *= current.zoom;
    Vec end = vec_add(text.start, vec_scale(text.axis, width * current.zoom));
    double work = pixels_in(box_grow(box_around(text.start, end), 2 * text.size));
    if (work == 0 || text.length == 0)
        return;
    work = text.length * (50 + min_of(work, text.size * text.size));
    TextCommand *command = reserve(L, COMMAND_TEXT, sizeof text + (size_t)text.length, work);
    *command = text;
    memcpy(command + 1, bytes, (size_t)text.length);
    command_list_keep(current.list);
}

static CommandList *check_list(lua_State *L, int index)
{
    static const char *const names[] = {"scene", "overlay", "trial", NULL};
    return lua_isnoneornil(L, index) ? NULL : &open_lists[luaL_checkoption(L, index, NULL, names)];
}

int check_scene_side(lua_State *L, int index)
{
    lua_Integer side = luaL_checkinteger(L, index);
    luaL_argcheck(L, side >= 1 && side <= MAX_SCENE_SIDE, index, "out of range");
    return (int)side;
}

static void start(CommandList *list, int width, int height)
{
    current.drawing = true;
    current.list = list;
    current.scene = (Box){{0, 0}, {width, height}};
    if (list)
        memset(drawn, 0, sizeof drawn);
    current.target = current.anchor = (Vec){0, 0};
    current.zoom = 1;
}

/* begin(layer | nil, width, height) */
static int l_begin(lua_State *L)
{
    CommandList *list = check_list(L, 1);
    int width = check_scene_side(L, 2);
    int height = check_scene_side(L, 3);
    if (list) {
        list->size = 0;
        list->width = width;
        list->height = height;
    }
    start(list, width, height);
    return 0;
}

/* resume(layer) -> width, height */
static int l_resume(lua_State *L)
{
    CommandList *list = check_list(L, 1);
    luaL_argcheck(L, list && list->width > 0, 1, "was never begun");
    start(list, list->width, list->height);
    draw_list_clip(L, current.scene);
    lua_pushinteger(L, list->width);
    lua_pushinteger(L, list->height);
    return 2;
}

/* commit() */
static int l_commit(lua_State *L)
{
    (void)L;
    CommandList *open = current.list;
    watchdog_hold();
    current.drawing = false;
    current.list = NULL;
    if (open) {
        CommandList *shown = &shown_lists[open - open_lists];
        CommandList old = *shown;
        *shown = *open;
        *open = (CommandList){old.bytes, 0, old.capacity, shown->width, shown->height};
        version += shown->size > 0 || old.size > 0;
    }
    watchdog_release();
    return 0;
}

/* discarding() -> boolean */
static int l_discarding(lua_State *L)
{
    lua_pushboolean(L, current.drawing && !current.list);
    return 1;
}

/* look(world_x, world_y, scene_x, scene_y, zoom) */
static int l_look(lua_State *L)
{
    current.target = (Vec){luaL_checknumber(L, 1), luaL_checknumber(L, 2)};
    current.anchor = (Vec){luaL_checknumber(L, 3), luaL_checknumber(L, 4)};
    current.zoom = luaL_checknumber(L, 5);
    return 0;
}

int luaopen_host_draw_list(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"begin", l_begin},   {"resume", l_resume},
        {"commit", l_commit}, {"discarding", l_discarding},
        {"look", l_look},     {"set_asset_finder", l_set_asset_finder},
        {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushinteger(L, MAX_SCENE_SIDE);
    lua_setfield(L, -2, "max_side");
    return 1;
}
