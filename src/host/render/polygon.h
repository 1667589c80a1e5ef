#ifndef GRAZE_HOST_RENDER_POLYGON_H
#define GRAZE_HOST_RENDER_POLYGON_H

#include "host/render/renderer.h"

void render_polygon(Renderer *renderer, const PolygonCommand *polygon, Fit fit);

#endif
