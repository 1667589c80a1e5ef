#include "host/draw/recording.h"

#include "geom/trig.h"
#include "host/assets/asset_slots.h"
#include "host/vm/watchdog.h"

#define CANVAS "graze.Canvas"

enum {
    MAX_SCENE_SIDE = 8192,
    MAX_CANVAS_PIXELS = 64 << 20,
    WINDOW_PIXELS = 4 << 20, /* what a canvas as fine as the window counts for, at least */
    MASK_COST = 4
};

Recording recording;

static CommandList open_lists[LAYER_COUNT], shown_lists[LAYER_COUNT];
static uint64_t version;
static bool drawing;

/* Of this frame. The scene has half of them, and all mods together the other half. */
static struct {
    lua_Integer first_serial; /* never used again, so that no rewind can revive a handle */
    int count;
    CanvasCommand all[MAX_CANVASES];
    struct {
        int count;
        double pixels;
    } used[2];
} canvases;

/* What each open canvas or mask will go back to. */
static struct {
    Box scene;
    Camera camera;
    int canvas; /* its index, or -1 for a mask */
} outer[MAX_PASS_DEPTH];
static int depth;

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
    if (!drawing) {
        lua_Debug call;
        bool named = lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name;
        luaL_error(L, "'%s' can only be called from draw, not from load or update",
                   named ? call.name : "graze.draw");
    }
    return recording.list != NULL;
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
    drawing = true;
    recording.list = list;
    recording.scene = (Box){{0, 0}, {width, height}};
    if (list)
        memset(recording.drawn, 0, sizeof recording.drawn);
    recording.camera = (Camera){.zoom = 1, .axis = {1, 0}};
    recording.mask_work = 0;
    depth = 0;
    canvases.first_serial += canvases.count;
    canvases.count = 0;
    memset(canvases.used, 0, sizeof canvases.used);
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
    BoxCommand clip = {.max = recording.scene.max};
    Blend blend = BLEND_ALPHA;
    record(L, COMMAND_UNMASK, "", 0, 1);
    record(L, COMMAND_BLEND, &blend, sizeof blend, 1);
    record(L, COMMAND_CLIP, &clip, sizeof clip, 1);
    lua_pushinteger(L, list->width);
    lua_pushinteger(L, list->height);
    return 2;
}

/* commit() */
static int l_commit(lua_State *L)
{
    (void)L;
    CommandList *open = recording.list;
    watchdog_hold();
    drawing = false;
    recording.list = NULL;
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
    lua_pushboolean(L, drawing && !recording.list);
    return 1;
}

/* look(world_x, world_y, scene_x, scene_y, zoom, angle) */
static int l_look(lua_State *L)
{
    double angle = luaL_checknumber(L, 6);
    recording.camera = (Camera){{luaL_checknumber(L, 1), luaL_checknumber(L, 2)},
                                {luaL_checknumber(L, 3), luaL_checknumber(L, 4)},
                                luaL_checknumber(L, 5),
                                angle == 0 ? (Vec){1, 0} : unit_at_angle(-angle)};
    return 0;
}

static void check_depth(lua_State *L)
{
    if (depth == MAX_PASS_DEPTH)
        luaL_error(L, "canvases and masks can be only %d deep in each other", MAX_PASS_DEPTH);
}

static void enter_pass(int canvas)
{
    outer[depth].scene = recording.scene;
    outer[depth].camera = recording.camera;
    outer[depth++].canvas = canvas;
}

static void count_canvas(lua_State *L, CanvasCommand canvas)
{
    int whose = owners_current() != 0;
    double pixels = max_of((double)canvas.width * canvas.height, canvas.is_scaled * WINDOW_PIXELS);
    if (canvases.used[whose].count == MAX_CANVASES / 2 ||
        canvases.used[whose].pixels + pixels > MAX_CANVAS_PIXELS)
        luaL_error(L,
                   "too many canvases in one frame: the limit is %d of the scene's size, or %d "
                   "with as many pixels in all as 8192 x 8192",
                   MAX_CANVAS_PIXELS / WINDOW_PIXELS, MAX_CANVASES / 2);
    canvases.used[whose].count++;
    canvases.used[whose].pixels += pixels;
}

