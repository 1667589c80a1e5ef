#include "world/proxy.h"

#include "world/world.h"

/* Covers the rounding of a position, here and in the body's own bounds. */
#define SPARE 1.125

static void take_position(Body *body, Proxy *proxy)
{
    body->shape.x = proxy->position.x;
    body->shape.y = proxy->position.y;
    proxy->tag &= ~(uint32_t)TAG_AHEAD;
}

void body_catch_up_now(Body *body)
{
    Proxy *proxy = &body->world->crowd.proxies.items[body->slot];
    if (proxy->tag & TAG_AHEAD)
        take_position(body, proxy);
}

void world_catch_up_now(World *world)
{
    Proxy *proxies = world->crowd.proxies.items;
    SlotScan scan;
    for (slot_scan_begin(&scan, &world->states, SLOT_SOCIAL); slot_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count && scan.slots[i] < world->crowd.proxies.count; i++) {
            uint32_t slot = scan.slots[i];
            if (proxies[slot].tag & TAG_AHEAD) {
                world_prefetch_beyond(world, slot);
                take_position(world->bodies.items[slot], &proxies[slot]);
            }
        }
    }
    world->crowd.ahead = false;
}

static uint32_t whole_units(double size, double scale)
{
    return (uint32_t)min_of(size * scale + SPARE, PROXY_SIZE_LIMIT);
}

static void make_proxy(Body *body, double scale, Proxy *proxy)
{
    const Shape *shape = &body->shape;
    uint32_t tag = body->slot | (body->mask ? TAG_MASKED : 0) |
                   (body->response == RESPONSE_CROSS ? TAG_COASTS : 0);
    uint32_t w, h;
    proxy->position = shape_position(shape);
    proxy->velocity = body->velocity;
    if (shape->kind == SHAPE_CIRCLE) {
        w = h = 2 * whole_units(shape->radius, scale);
    } else if (shape->kind == SHAPE_RECT) {
        w = whole_units(shape->w, scale);
        h = whole_units(shape->h, scale);
        tag |= TAG_BOX;
    } else {
        Box bounds = shape_bounds(shape);
        proxy->position = bounds.min;
        w = whole_units(bounds.max.x - bounds.min.x, scale);
        h = whole_units(bounds.max.y - bounds.min.y, scale);
        tag = (tag & ~(uint32_t)TAG_COASTS) | TAG_BOX | TAG_VAGUE;
    }
    proxy->w = (uint16_t)w;
    proxy->h = (uint16_t)h;
    proxy->tag = (w | h) < PROXY_SIZE_LIMIT ? tag : TAG_ABSENT;
    if (tag & TAG_COASTS)
        body->may_coast = true;
}

void proxies_refresh(World *world, const uint32_t *slots, size_t count)
{
    double scale = world->crowd.plan.units.scale;
    Body *const *bodies = world->bodies.items;
    uint8_t *states = world->states.items;
    Proxy *proxies = world->crowd.proxies.items;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[i];
        uint8_t state = states[slot];
        states[slot] = state & (uint8_t)~SLOT_UNMARKED;
        if (!(state & SLOT_SOCIAL)) {
            proxies[slot].tag = TAG_ABSENT;
            continue;
        }
        world_prefetch_beyond(world, slot);
        body_catch_up(bodies[slot]);
        make_proxy(bodies[slot], scale, &proxies[slot]);
    }
}
