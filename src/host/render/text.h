#ifndef GRAZE_HOST_RENDER_TEXT_H
#define GRAZE_HOST_RENDER_TEXT_H

#include "host/render/renderer.h"

void render_text(Renderer *renderer, const TextCommand *text, Fit fit);

#endif
