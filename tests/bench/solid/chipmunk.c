/* Chipmunk 7, with its default 10 iterations and its tree. */
#include "solid.h"

#include <chipmunk/chipmunk.h>

static cpSpace *space;

/* Chipmunk multiplies the two frictions. */
static void add_shape(cpShape *shape, double friction)
{
    cpShapeSetFriction(cpSpaceAddShape(space, shape), sqrt(friction));
}

void solid_begin(double gravity)
{
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, gravity));
}

void solid_add_wall(double x, double y, double w, double h)
{
    add_shape(cpBoxShapeNew2(cpSpaceGetStaticBody(space), cpBBNew(x, y, x + w, y + h), 0),
              FRICTION);
}

void *solid_add(Kind kind, Point center)
{
    double moment = kind == BOX ? cpMomentForBox(1, BOX_SIDE, BOX_SIDE)
                                : cpMomentForCircle(1, 0, RADIUS, cpvzero);
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, kind == MEMBER ? INFINITY : moment));
    cpBodySetPosition(body, cpv(center.x, center.y));
    add_shape(kind == BOX ? cpBoxShapeNew(body, BOX_SIDE, BOX_SIDE, 0)
                          : cpCircleShapeNew(body, RADIUS, cpvzero),
              kind == MEMBER ? 0 : FRICTION);
    return body;
}

void solid_step(void)
{
    cpSpaceStep(space, STEP_SECONDS);
}

Point solid_position(void *body)
{
    return (Point){cpBodyGetPosition(body).x, cpBodyGetPosition(body).y};
}

Point solid_velocity(void *body)
{
    return (Point){cpBodyGetVelocity(body).x, cpBodyGetVelocity(body).y};
}

/* Its step moves bodies before it solves them, so a velocity that is set outright would never be
 * checked by a contact. This one takes effect between the two. */
static void take_wish(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt)
{
    (void)gravity, (void)damping, (void)dt;
    cpBodySetVelocity(body, cpBodyGetForce(body));
}

void solid_set_velocity(void *body, Point velocity)
{
    cpBodySetForce(body, cpv(velocity.x, velocity.y));
    cpBodySetVelocityUpdateFunc(body, take_wish);
}
