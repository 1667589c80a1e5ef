#include "host/window/events.h"

#include "host/render/utf8.h"
#include "host/window/key_names.h"

enum { MAX_FINGERS = 10, MOUSE_BUTTONS = 5 };

/* SDL's ids are long and arbitrary; a script sees the lowest number that is free. */
static struct {
    bool down;
    SDL_TouchID device;
    SDL_FingerID id;
} fingers[MAX_FINGERS];

void add_event(lua_State *L, const char *kind, const char *name, const double *numbers, int count)
{
    int words = 0;
    lua_createtable(L, 2 + count, 0);
    lua_pushstring(L, kind);
    lua_rawseti(L, -2, ++words);
    if (name) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, ++words);
    }
    for (int i = 0; i < count; i++) {
        /* Kept short, for the recording's sake. */
        double number = round(clamp(numbers[i], -1e9, 1e9) * 1000) / 1000;
        if (number == floor(number))
            lua_pushinteger(L, (lua_Integer)number);
        else
            lua_pushnumber(L, number);
        lua_rawseti(L, -2, ++words);
    }
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

void push_key_names(lua_State *L)
{
    lua_newtable(L);
    for (int code = 0, count = 0; code < SDL_NUM_SCANCODES; code++) {
        if (key_names[code]) {
            lua_pushstring(L, key_names[code]);
            lua_rawseti(L, -2, ++count);
        }
    }
}

static Vec to_scene(Fit fit, double x, double y)
{
    return (Vec){(x - fit.offset.x) / fit.scale, (y - fit.offset.y) / fit.scale};
}

static void add_pointer(lua_State *L, Fit fit, int x, int y)
{
    Vec at = to_scene(fit, x, y);
    /* Of several moves in a row only the last can be seen. */
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    if (count > 0) {
        lua_rawgeti(L, -1, count);
        lua_rawgeti(L, -1, 1);
        bool after_move = strcmp(lua_tostring(L, -1), "pointer") == 0;
        lua_pop(L, 2);
        if (after_move) {
            lua_pushnil(L);
            lua_rawseti(L, -2, count);
        }
    }
    add_event(L, "pointer", NULL, (double[]){at.x, at.y}, 2);
}

static void add_key(lua_State *L, const SDL_KeyboardEvent *key)
{
    SDL_Scancode code = key->keysym.scancode;
    if (!key->repeat && code < SDL_NUM_SCANCODES && key_names[code])
        add_event(L, key->state == SDL_PRESSED ? "down" : "up", key_names[code], NULL, 0);
}

static void add_mouse_button(lua_State *L, const SDL_MouseButtonEvent *button, Fit fit)
{
    /* SDL counts left, middle, right; scripts count left, right, middle. */
    static const char *const names[] = {"mouse1", "mouse3", "mouse2", "mouse4", "mouse5"};
    if (button->button < 1 || button->button > MOUSE_BUTTONS)
        return;
    add_pointer(L, fit, button->x, button->y);
    add_event(L, button->state == SDL_PRESSED ? "down" : "up", names[button->button - 1], NULL, 0);
}

static int finger_number(const SDL_TouchFingerEvent *touch)
{
    for (int i = 0; i < MAX_FINGERS; i++)
        if (fingers[i].down && fingers[i].device == touch->touchId &&
            fingers[i].id == touch->fingerId)
            return i;
    for (int i = 0; touch->type == SDL_FINGERDOWN && i < MAX_FINGERS; i++)
        if (!fingers[i].down)
            return i;
    return -1;
}

static void add_finger(lua_State *L, const SDL_TouchFingerEvent *touch, Fit fit, Vec window_size)
{
    SDL_TouchDeviceType type = SDL_GetTouchDeviceType(touch->touchId);
    bool trackpad =
        type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
    int finger = trackpad ? -1 : finger_number(touch);
    if (finger < 0)
        return;
    fingers[finger].down = touch->type != SDL_FINGERUP;
    fingers[finger].device = touch->touchId;
    fingers[finger].id = touch->fingerId;
    Vec at = to_scene(fit, touch->x * window_size.x, touch->y * window_size.y);
    if (fingers[finger].down)
        add_event(L, "touch", NULL, (double[]){finger + 1, at.x, at.y}, 3);
    else
        add_event(L, "lift", NULL, (double[]){finger + 1}, 1);
}

static void add_text(lua_State *L, const char *text)
{
    for (const char *end = text + strlen(text); text < end;)
        add_event(L, "text", NULL, (double[]){utf8_next(&text, end)}, 1);
}

void add_input_event(lua_State *L, const SDL_Event *event, Fit fit, Vec window_size)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        add_key(L, &event->key);
        break;
    case SDL_TEXTINPUT:
        add_text(L, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        add_pointer(L, fit, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        add_mouse_button(L, &event->button, fit);
        break;
    case SDL_MOUSEWHEEL:
        add_event(L, "wheel", NULL, (double[]){event->wheel.preciseX, event->wheel.preciseY}, 2);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        add_finger(L, &event->tfinger, fit, window_size);
        break;
    case SDL_DROPFILE:
        add_event(L, "drop", event->drop.file, NULL, 0);
        SDL_free(event->drop.file);
        break;
    default:
        add_gamepad_event(L, event);
    }
}
