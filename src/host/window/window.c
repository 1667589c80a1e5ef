/* host.window: the window's life, its events, and what it shows. */
#include <lauxlib.h>

#include "host/audio/mixer.h"
#include "host/draw/draw_list.h"
#include "host/render/passes.h"
#include "host/vm/watchdog.h"
#include "host/window/events.h"
#include "host/window/screen.h"
#include "platform/os.h"

/* A scene smaller than this opens at a whole multiple of its size. */
enum { SMALL_WIDTH = 640, SMALL_HEIGHT = 400 };

static struct {
    SDL_Window *sdl;   /* NULL when headless */
    int width, height; /* of the scene */
    bool shown;        /* at least once */
    bool damaged;
    enum { AS_IT_IS, WINDOWED, FULLSCREEN } wish;
    uint64_t version; /* of the draw list, when last shown */
    bool tools_type, scene_types;
} window = {.width = 800, .height = 480};

static bool names_a_display(const char *variable)
{
    const char *value = SDL_getenv(variable);
    return value && *value;
}

static bool start_video(void)
{
    if (SDL_WasInit(SDL_INIT_VIDEO))
        return true;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    /* sdl2-compat would else count a Wayland window's size in the screen's own pixels. */
    SDL_SetHint("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    /* With no display SDL falls back on a driver that shows nothing, and we would seem to hang. */
    const char *driver = SDL_GetCurrentVideoDriver();
    bool blind = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (!blind || names_a_display("SDL_VIDEODRIVER"))
        return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    SDL_SetError("there is no display");
    return false;
}

static bool has_display(void)
{
    if (!os_may_have_display() && !names_a_display("SDL_VIDEODRIVER")) {
        SDL_SetError("there is no display");
        return false;
    }
    return start_video();
}

static SDL_Point size_for_scene(void)
{
    double scale = max_of(1, min_of(ceil((double)SMALL_WIDTH / window.width),
                                    ceil((double)SMALL_HEIGHT / window.height)));
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0)
        scale =
            min_of(scale, min_of((double)room.w / window.width, (double)room.h / window.height));
    return (SDL_Point){(int)max_of(window.width * scale, 1), (int)max_of(window.height * scale, 1)};
}

static bool open_window(const char *title)
{
    if (!has_display())
        return false;
    SDL_Point size = size_for_scene();
    /* Hidden at first, as SDL makes the window anew for some renderers. */
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    /* The second try is for a system whose OpenGL is broken. */
    const Uint32 tries[] = {flags | screen_window_flags(), flags};
    for (size_t i = 0; i < SDL_arraysize(tries) && !window.sdl; i++)
        window.sdl = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                      size.y, tries[i]);
    if (!window.sdl)
        return false;
    screen_open(window.sdl);
    SDL_ShowWindow(window.sdl);
    window.damaged = true;
    return true;
}

static int push_result(lua_State *L, const char *problem)
{
    if (!problem) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, problem);
    return 2;
}

/* open{title, width, height, headless} -> true | nil, message */
static int l_open(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_getfield(L, 1, "title");
    lua_getfield(L, 1, "width");
    lua_getfield(L, 1, "height");
    lua_getfield(L, 1, "headless");
    const char *title = luaL_optstring(L, 2, "graze");
    window.width = lua_isnil(L, 3) ? window.width : check_scene_side(L, 3);
    window.height = lua_isnil(L, 4) ? window.height : check_scene_side(L, 4);
    if (!lua_toboolean(L, 5) && !window.sdl && !open_window(title))
        return push_result(L, lua_pushfstring(L, "cannot open a window: %s", SDL_GetError()));
    mixer_set_audible(window.sdl != NULL);
    return push_result(L, NULL);
}

/* has_display() -> boolean */
static int l_has_display(lua_State *L)
{
    lua_pushboolean(L, has_display());
    return 1;
}

static bool has_flag(Uint32 flag)
{
    return (SDL_GetWindowFlags(window.sdl) & flag) != 0;
}

static bool is_sized_by_user(void)
{
    SDL_Point size = {0, 0};
    SDL_GetWindowSize(window.sdl, &size.x, &size.y);
    SDL_Point fitted = size_for_scene();
    return has_flag(SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED) || size.x != fitted.x ||
           size.y != fitted.y;
}

/* configure(title, width, height) */
static int l_configure(lua_State *L)
{
    const char *title = luaL_optstring(L, 1, "graze");
    int width = check_scene_side(L, 2);
    int height = check_scene_side(L, 3);
    watchdog_hold();
    bool resized = width != window.width || height != window.height;
    bool refit = window.sdl && resized && !is_sized_by_user();
    window.width = width;
    window.height = height;
    if (window.sdl && SDL_strcmp(SDL_GetWindowTitle(window.sdl), title) != 0)
        SDL_SetWindowTitle(window.sdl, title);
    if (refit) {
        SDL_Point size = size_for_scene();
        SDL_SetWindowSize(window.sdl, size.x, size.y);
    }
    watchdog_release();
    return 0;
}

