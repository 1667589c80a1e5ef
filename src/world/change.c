/* Writes to bodies, and all that must hear of them: the flags, the broadphase and the parts. */
#include "world/world.h"

void world_tell_parts(World *world, Body *body, Change change)
{
    for (int id = 0; world->watched && id < PART_COUNT; id++) {
        const Part *part = &world->parts[id];
        if (part->state && part->type->changed)
            part->type->changed(world, part->state, body, change);
    }
}

static inline void flag_slot(World *world, uint32_t slot, uint8_t flags)
{
    uint8_t state = world->states.items[slot];
    world->states.items[slot] = state | flags;
    world->pairs.current = false;
    if (flags & SLOT_UNSIZED)
        sap_drop_proxy(&world->broadphase.sap, slot);
    if (!(state & SLOT_UNINDEXED))
        grid_defer(&world->broadphase.grid, slot, slot_group(world, slot),
                   !vec_is_zero(world->velocities[slot]));
}

static inline void revise_layer(World *world, const Body *shape)
{
    BodyType type = body_type(shape);
    world->revisions[layer_bit_number(shape->layer)] +=
        type != TYPE_CHARACTER && type != TYPE_CROWD;
}

static void revise_layers(World *world, uint64_t layers)
{
    for (; layers; layers &= layers - 1)
        world->revisions[__builtin_ctzll(layers)]++;
}

/* How many times its own thickness it goes in a second, along x or y. */
static double body_pace(const Body *body)
{
    double thickness = body_thickness(body);
    return thickness > 0 ? vec_magnitude(body_velocity(body)) / thickness : INFINITY;
}

static inline void take_motion(World *world, const Body *body)
{
    uint8_t *state = &world->states.items[body->slot];
    *state &= (uint8_t)~SLOT_MOVING;
    if (body->type != TYPE_NONE || body->attached || !body_is_moving(body))
        return;
    *state |= SLOT_MOVING;
    world->moving_layers |= layer_bit(body->layer);
    if (*state & SLOT_NON_SOLID && !body->silent)
        world->top_pace = max_of(world->top_pace, body_pace(body));
}

/* The bounds of an outline are rounded afresh wherever it stands, so its size changes too. */
static void flag_moved(World *world, Body *body)
{
    for (Body *shape = body; shape; shape = body->attached ? NULL : shape->next_shape) {
        if (shape != body)
            attachment_follow(shape);
        if (shape->kind >= SHAPE_SEGMENT)
            flag_slot(world, shape->slot, SLOT_CHANGED);
        else
            flag_slot(world, shape->slot, SLOT_UNINDEXED | SLOT_UNPAIRED);
    }
}

static void tell_moved(World *world, Body *body, Change change)
{
    if (body->attached)
        attachment_measure(body);
    flag_moved(world, body);
    for (Body *shape = body; shape; shape = body->attached ? NULL : shape->next_shape) {
        revise_layer(world, shape);
        world_tell_parts(world, shape, body->attached ? CHANGE_SHAPE : change);
    }
}

void body_set_position(Body *body, Vec position)
{
    World *world = body->world;
    if (!world) {
        body->parked.position = position;
        return;
    }
    world->positions[body->slot] = position;
    if (world->watched || !(world->states.items[body->slot] & SLOT_PLAIN)) {
        tell_moved(world, body, CHANGE_POSITION);
        return;
    }
    revise_layer(world, body);
    flag_slot(world, body->slot, SLOT_UNINDEXED | SLOT_UNPAIRED);
}

void body_set_velocity(Body *body, Vec velocity)
{
    World *world = body->world;
    if (!world) {
        body->parked.velocity = velocity;
        return;
    }
    world->velocities[body->slot] = velocity;
    take_motion(world, body);
    if (world->watched)
        world_tell_parts(world, body, CHANGE_VELOCITY);
}

void body_set_spin(Body *body, double spin)
{
    body->spin = spin;
    if (body->world)
        world_tell_parts(body->world, body, CHANGE_VELOCITY);
}

static void take_plainness(World *world, const Body *body)
{
    bool plain = body->kind < SHAPE_SEGMENT && !body->attached && !body->compound;
    uint8_t *state = &world->states.items[body->slot];
    *state = (uint8_t)((*state & ~SLOT_PLAIN) | (plain ? SLOT_PLAIN : 0));
}

static void tell_reshaped(World *world, Body *body)
{
    take_plainness(world, body);
    take_motion(world, body);
    flag_slot(world, body->slot, SLOT_CHANGED);
    tell_moved(world, body, CHANGE_SHAPE);
}

void body_set_shape(Body *body, const Shape *shape)
{
    body_take_size(body, shape);
    *(body->world ? &body->world->positions[body->slot] : &body->parked.position) =
        shape_position(shape);
    if (body->world)
        tell_reshaped(body->world, body);
}

void body_turn_in_step(Body *body, double angle)
{
    if (body->kind == SHAPE_CIRCLE)
        body->circle_angle = angle;
    else if (body->kind != SHAPE_RECT)
        outline_turn(body->outline, angle);
}

