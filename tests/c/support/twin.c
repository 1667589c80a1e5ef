#include "support/twin.h"

#include "step/step.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* Two of them share the last layer bit. */
static const uint32_t layers[TWIN_LAYERS] = {0, 1, 62, 63, 1000};

static void *reallocate(void *context, void *block, size_t old_size, size_t size)
{
    Twins *twins = context;
    if (size > 0 && twins->refusal_odds > 0 &&
        maker_below(&twins->refuser, twins->refusal_odds) == 0) {
        twins->refusals++;
        return NULL;
    }
    twins->bytes += size - old_size;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static int below(Twins *twins, int bound)
{
    return maker_below(&twins->maker, bound);
}

static double between(Twins *twins, double low, double high)
{
    return low + maker_fraction(&twins->maker) * (high - low);
}

static Vec grid_point(Twins *twins, double pitch)
{
    double x = below(twins, twins->side) * pitch;
    return vec_add(twins->maker.origin, (Vec){x, below(twins, twins->side) * pitch});
}

static Shape circle_or_rect(Twins *twins, Vec at, double size)
{
    if (below(twins, 2))
        return shape_circle(at.x, at.y, size / 2);
    return shape_rect(at.x, at.y, size, size * (below(twins, 8) ? between(twins, 0.5, 1) : 0.01));
}

/* Half of them lie at a corner or side of another body, give or take a little. */
static Shape swarm_shape(Twins *twins, Vec offset)
{
    double unit = twins->maker.unit;
    double size = between(twins, 1, 3) * unit;
    Vec at = vec_add(grid_point(twins, unit), offset);
    const Shape *other = &twins->members[below(twins, twins->count)].twin.shape;
    if (below(twins, 2) && other->radius > 0) {
        double angle = below(twins, 2) ? 0 : between(twins, 0, 1.5);
        double hair = between(twins, -1, 1) * unit * pow(10, -1 - below(twins, 5));
        double reach = shape_radius(other) + size / 2 + hair;
        Vec corner = other->kind == SHAPE_RECT ? rect_bounds(other).max : shape_position(other);
        at = vec_add(corner, (Vec){reach * cos(angle), reach * sin(angle)});
    }
    return circle_or_rect(twins, at, size);
}

void twins_make_shape(Twins *twins, MadeShape *out)
{
    static const double far[] = {0, 0, 1e6, 0x1p23, -1e9, 1e12, 9e14};
    double unit = twins->maker.unit;
    Vec at = grid_point(twins, unit);
    if (twins->layout == LAYOUT_GRID) {
        make_shape(&twins->maker, (ShapeKind)below(twins, SHAPE_KIND_COUNT), out);
        out->shape = shape_moved(&out->shape, vec_scale(vec_sub(at, twins->maker.origin), 2));
    } else if (twins->layout == LAYOUT_TILES) {
        out->shape = shape_rect(at.x, at.y, unit, unit);
    } else if (twins->layout == LAYOUT_RAILS) {
        double length = 4 * twins->side * unit;
        Vec end = vec_add(at, (Vec){length, length + below(twins, 3) * unit});
        out->shape = below(twins, 2) ? shape_segment((void *)out->storage, at, end)
                                     : shape_capsule((void *)out->storage, at, end, unit / 4);
    } else if (twins->layout == LAYOUT_SCALES) {
        double size = below(twins, 4) ? between(twins, 0, 2) : pow(10, between(twins, -2, 9));
        out->shape = circle_or_rect(twins, at, size);
    } else if (twins->layout == LAYOUT_CLUMPS) {
        double x = far[below(twins, 7)];
        out->shape = swarm_shape(twins, (Vec){x, below(twins, 2) * x});
    } else {
        out->shape = swarm_shape(twins, (Vec){0, 0});
    }
}

Vec twins_point(Twins *twins)
{
    Box box = shape_bounds(&twins->members[below(twins, twins->count)].twin.shape);
    if (below(twins, 4) == 0)
        return below(twins, 2) ? box.min : box.max;
    if (below(twins, 4) == 0)
        return vec_scale(vec_add(box.min, box.max), 0.5);
    double reach = twins->maker.unit * (below(twins, 10) ? 3 : 1e6);
    double x = between(twins, -reach, reach);
    return vec_add(box.min, (Vec){x, between(twins, -reach, reach)});
}

const Mask *twins_mask(Twins *twins)
{
    return twins->layered && below(twins, 2) ? twins->masks[below(twins, TWIN_MASKS)] : NULL;
}

bool twin_in_mask(const Mask *mask, const Twin *twin)
{
    bool listed = !mask;
    for (uint32_t i = 0; mask && i < mask->count; i++)
        listed |= mask->layers[i] == twin->layer;
    return twin->id > 0 && listed;
}

bool twins_meet(const Twin *a, const Twin *b)
{
    return twin_in_mask(a->mask, b) && twin_in_mask(b->mask, a);
}

static void relabel(Twins *twins, Member *member)
{
    if (!twins->layered)
        return;
    member->body.layer = member->twin.layer = layers[below(twins, TWIN_LAYERS)];
    member->body.mask = member->twin.mask = twins_mask(twins);
    member->body.sensor = member->twin.sensor = below(twins, 10) == 0;
    body_changed(&member->body);
}

static void steer(Twins *twins, Member *member)
{
    bool moves = twins->layout != LAYOUT_TILES && below(twins, 4);
    double speed = below(twins, 10) ? 0.125 : 3;
    Vec velocity = moves ? vec_scale(maker_move(&twins->maker), speed / 8) : (Vec){0, 0};
    member->twin.velocity = velocity;
    body_set_velocity(&member->body, velocity);
}

static void reshape(Twins *twins, Member *member)
{
    twins_make_shape(twins, &member->made);
    member->twin.shape = member->made.shape;
    body_set_shape(&member->body, &member->made.shape);
}

static void shift(Twins *twins, Member *member)
{
    Vec by = maker_move(&twins->maker);
    member->twin.shape = shape_moved(&member->twin.shape, by);
    body_set_position(&member->body, vec_add(body_position(&member->body), by));
}

static void follow_slot(void *context, uint32_t from, uint32_t to)
{
    Twins *twins = context;
    twins->member_at[to] = twins->member_at[from];
}

static void add(Twins *twins, Member *member)
{
    World *world = &twins->world;
    if (world_wants_packing(world))
        world_pack(world, follow_slot, twins);
    UNTIL_DONE(twins, world_add(world, &member->body));
    member->twin.id = member->body.id;
    twins->member_at = realloc(twins->member_at, world->bodies.capacity * sizeof(int));
    assert_non_null(twins->member_at);
    twins->member_at[member->body.slot] = (int)(member - twins->members);
}

void twins_change(Twins *twins)
{
    static void (*const changes[])(Twins *, Member *) = {relabel, steer, reshape, shift};
    Member *member = &twins->members[below(twins, twins->count)];
    int choice = below(twins, 6);
    if (member->twin.id == 0 && choice > 0) {
        add(twins, member);
    } else if (choice < 4) {
        changes[choice](twins, member);
    } else {
        world_remove(&twins->world, &member->body);
        member->twin.id = 0;
    }
}

/* A step that runs out of memory has moved some bodies and not others, so none may here. */
void twins_step(Twins *twins, double dt)
{
    int odds = twins->refusal_odds;
    twins->refusal_odds = 0;
    assert_true(world_step(&twins->world, dt));
    twins->refusal_odds = odds;
    for (int i = 0; i < twins->count; i++) {
        Twin *twin = &twins->members[i].twin;
        if (twin->id > 0)
            twin->shape = shape_moved(&twin->shape, vec_scale(twin->velocity, dt));
    }
}

static void make_masks(Twins *twins)
{
    for (int i = 1; i < TWIN_MASKS; i++) {
        Mask *mask = calloc(1, sizeof *mask + sizeof layers);
        assert_non_null(mask);
        for (int layer = 0; layer < TWIN_LAYERS; layer++) {
            if (below(twins, 2))
                mask_append(mask, layers[layer]);
        }
        twins->masks[i] = mask;
    }
}

Twins *twins_new(uint64_t seed, Layout layout, int count)
{
    static const double units[] = {1, 16, 24, 0.1, 1.0 / 3, 1e-4, 7e4};
    static const double offsets[] = {0, 0, -1e3, 1e6, 1e9};
    Twins *twins = calloc(1, sizeof *twins);
    assert_non_null(twins);
    *twins = (Twins){.maker.state = seed, .refuser.state = seed, .layout = layout, .count = count};
    twins->maker.unit = units[below(twins, 7)];
    double offset = offsets[below(twins, 5)];
    twins->maker.origin = (Vec){offset, -offset};
    twins->layered = below(twins, 2);
    twins->side = (1 + below(twins, 4)) * (int)sqrt(count);
    twins->members = calloc((size_t)count, sizeof(Member));
    assert_non_null(twins->members);
    make_masks(twins);
    world_init(&twins->world, reallocate, twins);
    for (int i = 0; i < count; i++) {
        Member *member = &twins->members[i];
        body_init(&member->body, &member->made.shape);
        member->body.response = RESPONSE_CROSS;
        reshape(twins, member);
        relabel(twins, member);
        steer(twins, member);
        add(twins, member);
    }
    return twins;
}

void twins_free(Twins *twins)
{
    assert_int_equal(twins->world.memory.bytes, twins->bytes);
    query_scratch_clear(&twins->scratch, &twins->world.memory);
    world_clear(&twins->world);
    assert_int_equal(twins->bytes, 0);
    for (int i = 0; i < twins->count; i++) {
        const Member *member = &twins->members[i];
        assert_null(member->body.world);
        assert_true(vec_equal(body_position(&member->body), shape_position(&member->twin.shape)));
    }
    for (int i = 0; i < TWIN_MASKS; i++)
        free(twins->masks[i]);
    free(twins->member_at);
    free(twins->members);
    free(twins);
}
