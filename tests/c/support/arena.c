#include "support/arena.h"

#include "geom/collide.h"

#include <stdlib.h>

enum { CELL = 20, CELLS = MAZE_SIDE / CELL };

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size)
{
    Arena *arena = context;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    if (new_size > old_size && arena->allocations_left == 0)
        return NULL;
    arena->allocations_left -= arena->allocations_left > 0;
    return realloc(block, new_size);
}

Arena *arena_new(Vec origin)
{
    Arena *arena = malloc(sizeof *arena);
    if (!arena)
        abort();
    arena->origin = origin;
    arena->scale = 1;
    arena->count = 0;
    arena->allocations_left = -1;
    world_init(&arena->world, reallocate, arena);
    return arena;
}

void arena_free(Arena *arena)
{
    world_clear(&arena->world);
    free(arena);
}

Body *arena_add_made(Arena *arena)
{
    Body *body = &arena->bodies[arena->count];
    body_init(body, &arena->made[arena->count++].shape);
    if (arena->count == ARENA_CAPACITY || !world_add(&arena->world, body))
        abort();
    return body;
}

Vec arena_place(const Arena *arena, Vec point)
{
    return vec_scale(vec_add(point, arena->origin), arena->scale);
}

Body *arena_rect(Arena *arena, double x, double y, double w, double h)
{
    Vec at = arena_place(arena, (Vec){x, y});
    arena->made[arena->count].shape = shape_rect(at.x, at.y, w * arena->scale, h * arena->scale);
    return arena_add_made(arena);
}

Body *arena_circle(Arena *arena, double x, double y, double radius)
{
    Vec at = arena_place(arena, (Vec){x, y});
    arena->made[arena->count].shape = shape_circle(at.x, at.y, radius * arena->scale);
    return arena_add_made(arena);
}

Body *arena_capsule(Arena *arena, Vec from, Vec to, double radius)
{
    MadeShape *made = &arena->made[arena->count];
    SegmentStorage *storage = (void *)made->storage;
    from = arena_place(arena, from);
    to = arena_place(arena, to);
    radius *= arena->scale;
    made->shape =
        radius > 0 ? shape_capsule(storage, from, to, radius) : shape_segment(storage, from, to);
    return arena_add_made(arena);
}

Body *arena_polygon(Arena *arena, Vec at, const Vec *points, int count)
{
    Vec placed[MADE_MAX_POINTS];
    for (int i = 0; i < count; i++)
        placed[i] = arena_place(arena, vec_add(points[i], at));
    if (!make_polygon_of(placed, count, &arena->made[arena->count]))
        abort();
    return arena_add_made(arena);
}

Body *arena_walker(Arena *arena, WalkerKind kind, Vec at)
{
    static const Vec kite[] = {{0, 6}, {-5, -1}, {-2, -5.5}, {3, -5}, {6, 0}};
    static const Vec arrow[] = {{0, 6}, {-6, -5}, {0, -1}, {6, -5}};
    Vec arm = {1.5, 2.5};
    switch (kind) {
    case WALKER_BOX:
        return arena_rect(arena, at.x - 6, at.y - 5, 12, 10.1);
    case WALKER_CAPSULE:
        return arena_capsule(arena, vec_sub(at, arm), vec_add(at, arm), 3.3);
    case WALKER_POLYGON:
        return arena_polygon(arena, at, kite, 5);
    case WALKER_CONCAVE:
        return arena_polygon(arena, at, arrow, 4);
    case WALKER_SEGMENT:
        return arena_capsule(arena, vec_sub(at, arm), vec_add(at, arm), 0);
    default:
        return arena_circle(arena, at.x, at.y, kind == WALKER_CIRCLE ? 5.05 : 0);
    }
}

