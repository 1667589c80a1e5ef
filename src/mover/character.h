/* What the parts of a walk share. A character has a frame of its own: "across" and "down" are as it
 * sees them, by its `up`. */
#ifndef GRAZE_MOVER_CHARACTER_H
#define GRAZE_MOVER_CHARACTER_H

#include "mover/mover.h"

typedef struct {
    Mover mover;
    const WalkOptions *options;
    Vec slope; /* the cosine and sine of the steepest ground */
    double width;
    GroundState *state;
    Body *stopped_by; /* what ended its way across, or NULL */
    Vec stopped_at;
    double across_left;
} Character;

static inline double across_of(const Character *character, Vec v)
{
    return vec_cross(character->mover.up, v);
}

static inline double down_of(const Character *character, Vec v)
{
    return 0 - vec_dot(character->mover.up, v);
}

/* The world's vector for one in the character's frame. */
static inline Vec in_world(const Character *character, double across, double down)
{
    Vec up = character->mover.up;
    return vec_sub(vec_scale(vec_clockwise(up), across), vec_scale(up, down));
}

static inline SweepSegment plan_from(Character *character, Vec from, double across, double down)
{
    return mover_plan(&character->mover, from, in_world(character, across, down));
}

static inline bool is_gentle(const Character *character, double upward)
{
    return upward > 0 && upward >= character->slope.x - 0x1p-30;
}

static inline Shape shape_of_character(const Character *character, const Body *shape, Vec position)
{
    return body_shape_at(shape, position_on_body(shape, character->mover.body, position));
}

static inline double feet_at(const Character *character, Vec position)
{
    const Mover *mover = &character->mover;
    double feet = -INFINITY;
    for (const Body *part = mover->body; part; part = mover_next_shape(mover, part)) {
        Shape shape = shape_of_character(character, part, position);
        if (!part->sensor)
            feet = max_of(feet, shape_support(&shape, (Vec){0, 0}, in_world(character, 0, 1)));
    }
    return feet;
}

/* The point of the obstacle on which a segment ends. */
static inline Vec point_of(const Character *character, const SweepSegment *segment)
{
    Shape shape = shape_of_character(character, segment->shape, segment->end);
    return shape_distance(&shape, SHAPE_OF(segment->other)).on_b;
}

#endif
