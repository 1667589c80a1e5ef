// Box2D 2.4, at 10 pixels to the metre, with the 8 and 3 iterations that its manual advises.
#include "solid.h"

#include <box2d/box2d.h>

static const double SCALE = 10;
static b2World *world;

static b2Vec2 metres(double x, double y)
{
    return b2Vec2(float(x / SCALE), float(y / SCALE));
}

static b2Body *add(b2BodyDef *definition, const b2Shape *shape, double friction)
{
    b2Body *body = world->CreateBody(definition);
    body->CreateFixture(shape, 1)->SetFriction(float(friction));
    return body;
}

void solid_begin(double gravity)
{
    world = new b2World(metres(0, gravity));
    world->SetAllowSleeping(false);
}

void solid_add_wall(double x, double y, double w, double h)
{
    b2BodyDef definition;
    definition.position = metres(x + w / 2, y + h / 2);
    b2PolygonShape box;
    box.SetAsBox(float(w / 2 / SCALE), float(h / 2 / SCALE));
    add(&definition, &box, FRICTION);
}

void *solid_add(Kind kind, Point center)
{
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = metres(center.x, center.y);
    definition.fixedRotation = kind == MEMBER;
    b2PolygonShape box;
    box.SetAsBox(float(BOX_SIDE / 2 / SCALE), float(BOX_SIDE / 2 / SCALE));
    b2CircleShape circle;
    circle.m_radius = float(RADIUS / SCALE);
    const b2Shape *shape = &circle;
    return add(&definition, kind == BOX ? &box : shape, kind == MEMBER ? 0 : FRICTION);
}

void solid_step(void)
{
    world->Step(float(STEP_SECONDS), 8, 3);
}

Point solid_position(void *body)
{
    b2Vec2 at = static_cast<b2Body *>(body)->GetPosition();
    return Point{at.x * SCALE, at.y * SCALE};
}

Point solid_velocity(void *body)
{
    b2Vec2 velocity = static_cast<b2Body *>(body)->GetLinearVelocity();
    return Point{velocity.x * SCALE, velocity.y * SCALE};
}

void solid_set_velocity(void *body, Point velocity)
{
    static_cast<b2Body *>(body)->SetLinearVelocity(metres(velocity.x, velocity.y));
}
