/* Turns SDL's events into the arrays of words that an input file holds. */
#ifndef GRAZE_HOST_WINDOW_EVENTS_H
#define GRAZE_HOST_WINDOW_EVENTS_H

#include <SDL.h>
#include <lua.h>

#include "host/render/renderer.h"

/* Appends to the array on top of the stack; fit says where the scene lies in the window. */
void add_input_event(lua_State *L, const SDL_Event *event, Fit fit, Vec window_size);

/* Appends {kind, name, ...numbers}. The name may be NULL. */
void add_event(lua_State *L, const char *kind, const char *name, const double *numbers, int count);

/* Pushes an array of every key's name. */
void push_key_names(lua_State *L);

/* Hot-plugging, buttons and sticks. Gamepads already plugged in arrive as events too. */
void add_gamepad_event(lua_State *L, const SDL_Event *event);
void gamepads_forget(void);

#endif
