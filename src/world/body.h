/* The handle of a shape: its size, and how it takes part in a world. The caller owns it, and keeps
 * it at one address while it is in a world. There, its position and velocity live in the world's
 * arrays alone. A shape is its own body, unless it is attached to another. */
#ifndef GRAZE_WORLD_BODY_H
#define GRAZE_WORLD_BODY_H

#include "geom/shape.h"
#include "world/layers.h"

typedef struct World World;
typedef struct Body Body;

/* Snapshots store the numbers of these three. */

typedef enum {
    TYPE_NONE, /* `step` moves it by its velocity and response, and `push` guesses */
    TYPE_STATIC,
    TYPE_CHARACTER,
    TYPE_KINEMATIC,
    TYPE_CROWD,
    TYPE_DYNAMIC
} BodyType;

typedef enum { RESPONSE_SLIDE, RESPONSE_STOP, RESPONSE_BOUNCE, RESPONSE_CROSS } Response;

/* What a body with no type has shown itself to be; the last in this list counts. */
typedef enum {
    ROLE_NONE,
    ROLE_CARGO, /* a push has moved it */
    ROLE_FIRM,  /* a platform, or the wall of a crush */
    ROLE_MOVER  /* it has moved by itself */
} Role;

enum { TYPE_COUNT = TYPE_DYNAMIC + 1, RESPONSE_COUNT = RESPONSE_CROSS + 1, BODY_ID_BITS = 46 };

/* Kept apart, as most bodies have the defaults. */
typedef struct {
    double mass; /* 0 stands for the area */
    double friction, restitution, damping, gravity_scale;
} Material;

extern const Material default_material;

/* Where an attached shape lay when its body had the angle `body_angle`. */
typedef struct {
    Vec offset; /* from the body's position to the shape's */
    double angle, body_angle;
} Attachment;

struct Body {
    World *world;     /* NULL while in none */
    const Mask *mask; /* the layers that it meets; must outlive the body */
    uint32_t layer;
    uint32_t slot; /* its row in the world's arrays: in the order of id; renumbered by packing */
    uint64_t id : BODY_ID_BITS; /* counts from 1 in the order of adding; 0 before the first */
    unsigned kind : 3;          /* a ShapeKind */
    unsigned type : 3;          /* a BodyType; that of an attached shape has no effect */
    unsigned response : 2;      /* a Response */
    unsigned role : 2;          /* a Role */
    bool sensor : 1;
    bool one_way : 1;
    bool fixed : 1; /* no platform carries or shoves it */
    bool upright : 1;
    bool asleep : 1;
    bool silent : 1;   /* it gives no events */
    bool attached : 1; /* it is part of `owner` */
    bool compound : 1; /* shapes are attached to it */
    union {
        double radius; /* 0 for a segment or polygon */
        double w;
    };
    union {
        double h;
        double circle_angle;
        Outline *outline;
    };
    union {
        struct {
            Vec position, velocity;
        } parked; /* while in no world */
        struct {
            union {
                Body *owner;      /* of an attached shape */
                Body *last_shape; /* of a compound body */
            };
            Body *next_shape; /* from a body through its attached shapes, in the order of id */
            Attachment *attachment;
            uint32_t solver_index; /* the rigid-body solver's own; 0 when added */
            uint32_t crowd_index;  /* the crowd's own; 0 when added */
        };
    };
    double spin;              /* radians a second */
    const Material *material; /* never NULL; must outlive the body */
};

/* A body in no world, with the defaults. It shares the shape's outline. */
void body_init(Body *body, const Shape *shape);

/* For body_set_shape, which also tells the world. */
void body_take_size(Body *body, const Shape *shape);

/* The body that a shape is part of: itself, unless it is attached. */
static inline Body *body_owner(const Body *shape)
{
    return shape->attached ? shape->owner : (Body *)shape;
}

/* What moves a shape: the type of its body. */
static inline BodyType body_type(const Body *shape)
{
    return (BodyType)body_owner(shape)->type;
}

/* Goes through the shapes of a body:  for (Body *s = body; s; s = body_next_shape(s)) */
static inline Body *body_next_shape(const Body *shape)
{
    return shape->world ? shape->next_shape : NULL;
}

static inline bool body_is_silent(const Body *shape)
{
    return shape->silent || body_owner(shape)->silent;
}

/* No platform or character moves it. */
static inline bool body_is_fixed(const Body *shape)
{
    const Body *body = body_owner(shape);
    return body->fixed || body->type == TYPE_STATIC || body->type == TYPE_KINEMATIC;
}

/* 0 for a rect. */
static inline double body_angle(const Body *body)
{
    if (body->kind == SHAPE_RECT)
        return 0;
    return body->kind == SHAPE_CIRCLE ? body->circle_angle : body->outline->angle;
}

/* Its shape, as it would be at `position`. */
static inline Shape body_shape_at(const Body *body, Vec position)
{
    /* Copying `h` copies an outline's address too. */
    return (Shape){.x = position.x,
                   .y = position.y,
                   .w = body->w,
                   .h = body->h,
                   .kind = (ShapeKind)body->kind};
}

/* Of this one shape: its `mass`, or else its area. */
double body_own_mass(const Body *shape);

static inline void body_take_role(Body *body, Role role)
{
    if (body->role < role)
        body->role = role;
}

/* Two shapes meet if the mask of each has the layer of the other, and they are of two bodies. */
static inline bool bodies_meet(const Body *a, const Body *b)
{
    return mask_has(a->mask, b->layer) && mask_has(b->mask, a->layer) &&
           body_owner(a) != body_owner(b);
}

/* GCC drops a call to a function that only prefetches, unless it is inlined early. */
#define PREFETCHER static inline __attribute__((always_inline))

/* Asks for a body ahead of its use. It may be NULL. */
PREFETCHER void body_prefetch(const Body *body)
{
    if (!body)
        return;
    __builtin_prefetch(&body->world);
    __builtin_prefetch(&body->h);
}

#endif
