/* The nearest edge in each direction of a quarter turn. The eye is at the origin and looks along x,
 * and a direction is the slope y / x, from -1 to 1. Along an edge 1 / x is a linear function of the
 * slope, so the nearest edges are the upper envelope of some line segments. */
#ifndef GRAZE_NAV_ENVELOPE_H
#define GRAZE_NAV_ENVELOPE_H

#include "base/memory.h"
#include "geom/vec.h"

/* It reaches to where the next one starts. */
typedef struct {
    double start;
    Vec line; /* the points with dot(line, point) = 1 */
} EnvelopePiece;

typedef struct {
    ARRAY(EnvelopePiece) pieces; /* and then one that starts at 1 */
    ARRAY(EnvelopePiece) spare;
} Envelope;

/* 1 / x where the line has this slope. */
static inline double line_nearness(Vec line, double slope)
{
    return line.x + line.y * slope;
}

/* These are false if memory ran out. */

/* Starts with one edge, at this depth. */
bool envelope_begin(Envelope *envelope, Memory *memory, double depth);

/* Adds chords of the circle of this radius, which stay within a thousandth of it. */
bool envelope_add_rim(Envelope *envelope, Memory *memory, double radius);

/* Adds the part of a line between two slopes, from -1 to 1. */
bool envelope_add(Envelope *envelope, Memory *memory, Vec line, double low, double high);

#endif