static void fill_cell(Arena *arena, ShapeMaker *maker, Vec at)
{
    static const Vec slopes[2][3] = {{{0, 20}, {20, 0}, {20, 20}}, {{0, 7.3}, {20, 20}, {0, 20}}};
    static const Vec notch[] = {{0, 0}, {10, 18}, {20, 0}, {20, 20}, {0, 20}};
    int choice = maker_below(maker, 28);
    double size = maker_fraction(maker);
    if (choice < 3) {
        arena_rect(arena, at.x, at.y, CELL, CELL);
    } else if (choice < 5) {
        arena_polygon(arena, at, slopes[choice - 3], 3);
    } else if (choice == 5) {
        arena_circle(arena, at.x + 10, at.y + 10, 12 * size);
    } else if (choice == 6) {
        arena_polygon(arena, at, notch, 5);
    } else if (choice == 7) {
        arena_capsule(arena, at, vec_add(at, (Vec){20 * size, 20}), 2 * maker_below(maker, 2));
    } else if (choice == 8 && size < 0.4) {
        /* A wedge of a few degrees, wide enough at its mouth to get into. */
        Vec tip = vec_add(at, (Vec){60 + 100 * size, 8});
        arena_capsule(arena, at, tip, 0);
        arena_polygon(arena, at, (Vec[]){{0, 16}, vec_sub(tip, at), {0, 17}}, 3);
    }
}

void arena_maze(Arena *arena, ShapeMaker *maker)
{
    for (int i = 0; i < CELLS; i++) {
        double low = i * CELL, high = low + CELL;
        arena_rect(arena, low, MAZE_SIDE, CELL, CELL);
        arena_rect(arena, -CELL, low, CELL, CELL);
        arena_capsule(arena, (Vec){low, 0}, (Vec){high, 0}, 0);
        arena_capsule(arena, (Vec){MAZE_SIDE, low}, (Vec){MAZE_SIDE, high}, 0);
        for (int row = 0; row < CELLS; row++)
            fill_cell(arena, maker, (Vec){low, row * CELL});
    }
}

void arena_drop(Arena *arena, ShapeMaker *maker, Body *body)
{
    do {
        double x = (arena->origin.x + MAZE_SIDE * maker_fraction(maker)) * arena->scale;
        body_set_position(
            body, (Vec){x, (arena->origin.y + MAZE_SIDE * maker_fraction(maker)) * arena->scale});
    } while (arena_overlapped(arena, body) || !arena_in_maze(arena, body));
}

bool arena_in_maze(const Arena *arena, const Body *body)
{
    /* The inner side of a wall of tiles is a sum, and rounded. */
    Box maze = {arena_place(arena, (Vec){-CELL, 0}),
                arena_place(arena, (Vec){MAZE_SIDE, MAZE_SIDE})};
    maze.min.x += CELL * arena->scale;
    return box_within(body_bounds(body), maze);
}

const Body *arena_overlapped(const Arena *arena, const Body *body)
{
    Box bounds = body_bounds(body);
    for (int i = 0; i < arena->count; i++) {
        const Body *other = &arena->bodies[i];
        if (other != body && box_touches(bounds, body_bounds(other)) &&
            shape_overlaps(SHAPE_OF(body), SHAPE_OF(other)))
            return other;
    }
    return NULL;
}

/* Looks at ever longer distances past the first overlap, so that no wall is too thin for it. */
static double depth_in(const Shape *shape, Vec delta, const Shape *obstacle, double scale)
{
    Impact impact;
    if (!shape_sweep(shape, delta, obstacle, &impact))
        return 0;
    double deepest = 0, length = vec_length(delta);
    for (int doublings = -3; doublings < 6; doublings++) {
        double t = min_of(impact.t + ldexp(scale, doublings) / length, 1);
        Shape there = shape_moved(shape, vec_scale(delta, t));
        Contact contact;
        if (shape_contact(&there, obstacle, &contact))
            deepest = max_of(deepest, contact.depth);
        if (t == 1)
            break;
    }
    return deepest;
}

double arena_depth_on_way(const Arena *arena, const Body *body, Vec from, Vec to)
{
    Shape shape = shape_at(SHAPE_OF(body), from), end = shape_at(SHAPE_OF(body), to);
    Box way = box_union(shape_bounds(&shape), shape_bounds(&end));
    double deepest = 0;
    for (int i = 0; i < arena->count && !vec_equal(from, to); i++) {
        const Body *other = &arena->bodies[i];
        if (other != body && box_touches(way, body_bounds(other)))
            deepest =
                max_of(deepest, depth_in(&shape, vec_sub(to, from), SHAPE_OF(other), arena->scale));
    }
    return deepest;
}
