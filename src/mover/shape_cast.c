#include "mover/shape_cast.h"

#include "mover/cast_input.h"

/* One axis of a box against a box: the times between which they overlap by the tolerance. */
typedef struct {
    double enter, leave, gap;
} Span;

static inline Span span_of(double ahead, double behind, double rate, double depth)
{
    if (rate == 0) {
        bool within = ahead < -depth && behind > depth;
        return (Span){within ? -INFINITY : INFINITY, INFINITY, ahead};
    }
    return (Span){(ahead + depth) / rate, (behind - depth) / rate, ahead};
}

static Face box_face(Box a, Vec delta, Box b, bool across, double gap)
{
    double speed = across ? delta.x : delta.y;
    double sign = speed > 0 ? -1 : 1;
    return (Face){.normal = across ? (Vec){sign, 0} : (Vec){0, sign},
                  .gap = gap,
                  .rate = fabs(speed),
                  .mine = speed > 0 ? a.max : a.min,
                  .theirs = speed > 0 ? b.min : b.max,
                  .obstacle_side = true};
}

static bool cast_boxes(Box a, Vec delta, Box b, double depth, CastOutput *out)
{
    Span x = delta.x >= 0 ? span_of(b.min.x - a.max.x, b.max.x - a.min.x, delta.x, depth)
                          : span_of(a.min.x - b.max.x, a.max.x - b.min.x, -delta.x, depth);
    Span y = delta.y >= 0 ? span_of(b.min.y - a.max.y, b.max.y - a.min.y, delta.y, depth)
                          : span_of(a.min.y - b.max.y, a.max.y - b.min.y, -delta.y, depth);
    double enter = max_of(x.enter, y.enter), leave = min_of(x.leave, y.leave);
    if (enter >= min_of(leave, 1) || leave <= 0 || enter == -INFINITY)
        return false;
    bool across = x.enter > y.enter;
    double other_gap = across ? y.gap : x.gap, other_rate = fabs(across ? delta.y : delta.x);
    out->order = enter;
    out->face = box_face(a, delta, b, across, across ? x.gap : y.gap);
    out->cornered = other_rate > 0 && other_gap - enter * other_rate > -2 * depth;
    if (out->cornered)
        out->other_face = box_face(a, delta, b, !across, other_gap);
    return true;
}

static bool cast_any(const Shape *shape, const Shape *obstacle, CastInput *input)
{
    Core mover, other;
    core_of(shape, &mover);
    core_of(obstacle, &other);
    input->length = vec_length(input->delta);
    input->radius += shape_radius(shape) + shape_radius(obstacle);
    input->best->order = 1;
    if (input->radius > input->depth)
        shape_cast_round(input, &mover, &other);
    else
        shape_cast_sharp(input, &mover, &other);
    return input->best->order < 1;
}

bool shape_cast(const Shape *shape, Vec delta, const Shape *obstacle, const Tolerance *tolerance,
                CastOutput *out)
{
    out->noise = max_of(tolerance->noise, obstacle_noise(obstacle, shape_position(shape)));
    double depth = max_of(tolerance->depth, out->noise);
    /* A far obstacle can be too coarse for a shape that was thick enough where it set out. */
    double skin = tolerance->thickness < 3 * depth ? 2 * depth : 0;
    if (shape->kind == SHAPE_RECT && obstacle->kind == SHAPE_RECT && skin == 0)
        return cast_boxes(rect_bounds(shape), delta, rect_bounds(obstacle), depth, out);
    CastInput input = {.delta = delta, .radius = skin, .depth = depth, .best = out};
    return cast_any(shape, obstacle, &input);
}

double shape_cast_time(const CastOutput *cast)
{
    const Face *face = &cast->face;
    if (is_axis(face->normal))
        return clamp(face->gap / face->rate, 0, 1);
    /* No position lies just on a slope. Stop a hair short, and once there, stay still. */
    if (face->gap <= 4 * cast->noise)
        return 0;
    return min_of((face->gap - cast->noise) / face->rate, 1);
}

double shape_cast_flush(const CastOutput *cast, const Shape *shape)
{
    const Face *face = &cast->face;
    bool across = face->normal.y == 0;
    double sign = across ? face->normal.x : face->normal.y;
    double offset = across ? face->mine.x - shape->x : face->mine.y - shape->y;
    if (shape->kind == SHAPE_RECT && offset != 0)
        offset = across ? shape->w : shape->h;
    return ((across ? face->theirs.x : face->theirs.y) + sign * face->radius) - offset;
}