void body_set_angle(Body *body, double angle)
{
    body_turn_in_step(body, angle);
    if (body->world)
        tell_reshaped(body->world, body);
}

static uint8_t traits_of(const Body *shape)
{
    static const uint8_t of_type[TYPE_COUNT] = {[TYPE_KINEMATIC] = TRAIT_KINEMATIC,
                                                [TYPE_CROWD] = TRAIT_CROWD,
                                                [TYPE_DYNAMIC] = TRAIT_DYNAMIC};
    static const uint8_t sets[TYPE_COUNT] = {
        [TYPE_CROWD] = SET_CROWD, [TYPE_DYNAMIC] = SET_DYNAMIC};
    unsigned set = shape->sensor ? SET_SENSOR : sets[body_type(shape)];
    return (uint8_t)((mask_has(shape->mask, shape->layer) ? TRAIT_SELF_COLLIDING : 0) |
                     (shape->sensor ? TRAIT_SENSOR : 0) |
                     (shape->attached ? TRAIT_ATTACHED : of_type[shape->type]) |
                     set << TRAIT_SET_SHIFT);
}

static void set_traits(World *world, uint32_t slot, uint8_t traits)
{
    uint8_t old = world->traits.items[slot];
    world->traits.items[slot] = traits;
    world->sensor_count += (size_t) !!(traits & TRAIT_SENSOR) - !!(old & TRAIT_SENSOR);
    world->kinematic_count += (size_t) !!(traits & TRAIT_KINEMATIC) - !!(old & TRAIT_KINEMATIC);
    world->crowd_count += (size_t) !!(traits & TRAIT_CROWD) - !!(old & TRAIT_CROWD);
    world->dynamic_count += (size_t) !!(traits & TRAIT_DYNAMIC) - !!(old & TRAIT_DYNAMIC);
    world->attached_count += (size_t) !!(traits & TRAIT_ATTACHED) - !!(old & TRAIT_ATTACHED);
}

void world_forget_traits(World *world, const Body *body)
{
    revise_layer(world, body);
    set_traits(world, body->slot, 0);
}

static bool is_non_solid(const Body *body)
{
    const Body *solid = body;
    while (solid && solid->sensor)
        solid = body->compound ? solid->next_shape : NULL;
    return !solid || body->response == RESPONSE_CROSS;
}

void world_take_traits(World *world, const Body *shape)
{
    uint32_t slot = shape->slot;
    Grid *grid = &world->broadphase.grid;
    uint8_t *state = &world->states.items[slot];
    Group old = slot_group(world, slot);
    world->layers[slot] = shape->layer;
    set_traits(world, slot, traits_of(shape));
    Group group = slot_group(world, slot);
    if (group.layer != old.layer || group.set != old.set) {
        grid->regrouped |= *state & SLOT_UNINDEXED && slot < grid->entries.count;
        grid_remove(grid, slot);
    }

    *state = (uint8_t)((*state & ~SLOT_NON_SOLID) | (is_non_solid(shape) ? SLOT_NON_SOLID : 0));
    take_plainness(world, shape);
    take_motion(world, shape);
    flag_slot(world, slot, SLOT_CHANGED);
    revise_layer(world, shape);
    if (body_type(shape) == TYPE_KINEMATIC || body_type(shape) == TYPE_DYNAMIC)
        world->stepped_layers |= layer_bit(shape->layer);
    if (shape->attached && body_type(shape) == TYPE_NONE)
        world->moving_layers |= layer_bit(shape->layer);
    if (body_is_quiet(shape))
        world->quiet_layers |= layer_bit(shape->layer);
}

void body_changed(Body *body)
{
    World *world = body->world;
    if (body->attached)
        world_take_traits(world, body->owner);
    for (Body *shape = body; world && shape; shape = body->attached ? NULL : shape->next_shape) {
        world->revisions[layer_bit_number(world->layers[shape->slot])]++;
        world_take_traits(world, shape);
        world_tell_parts(world, shape, CHANGE_FIELDS);
    }
}

void world_slots_moved(World *world, const uint32_t *slots, size_t count)
{
    uint8_t *states = world->states.items;
    const uint8_t *traits = world->traits.items;
    uint8_t all_traits = TRAIT_CROWD, any_state = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        uint8_t state = states[slot];
        all_traits &= traits[slot];
        any_state |= state;
        if (!(state & SLOT_PLAIN))
            flag_moved(world, world->bodies.items[slot]);
        else if (state & SLOT_UNINDEXED)
            states[slot] = state | SLOT_UNPAIRED;
        else
            flag_slot(world, slot, SLOT_UNINDEXED | SLOT_UNPAIRED);
    }
    world->pairs.current &= count == 0;
    if (any_state & SLOT_MOVING)
        revise_layers(world, world->moving_layers);
    else if (!all_traits)
        revise_layers(world, world->stepped_layers);
}

void world_plain_slots_moved(World *world)
{
    world->pairs.current = false;
    revise_layers(world, world->moving_layers);
}
