#ifndef GRAZE_GEOM_TRIANGULATE_H
#define GRAZE_GEOM_TRIANGULATE_H

#include "geom/outline.h"

size_t triangulate_scratch_size(int count);

/* Writes the count - 2 triangles of a simple polygon that runs clockwise on screen. */
void triangulate(const Vec *points, int count, void *scratch, Triangle *out);

#endif
