/* Renders a list of commands: each canvas and each mask is a pass with a target of its own. */
#ifndef GRAZE_HOST_RENDER_PASSES_H
#define GRAZE_HOST_RENDER_PASSES_H

#include "host/render/renderer.h"

enum { RENDERED_WHOLE = -1 };

/* Gives up after this many seconds (0: never), and then gives the owner that took longest. */
int render_list(Renderer *renderer, const CommandList *list, double seconds);

#endif
