/* The two general ways to cast, for shape_cast.c to choose from. */
#ifndef GRAZE_MOVER_CAST_INPUT_H
#define GRAZE_MOVER_CAST_INPUT_H

#include "geom/shape_core.h"
#include "mover/cast_output.h"
#include "mover/tolerance.h"

typedef struct {
    Vec delta;
    double length;
    double radius;    /* of both shapes together */
    double depth;     /* the tolerance */
    CastOutput *best; /* replaced by any cast of a lesser order */
} CastInput;

/* For a radius above the depth: finds when the cores come within the difference. */
void shape_cast_round(const CastInput *input, const Core *mover, const Core *obstacle);

/* For the rest: finds when the cores overlap by the difference. The mover must be solid. */
void shape_cast_sharp(const CastInput *input, const Core *mover, const Core *obstacle);

/* The parts of that: for two convex cores, and for two of many edges. */
void shape_cast_convex(const CastInput *input, const Core *mover, const Core *obstacle);
void shape_cast_large(const CastInput *input, const Core *mover, const Core *obstacle);

static inline Face input_face(const CastInput *input, Vec normal, Vec mine, Vec theirs)
{
    return (Face){.normal = normal,
                  .gap = vec_dot(vec_sub(mine, theirs), normal) - input->radius,
                  .rate = -vec_dot(input->delta, normal),
                  .mine = mine,
                  .theirs = theirs,
                  .radius = input->radius};
}

/* A move that was slid along a face still has a rounding error across it. */
static inline bool input_closes(const CastInput *input, double rate)
{
    return rate > input->length * 0x1p-48;
}

/* Where a part of the obstacle must be, to matter to a mover within `bounds`. */
static inline Box input_area(const CastInput *input, Box bounds, Vec delta)
{
    return box_grow(box_on_way(bounds, delta), input->radius + input->depth);
}

#endif
