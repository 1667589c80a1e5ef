/* A world holds bodies, in arrays by slot. It calls nothing of its user's but the allocator. A
 * function that returns false has run out of memory, and has left the world sound.
 * query.h, pairs.h and events.h answer questions about it. */
#ifndef GRAZE_WORLD_WORLD_H
#define GRAZE_WORLD_WORLD_H

#include "base/memory.h"
#include "broadphase/broadphase.h"
#include "world/body.h"
#include "world/event_log.h"
#include "world/pair_cache.h"
#include "world/part.h"
#include "world/slot_flags.h"

enum { WORLD_BODY_LIMIT = BROADPHASE_ID_LIMIT };

/* The broadphase keeps these sets apart, so a search of some costs nothing for the others. */
enum { SET_SOLID, SET_SENSOR, SET_CROWD, SET_DYNAMIC };

struct World {
    /* By slot, so in the order of id. Each has bodies.count rows, and moves when a body is added.
     */
    Vec *positions;
    Vec *velocities;
    BodyList bodies;  /* NULL where one was removed */
    uint32_t *layers; /* kept after a removal, for the events that name it */
    SlotFlags states, traits;
    size_t position_capacity, velocity_capacity, layer_capacity;

    Memory memory;
    size_t count; /* of shapes */
    size_t sensor_count, kinematic_count, crowd_count, dynamic_count, attached_count;
    size_t ghost_count; /* slots of removed bodies that the last packing had to keep */
    uint64_t last_id;
    Vec gravity;
    bool sleepless;
    /* The bits of the layers that have ever had: a shape that may be SLOT_MOVING or follow one; a
     * part of a kinematic or dynamic body; a quiet shape (see body_is_quiet). */
    uint64_t moving_layers, stepped_layers, quiet_layers;
    double top_pace; /* in thicknesses a second: no non-solid slot with events goes faster */
    /* By layer bit. Grows when a shape there that is no part of a character or a crowd may have
     * been added, removed, moved or changed. */
    uint64_t revisions[LAYER_BITS];
    uint64_t searches, earlier_searches; /* since the last step, and between the two before */
    Broadphase broadphase;
    PairCache pairs;
    EventLog events;
    Part parts[PART_COUNT];
    bool watched; /* a part wants to be told of changes */
};

/* world.c */

/* Allocates nothing. */
void world_init(World *world, Reallocate reallocate, void *context);

/* Lets go of every body and frees all memory. The world is then as new. */
void world_clear(World *world);

/* Adds a body that is in no world, in slot bodies.count, and gives it the next id. */
bool world_add(World *world, Body *body);

/* Adds the slot of a body that has been removed, for the events of a saved world to name. */
bool world_add_ghost(World *world, uint32_t layer);

/* Cannot fail. Shapes that were attached to it stay, as bodies of their own. */
void world_remove(World *world, Body *body);

/* Removing leaves gaps among the slots. Close them when this says so. */
bool world_wants_packing(const World *world);

/* Tells `moved` of each slot that is kept, in order, so that the caller's own records can follow.
 * Does nothing if memory is short. */
typedef void (*SlotMoved)(void *context, uint32_t from, uint32_t to);
void world_pack(World *world, SlotMoved moved, void *context);

/* Puts bodies of one world in the order of id. */
void bodies_sort(BodyList *list);

/* Pads a pass's own list with zeros, to an item for each slot. */
bool world_extend_by_slot(World *world, IdList *list);

void *world_make_part(World *world, const PartType *type);

/* The state of a part, all zero at first. It keeps its address. NULL if memory ran out. */
static inline void *world_part(World *world, const PartType *type)
{
    void *state = world->parts[type->id].state;
    return state ? state : world_make_part(world, type);
}

/* Reading a body, in a world or not. */

static inline Vec body_position(const Body *body)
{
    return body->world ? body->world->positions[body->slot] : body->parked.position;
}

static inline Vec body_velocity(const Body *body)
{
    return body->world ? body->world->velocities[body->slot] : body->parked.velocity;
}

static inline bool body_is_moving(const Body *body)
{
    return !vec_is_zero(body_velocity(body));
}

static inline Shape body_shape(const Body *body)
{
    return body_shape_at(body, body_position(body));
}

