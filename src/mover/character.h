/* What the parts of a walk share. */
#ifndef GRAZE_MOVER_CHARACTER_H
#define GRAZE_MOVER_CHARACTER_H

#include "mover/mover.h"

typedef struct {
    Mover mover;
    const WalkOptions *options;
    Vec slope; /* the cosine and sine of the steepest ground */
    GroundState *state;
} Character;

static inline bool is_gentle(const Character *character, double upward)
{
    return upward > 0 && upward >= character->slope.x - 0x1p-30;
}

static inline double character_width(const Character *character)
{
    return box_size(shape_bounds(&character->mover.body->shape)).x;
}

static inline double feet_at(const Character *character, Vec position)
{
    Shape shape = shape_at(&character->mover.body->shape, position);
    return shape_bounds(&shape).max.y;
}

/* The point of the obstacle on which a segment ends. */
static inline Vec point_of(const Character *character, const SweepSegment *segment)
{
    Shape shape = shape_at(&character->mover.body->shape, segment->end);
    return shape_distance(&shape, &segment->other->shape).on_b;
}

/* character_ground.c */

/* Whether the point on which a segment ends is no more than a step above `feet`. */
bool is_within_step(Character *character, const SweepSegment *segment, double feet);

/* Whether the character can stand where a segment ends. */
bool is_ground(Character *character, const SweepSegment *segment);

/* character_step.c. Each is true if it has moved the character, and then takes the way made from
 * `across`. */

/* Goes up the step that has stopped the character. */
bool climb_step(Character *character, double *across);

/* The side of a one-way body stops no segment. Steps on to the first in the segment that is low
 * enough. */
bool climb_plank(Character *character, const SweepSegment *segment, double *across);

#endif
