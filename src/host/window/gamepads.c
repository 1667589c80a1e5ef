#include "host/window/events.h"

enum { MAX_GAMEPADS = 8 };

/* A gamepad keeps its number while others come and go. */
static SDL_GameController *gamepads[MAX_GAMEPADS];

static const char *const button_names[] = {"a",
                                           "b",
                                           "x",
                                           "y",
                                           "back",
                                           "guide",
                                           "start",
                                           "leftstick",
                                           "rightstick",
                                           "leftshoulder",
                                           "rightshoulder",
                                           "up",
                                           "down",
                                           "left",
                                           "right"};

static const char *const axis_names[] = {"leftx",  "lefty",       "rightx",
                                         "righty", "lefttrigger", "righttrigger"};

static int place_of(const SDL_GameController *gamepad)
{
    for (int i = 0; i < MAX_GAMEPADS; i++)
        if (gamepads[i] == gamepad)
            return i;
    return -1;
}

static int place_of_id(SDL_JoystickID id)
{
    const SDL_GameController *gamepad = SDL_GameControllerFromInstanceID(id);
    return gamepad ? place_of(gamepad) : -1;
}

static void add(lua_State *L, const char *kind, int place, const char *part, const double *value)
{
    if (place < 0)
        return;
    char name[32];
    SDL_snprintf(name, sizeof name, "pad%d%s%s", place + 1, *part ? "_" : "", part);
    add_event(L, kind, name, value, value != NULL);
}

static void plug_in(lua_State *L, int device)
{
    int place = place_of(NULL);
    if (place < 0 || place_of_id(SDL_JoystickGetDeviceInstanceID(device)) >= 0)
        return;
    gamepads[place] = SDL_GameControllerOpen(device);
    if (gamepads[place])
        add(L, "connect", place, "", NULL);
}

static void unplug(lua_State *L, int place)
{
    if (place < 0)
        return;
    SDL_GameControllerClose(gamepads[place]);
    gamepads[place] = NULL;
    add(L, "disconnect", place, "", NULL);
}

void add_gamepad_event(lua_State *L, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(L, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(L, place_of_id(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < SDL_arraysize(button_names))
            add(L, event->cbutton.state == SDL_PRESSED ? "down" : "up",
                place_of_id(event->cbutton.which), button_names[event->cbutton.button], NULL);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis < SDL_arraysize(axis_names))
            add(L, "axis", place_of_id(event->caxis.which), axis_names[event->caxis.axis],
                &(double){max_of(event->caxis.value / 32767.0, -1)});
        break;
    default:
        break;
    }
}

void gamepads_forget(void)
{
    SDL_zeroa(gamepads);
}