/* body_shape as a pointer, which lasts to the end of the block. */
#define SHAPE_OF(body) ((const Shape[]){body_shape(body)})

static inline Box body_bounds(const Body *body)
{
    return shape_bounds(SHAPE_OF(body));
}

/* The shorter side of its bounds. */
static inline double body_thickness(const Body *shape)
{
    if (shape->kind == SHAPE_CIRCLE)
        return 2 * shape->radius;
    Shape at_origin = body_shape_at(shape, (Vec){0, 0});
    Vec size = box_size(shape_bounds(&at_origin));
    return min_of(size.x, size.y);
}

/* Whether a shape in a world is a wall that stands still. */
static inline bool body_is_level(const Body *shape)
{
    const Body *body = body_owner(shape);
    return body->type <= TYPE_STATIC && !(body->world->states.items[body->slot] & SLOT_MOVING);
}

static inline bool body_is_passable(const Body *shape)
{
    return shape->sensor || (shape->response == RESPONSE_CROSS && body_type(shape) != TYPE_CROWD);
}

/* Two quiet shapes give no "enter" or "exit" with each other. */
static inline bool body_is_quiet(const Body *shape)
{
    return body_is_silent(shape) || (body_type(shape) >= TYPE_CROWD && !body_is_passable(shape));
}

static inline unsigned slot_set(const World *world, uint32_t slot)
{
    return world->traits.items[slot] >> TRAIT_SET_SHIFT;
}

static inline Group slot_group(const World *world, uint32_t slot)
{
    return (Group){(uint8_t)layer_bit_number(world->layers[slot]), (uint8_t)slot_set(world, slot)};
}

/* For a loop over the bodies in order: they lie far apart in memory. */
PREFETCHER void world_prefetch_beyond(const World *world, size_t slot)
{
    size_t ahead = slot + 16;
    if (ahead < world->bodies.count)
        body_prefetch(world->bodies.items[ahead]);
}

/* change.c: writing a body, in a world or not. None can fail. Attached shapes follow their body,
 * and the parts are told. */

void body_set_position(Body *body, Vec position);
void body_set_velocity(Body *body, Vec velocity);
void body_set_spin(Body *body, double spin);

/* Takes the shape's kind, size, position and outline. A circle keeps its angle. */
void body_set_shape(Body *body, const Shape *shape);

/* A rect does not turn. */
void body_set_angle(Body *body, double angle);

/* Call after a write to its type, layer, mask, response, material or any flag. */
void body_changed(Body *body);

/* For the passes of a step. They write `positions`, and `velocities` and `spin` of bodies that have
 * a type, directly. Then these bring the rest up to date, and tell no part. */

void world_slots_moved(World *world, const uint32_t *slots, size_t count);

/* Sets the angle of a body, which must then be passed to world_slots_moved. */
void body_turn_in_step(Body *body, double angle);

/* Call after moving SLOT_MOVING slots that were SLOT_PLAIN and SLOT_UNINDEXED, and raising their
 * SLOT_UNPAIRED. */
void world_plain_slots_moved(World *world);

/* For the world's own files. */
void world_tell_parts(World *world, Body *body, Change change);
void world_take_traits(World *world, const Body *shape);
void world_forget_traits(World *world, const Body *body);

/* attachment.c */

/* Makes a shape part of a body, where it lies now. Both are in one world, `body` is not attached,
 * and `shape` is a lone one. */
bool world_attach(Body *shape, Body *body);

/* Makes an attached shape its own body again. */
void world_detach(Body *shape);

/* Where an attached shape would be, with its body at this position. */
Vec attachment_position(const Body *shape, Vec owner_position);

/* The same for any shape of a body, which may be the body itself. */
static inline Vec position_on_body(const Body *shape, const Body *body, Vec body_position)
{
    return shape == body ? body_position : attachment_position(shape, body_position);
}

/* Round all the shapes of a body, with that at this position. */
Box compound_bounds(const Body *body, Vec position);

/* Writes the position and angle that an attached shape has by its body's. Tells nobody. */
void attachment_follow(Body *shape);

/* Makes the place where an attached shape now lies its place on the body. */
void attachment_measure(Body *shape);

/* Of a body with its solid attachments. */
double body_mass(const Body *body);

#endif