static void toggle_fullscreen(void)
{
    watchdog_hold();
    window.wish = window.sdl && has_flag(SDL_WINDOW_FULLSCREEN) ? WINDOWED : FULLSCREEN;
    watchdog_release();
}

static bool is_fullscreen_key(const SDL_Event *event)
{
    if (event->type != SDL_KEYDOWN || event->key.repeat)
        return false;
    SDL_Keysym key = event->key.keysym;
    return key.scancode == SDL_SCANCODE_F11 ||
           (key.scancode == SDL_SCANCODE_RETURN && (key.mod & KMOD_ALT));
}

/* While text input is on, an input method takes the letter keys for itself. */
static void follow_typing(void)
{
    bool is_wanted = window.tools_type || window.scene_types;
    if (is_wanted != (SDL_IsTextInputActive() == SDL_TRUE))
        (is_wanted ? SDL_StartTextInput : SDL_StopTextInput)();
}

/* text_input(on), for the console and the inspector */
static int l_text_input(lua_State *L)
{
    window.tools_type = lua_toboolean(L, 1);
    return 0;
}

/* scene_text_input(on) */
static int l_scene_text_input(lua_State *L)
{
    window.scene_types = lua_toboolean(L, 1);
    return 0;
}

/* poll() -> events */
static int l_poll(lua_State *L)
{
    lua_newtable(L);
    if (!window.sdl)
        return 1;
    follow_typing();
    /* Looking for gamepads is slow, so it waits until there is something to look at. */
    static bool looked;
    if (window.shown && !looked) {
        looked = true;
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Point size;
        SDL_GetWindowSize(window.sdl, &size.x, &size.y);
        if (event.type == SDL_QUIT)
            add_event(L, "quit", NULL, NULL, 0);
        else if (event.type == SDL_WINDOWEVENT)
            window.damaged = true;
        else if (is_fullscreen_key(&event))
            toggle_fullscreen();
        else
            add_input_event(L, &event, fit_scene(window.width, window.height, size.x, size.y),
                            (Vec){size.x, size.y});
    }
    return 1;
}

static void follow_wish(void)
{
    bool fullscreen = window.wish == FULLSCREEN;
    if (window.wish != AS_IT_IS && fullscreen != has_flag(SDL_WINDOW_FULLSCREEN)) {
        SDL_SetWindowFullscreen(window.sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
        window.damaged = true;
    }
    window.wish = AS_IT_IS;
}

static int push_slowest(lua_State *L, RenderLimit limit)
{
    if (limit.slowest == RENDERED_WHOLE)
        return 0;
    lua_pushinteger(L, limit.slowest);
    return 1;
}

/* present([seconds]) -> the slowest owner, if the time ran out */
static int l_present(lua_State *L)
{
    RenderLimit limit = {luaL_optnumber(L, 1, 0), RENDERED_WHOLE};
    if (!window.sdl)
        return 0;
    follow_wish();
    if (has_flag(SDL_WINDOW_MINIMIZED) ||
        (!window.damaged && window.version == draw_list_version()))
        return 0;
    screen_show(window.sdl, &limit);
    window.damaged = false;
    window.shown = true;
    window.version = draw_list_version();
    return push_slowest(L, limit);
}

/* screenshot(path[, with_overlay[, seconds]]) -> true | nil, message[, the slowest owner] */
static int l_screenshot(lua_State *L)
{
    const char *path = luaL_checkstring(L, 1);
    RenderLimit limit = {luaL_optnumber(L, 3, 0), RENDERED_WHOLE};
    const CommandList *scene = draw_list_shown(LAYER_SCENE);
    watchdog_hold();
    const char *problem =
        screen_save(path, scene->width ? scene->width : window.width,
                    scene->height ? scene->height : window.height, lua_toboolean(L, 2), &limit);
    watchdog_release();
    if (problem)
        problem = lua_pushfstring(L, "cannot write the screenshot %s: %s", path, problem);
    int results = push_result(L, problem);
    return results + push_slowest(L, limit);
}

/* set_fullscreen([on]): with no argument, changes over. It takes effect at the next present. */
static int l_set_fullscreen(lua_State *L)
{
    if (lua_isnoneornil(L, 1))
        toggle_fullscreen();
    else
        window.wish = lua_toboolean(L, 1) ? FULLSCREEN : WINDOWED;
    return 0;
}

/* key_names() -> array */
static int l_key_names(lua_State *L)
{
    push_key_names(L);
    return 1;
}

/* close() */
static int l_close(lua_State *L)
{
    (void)L;
    mixer_close();
    screen_close();
    if (window.sdl)
        SDL_DestroyWindow(window.sdl);
    window.sdl = NULL;
    gamepads_forget();
    SDL_Quit();
    return 0;
}

int luaopen_host_window(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"open", l_open},
        {"has_display", l_has_display},
        {"configure", l_configure},
        {"poll", l_poll},
        {"present", l_present},
        {"screenshot", l_screenshot},
        {"set_fullscreen", l_set_fullscreen},
        {"text_input", l_text_input},
        {"scene_text_input", l_scene_text_input},
        {"key_names", l_key_names},
        {"close", l_close},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