/* begin_canvas([width, height]) -> canvas */
static int l_begin_canvas(lua_State *L)
{
    bool is_scaled = lua_isnoneornil(L, 1);
    int width = is_scaled ? (int)recording.scene.max.x : check_scene_side(L, 1);
    int height = is_scaled ? (int)recording.scene.max.y : check_scene_side(L, 2);
    /* First, as a finalizer may draw. */
    lua_newuserdatauv(L, 0, 1);
    luaL_setmetatable(L, CANVAS);
    bool wanted = draw_list_wanted(L);
    CanvasCommand canvas = {canvases.count, width, height, is_scaled};
    check_depth(L);
    count_canvas(L, canvas);
    if (wanted)
        record(L, COMMAND_CANVAS, &canvas, sizeof canvas, (double)width * height);
    canvases.all[canvases.count++] = canvas;
    enter_pass(canvas.index);
    recording.scene.max = (Vec){width, height};
    lua_pushinteger(L, canvases.first_serial + canvas.index);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

const CanvasCommand *test_canvas(lua_State *L, int index)
{
    if (lua_type(L, index) != LUA_TUSERDATA || !luaL_testudata(L, index, CANVAS))
        return NULL;
    lua_getiuservalue(L, index, 1);
    lua_Integer number = lua_tointeger(L, -1) - canvases.first_serial;
    lua_pop(L, 1);
    bool is_usable = drawing && number >= 0 && number < canvases.count;
    for (int i = 0; i < depth; i++)
        is_usable = is_usable && outer[i].canvas != number;
    luaL_argcheck(L, is_usable, index, "a canvas lasts for one frame: draw it again in this one");
    return &canvases.all[number];
}

/* begin_mask(outside[, left, top, right, bottom]) */
static int l_begin_mask(lua_State *L)
{
    Box bounds = recording.scene;
    if (!lua_isnoneornil(L, 2))
        bounds = box_through((Box){{luaL_checknumber(L, 2), luaL_checknumber(L, 3)},
                                   {luaL_checknumber(L, 4), luaL_checknumber(L, 5)}},
                             to_scene);
    MaskCommand mask = {bounds.min, bounds.max, lua_toboolean(L, 1)};
    check_depth(L);
    if (draw_list_wanted(L)) {
        recording.mask_work = MASK_COST * pixels_in(mask.outside ? recording.scene : bounds);
        record(L, COMMAND_MASK, &mask, sizeof mask, recording.mask_work + 1);
    }
    enter_pass(-1);
    return 0;
}

/* finish(): ends the canvas or mask that was begun last. */
static int l_finish(lua_State *L)
{
    if (depth == 0 || !drawing)
        return 0;
    /* Not counted, since it must be recorded when a limit has been reached, too. */
    if (recording.list) {
        if (!command_list_reserve(recording.list, COMMAND_END, 0, 0))
            luaL_error(L, "too much drawing in one frame");
        command_list_keep(recording.list);
    }
    depth--;
    recording.scene = outer[depth].scene;
    recording.camera = outer[depth].camera;
    return 0;
}

/* unmask() */
static int l_unmask(lua_State *L)
{
    if (draw_list_wanted(L))
        record(L, COMMAND_UNMASK, "", 0, 1000);
    return 0;
}

/* is_drawing() -> boolean */
static int l_is_drawing(lua_State *L)
{
    lua_pushboolean(L, drawing);
    return 1;
}

int luaopen_host_draw_list(lua_State *L)
{
    static const luaL_Reg functions[] = {{"begin", l_begin},
                                         {"resume", l_resume},
                                         {"commit", l_commit},
                                         {"discarding", l_discarding},
                                         {"look", l_look},
                                         {"set_asset_finder", l_set_asset_finder},
                                         {"begin_canvas", l_begin_canvas},
                                         {"begin_mask", l_begin_mask},
                                         {"finish", l_finish},
                                         {"unmask", l_unmask},
                                         {"is_drawing", l_is_drawing},
                                         {NULL, NULL}};
    luaL_newmetatable(L, CANVAS);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    luaL_newlib(L, functions);
    lua_pushinteger(L, MAX_SCENE_SIDE);
    lua_setfield(L, -2, "max_side");
    return 1;
}
