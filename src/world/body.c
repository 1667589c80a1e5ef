#include "world/body.h"

const Material default_material = {.friction = 0.6, .gravity_scale = 1};

void body_init(Body *body, const Shape *shape)
{
    *body = (Body){.material = &default_material, .parked.position = shape_position(shape)};
    body_take_size(body, shape);
}

void body_take_size(Body *body, const Shape *shape)
{
    if (shape->kind != SHAPE_CIRCLE)
        __builtin_memcpy(&body->h, &shape->h, sizeof body->h);
    else if (body->kind != SHAPE_CIRCLE)
        body->circle_angle = 0;
    body->kind = shape->kind;
    body->w = shape->w;
}

double body_own_mass(const Body *shape)
{
    Shape geometry = body_shape_at(shape, (Vec){0, 0});
    return shape->material->mass > 0 ? shape->material->mass : shape_area(&geometry);
}
