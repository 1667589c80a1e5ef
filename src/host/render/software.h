/* The renderer that needs no display, and gives the same pixels everywhere. */
#ifndef GRAZE_HOST_RENDER_SOFTWARE_H
#define GRAZE_HOST_RENDER_SOFTWARE_H

#include "host/render/software_target.h"

SoftwareRenderer software_renderer(Bitmap *screen);

#endif
