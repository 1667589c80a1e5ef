/* A Lua module that plays the part of hardware, from inside a running scene. */
#include <SDL.h>
#include <lauxlib.h>

int luaopen_virtual_devices(lua_State *L);

static SDL_Joystick *check_gamepad(lua_State *L)
{
    return SDL_JoystickFromInstanceID((SDL_JoystickID)luaL_checkinteger(L, 1));
}

/* plug() -> gamepad */
static int l_plug(lua_State *L)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    if (device < 0)
        return luaL_error(L, "%s", SDL_GetError());
    lua_pushinteger(L, SDL_JoystickGetDeviceInstanceID(device));
    return 1;
}

/* unplug(gamepad) */
static int l_unplug(lua_State *L)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == luaL_checkinteger(L, 1))
            SDL_JoystickDetachVirtual(device);
    return 0;
}

/* button(gamepad, SDL's name, down) */
static int l_button(lua_State *L)
{
    int button = SDL_GameControllerGetButtonFromString(luaL_checkstring(L, 2));
    SDL_JoystickSetVirtualButton(check_gamepad(L), button, (Uint8)lua_toboolean(L, 3));
    return 0;
}

/* axis(gamepad, SDL's name, -32768..32767) */
static int l_axis(lua_State *L)
{
    int axis = SDL_GameControllerGetAxisFromString(luaL_checkstring(L, 2));
    SDL_JoystickSetVirtualAxis(check_gamepad(L), axis, (Sint16)luaL_checkinteger(L, 3));
    return 0;
}

/* finger("down" | "move" | "up", id, x, y), with x and y in 0..1 of the window */
static int l_finger(lua_State *L)
{
    static const char *const names[] = {"down", "move", "up", NULL};
    static const Uint32 types[] = {SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP};
    SDL_Event event = {.tfinger = {.type = types[luaL_checkoption(L, 1, NULL, names)],
                                   .fingerId = luaL_checkinteger(L, 2),
                                   .x = (float)luaL_checknumber(L, 3),
                                   .y = (float)luaL_checknumber(L, 4)}};
    SDL_PushEvent(&event);
    return 0;
}

/* drop(path) */
static int l_drop(lua_State *L)
{
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(luaL_checkstring(L, 1))}};
    SDL_PushEvent(&event);
    return 0; // NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees the name
}

/* key(SDL's name): presses it and lets it go */
static int l_key(lua_State *L)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED}};
    event.key.keysym.scancode = SDL_GetScancodeFromName(luaL_checkstring(L, 1));
    SDL_PushEvent(&event);
    event.key.type = SDL_KEYUP;
    event.key.state = SDL_RELEASED;
    SDL_PushEvent(&event);
    return 0;
}

static SDL_Window *the_window(void)
{
    SDL_Window *window = NULL;
    for (Uint32 id = 1; id < 100 && !window; id++)
        window = SDL_GetWindowFromID(id);
    return window;
}

/* is_fullscreen() -> boolean */
static int l_is_fullscreen(lua_State *L)
{
    lua_pushboolean(L, (SDL_GetWindowFlags(the_window()) & SDL_WINDOW_FULLSCREEN) != 0);
    return 1;
}

/* has_vsync() -> boolean */
static int l_has_vsync(lua_State *L)
{
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(SDL_GetRenderer(the_window()), &info);
    lua_pushboolean(L, (info.flags & SDL_RENDERER_PRESENTVSYNC) != 0);
    return 1;
}

/* is_typing() -> boolean */
static int l_is_typing(lua_State *L)
{
    lua_pushboolean(L, SDL_IsTextInputActive());
    return 1;
}

/* hint(name) -> text | nil */
static int l_hint(lua_State *L)
{
    lua_pushstring(L, SDL_GetHint(luaL_checkstring(L, 1)));
    return 1;
}

int luaopen_virtual_devices(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"plug", l_plug},
        {"unplug", l_unplug},
        {"button", l_button},
        {"axis", l_axis},
        {"finger", l_finger},
        {"drop", l_drop},
        {"key", l_key},
        {"is_fullscreen", l_is_fullscreen},
        {"has_vsync", l_has_vsync},
        {"is_typing", l_is_typing},
        {"hint", l_hint},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
