/* Shapes that are part of another's body. Each has a slot like any shape, and a place on the body,
 * from which its position is worked out afresh after every move: so it cannot drift. */
#include "geom/trig.h"
#include "world/world.h"

void attachment_measure(Body *shape)
{
    *shape->attachment = (Attachment){vec_sub(body_position(shape), body_position(shape->owner)),
                                      body_angle(shape), body_angle(shape->owner)};
}

/* A rect stays upright, and its centre goes round. */
static Vec attachment_offset(const Body *shape)
{
    Vec offset = shape->attachment->offset;
    double turn = body_angle(shape->owner) - shape->attachment->body_angle;
    if (turn == 0)
        return offset;
    Vec to_centre = shape->kind == SHAPE_RECT ? (Vec){shape->w / 2, shape->h / 2} : (Vec){0, 0};
    Vec arm = vec_add(offset, to_centre);
    Vec unit = unit_at_angle(clamp(turn, -SHAPE_LIMIT, SHAPE_LIMIT));
    return vec_sub(vec_add(vec_scale(arm, unit.x), vec_scale(vec_clockwise(arm), unit.y)),
                   to_centre);
}

Vec attachment_position(const Body *shape, Vec owner_position)
{
    Vec at = vec_add(owner_position, attachment_offset(shape));
    return (Vec){clamp(at.x, -SHAPE_LIMIT, SHAPE_LIMIT), clamp(at.y, -SHAPE_LIMIT, SHAPE_LIMIT)};
}

Box compound_bounds(const Body *body, Vec position)
{
    Box bounds = box_empty();
    for (const Body *shape = body; shape; shape = body->compound ? shape->next_shape : NULL) {
        Shape there = body_shape_at(shape, position_on_body(shape, body, position));
        bounds = box_union(bounds, shape_bounds(&there));
    }
    return bounds;
}

void attachment_follow(Body *shape)
{
    double turn = body_angle(shape->owner) - shape->attachment->body_angle;
    double angle = clamp(shape->attachment->angle + turn, -SHAPE_LIMIT, SHAPE_LIMIT);
    if (angle != body_angle(shape))
        body_turn_in_step(shape, angle);
    shape->world->positions[shape->slot] = attachment_position(shape, body_position(shape->owner));
}

static void tell_both(Body *shape, Body *body)
{
    world_take_traits(body->world, body);
    body_changed(shape);
    world_tell_parts(body->world, body, CHANGE_FIELDS);
}

bool world_attach(Body *shape, Body *body)
{
    Attachment *attachment = memory_allocate(&body->world->memory, sizeof *attachment);
    if (!attachment)
        return false;
    Body *before = body->compound && body->last_shape->id < shape->id ? body->last_shape : body;
    while (before->next_shape && before->next_shape->id < shape->id)
        before = before->next_shape;
    shape->next_shape = before->next_shape;
    before->next_shape = shape;
    if (!shape->next_shape)
        body->last_shape = shape;
    shape->owner = body;
    shape->attachment = attachment;
    shape->attached = body->compound = true;
    attachment_measure(shape);
    tell_both(shape, body);
    return true;
}

void world_detach(Body *shape)
{
    Body *body = shape->owner, *before = body;
    while (before->next_shape != shape)
        before = before->next_shape;
    before->next_shape = shape->next_shape;
    body->compound = body->next_shape != NULL;
    if (!before->next_shape)
        body->last_shape = body->compound ? before : NULL;
    memory_free(&body->world->memory, shape->attachment, sizeof *shape->attachment);
    shape->owner = shape->next_shape = NULL;
    shape->attachment = NULL;
    shape->attached = false;
    tell_both(shape, body);
}

double body_mass(const Body *body)
{
    double mass = body_own_mass(body);
    for (const Body *shape = body; !body->attached && (shape = body_next_shape(shape));)
        mass += shape->sensor ? 0 : body_own_mass(shape);
    return mass;
}
