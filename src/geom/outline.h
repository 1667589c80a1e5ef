/* The vertices of a segment, capsule or polygon, in storage that the caller owns. */
#ifndef GRAZE_GEOM_OUTLINE_H
#define GRAZE_GEOM_OUTLINE_H

#include "geom/vec.h"

#include <stddef.h>
#include <stdint.h>

enum { OUTLINE_LEAF_EDGES = 8 };

typedef struct {
    uint16_t corner[3]; /* vertex numbers, clockwise on screen */
} Triangle;

/* Vertex i lies at points[i] + (position - origin). Moving changes nothing here, and turning
 * starts from `given` each time, so neither can drift. */
typedef struct {
    Vec *given;  /* a polygon's run clockwise on screen from the leftmost, without repeats */
    Vec *points; /* `given` itself, or once turned, relative to the pivot */
    Box *boxes;  /* a binary heap from index 1, over runs of OUTLINE_LEAF_EDGES edges */
    Triangle *triangles; /* count - 2 of them, unless flat */
    Vec pivot;           /* the centre of `given` */
    Vec origin;
    double area;
    double angle;
    double given_angle; /* the angle at which the vertices are `given` */
    int count;
    int leaves;    /* the index of the first leaf in `boxes` */
    int far_end;   /* if all lies on one line, the vertex at the other end from 0; else 0 */
    int first;     /* the vertex that the user wrote first */
    bool reversed; /* the user wrote them anticlockwise */
    bool convex;
} Outline;

/* Storage for a segment or capsule. */
typedef struct {
    Outline outline;
    Vec given[2], points[2];
    Box boxes[2];
} SegmentStorage;

/* The bytes needed for `count` vertices, aligned as a double. */
size_t outline_size(int count);

/* Clears an outline at the start of `storage`, and points its arrays at the rest. */
Outline *outline_place(void *storage, int count);

Outline *outline_copy(void *storage, const Outline *source);

/* Where in the arrays the user's point number `index` is kept. */
static inline int outline_vertex_number(const Outline *outline, int index)
{
    return (outline->first + (outline->reversed ? outline->count - index : index)) % outline->count;
}

/* Works out `points`, `origin` and `boxes` from `given`, `pivot` and the angles. */
void outline_turn(Outline *outline, double angle);

#endif
