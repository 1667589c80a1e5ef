/* Finds the bodies that are worth an exact test. Each comes once, in no promised order. Bodies that
 * a search leaves out cost nothing, however they move. */
#ifndef GRAZE_WORLD_SEARCH_H
#define GRAZE_WORLD_SEARCH_H

#include "world/world.h"

enum { ALL_SETS = (1 << BROADPHASE_SETS) - 1, SOLID_SETS = ALL_SETS & ~(1 << SET_SENSOR) };

/* Which bodies a search looks at. */
typedef struct {
    const Mask *mask;
    unsigned sets; /* 1 << SET_SOLID and so on, and perhaps SCOPE_BY_BOUNDS */
} Among;

static inline Among among(const Mask *mask)
{
    return (Among){mask, ALL_SETS};
}

/* Sets `found` to the bodies that may touch `area`. The bounds of each do. */
bool world_query_box(World *world, Box area, Among which, BodyList *found);

/* Straight after that: true only if all that it found, but for `self`, are rects that do not
 * overlap `box`. It asks the grid, which has just been read, and not the bodies, which lie far
 * apart. */
static inline bool world_found_clear_rects(const World *world, const BodyList *found,
                                           const Body *self, Box box)
{
    const Grid *grid = &world->broadphase.grid;
    uint32_t own = self->world == world ? self->slot : NO_SLOT;
    bool clear = grid->candidates.count == found->count;
    for (size_t i = 0; clear && i < found->count; i++) {
        const GridEntry *entry = &grid->entries.items[grid->candidates.items[i]];
        clear = grid->candidates.items[i] == own ||
                (entry->is_box && !box_overlaps(box, entry->bounds));
    }
    return clear;
}

/* The same as world_query_box for a box that moves by `delta`, and perhaps some that it misses by a
 * rounding error. */
bool world_query_swept(World *world, Box box, Vec delta, Among which, BodyList *found);

/* The bodies that may touch a shape: fewer than those in its bounds, if it is long and slanted. */
bool world_query_outline(World *world, const Shape *shape, Among which, BodyList *found);

static inline bool world_query_near(World *world, const Shape *shape, Among which, BodyList *found)
{
    return shape_has_outline(shape) ? world_query_outline(world, shape, which, found)
                                    : world_query_box(world, shape_bounds(shape), which, found);
}

/* Returns the part of the way, in 0..1, beyond which nothing more is wanted. It must not change or
 * search the world. */
typedef double (*CastVisitor)(void *context, Body *body);

/* Visits the same bodies as world_query_swept, roughly nearest first, but for those that the box
 * reaches only after the least part that `visit` has returned. */
bool world_cast_box(World *world, Box box, Vec delta, Among which, CastVisitor visit,
                    void *context);

/* For those that search the broadphase themselves. */

static inline Scope scope_of(Among which)
{
    return (Scope){mask_bits(which.mask), which.sets};
}

bool world_update_grid_now(World *world, Scope scope);

static inline bool world_update_grid(World *world, Scope scope)
{
    return !grid_is_behind(&world->broadphase.grid, world->bodies.count, scope) ||
           world_update_grid_now(world, scope);
}

/* `count` is that of the slots that are TRAIT_SELF_COLLIDING, and must not be 0. */
bool world_update_proxies(World *world, size_t count);

/* Bringing the grid up to date with a swarm that has just moved costs as much as this many linear
 * scans of it. So when there are no more searches than that between steps, they scan. */
enum { SCANS_PER_STEP = 48 };

bool world_has_backlog(World *world, Scope scope);

/* Call once for each search. */
static inline bool world_should_scan(World *world, Scope scope)
{
    return ++world->searches <= SCANS_PER_STEP && world->earlier_searches <= SCANS_PER_STEP &&
           world_has_backlog(world, scope);
}

/* world_query_box by a linear scan. If `line` is not NULL, it may leave out the bodies that lie
 * clear of the line through its two points. */
bool world_scan(World *world, Box area, const Vec *line, Among which, BodyList *found);

#endif
