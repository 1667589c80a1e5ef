/* A world for tests of movement, and checks that use nothing of the mover or the index. */
#ifndef GRAZE_TESTS_ARENA_H
#define GRAZE_TESTS_ARENA_H

#include "mover/movement.h"
#include "support/shape_maker.h"

enum { ARENA_CAPACITY = 600 };

typedef struct {
    World world;
    Vec origin;   /* added to the coordinates given below */
    double scale; /* and then all are multiplied by this; 1 at first */
    int count;
    long allocations_left; /* the allocator refuses once this is 0; below 0, never */
    Body bodies[ARENA_CAPACITY];
    MadeShape made[ARENA_CAPACITY];
} Arena;

Arena *arena_new(Vec origin);
void arena_free(Arena *arena);

/* Where a point that is given to the functions below lies in the world. */
Vec arena_place(const Arena *arena, Vec point);

/* Adds the shape in made[count]. */
Body *arena_add_made(Arena *arena);

Body *arena_rect(Arena *arena, double x, double y, double w, double h);
Body *arena_circle(Arena *arena, double x, double y, double radius);
Body *arena_capsule(Arena *arena, Vec from, Vec to, double radius); /* a segment for radius 0 */
Body *arena_polygon(Arena *arena, Vec at, const Vec *points, int count);

typedef enum {
    WALKER_BOX,
    WALKER_CIRCLE,
    WALKER_CAPSULE,
    WALKER_POLYGON,
    WALKER_CONCAVE,
    WALKER_SEGMENT,
    WALKER_POINT,
    WALKER_KIND_COUNT
} WalkerKind;

/* A body that fits in a square of 13 about `at`. */
Body *arena_walker(Arena *arena, WalkerKind kind, Vec at);

enum { MAZE_SIDE = 240 };

/* Fills the square from 0 to MAZE_SIDE with tiles, slopes, circles, wedges and concave shapes. Two
 * sides of it are walls of tiles, and two are segments. */
void arena_maze(Arena *arena, ShapeMaker *maker);

/* Puts the body at a random free place in the maze. */
void arena_drop(Arena *arena, ShapeMaker *maker, Body *body);

bool arena_in_maze(const Arena *arena, const Body *body);

/* Another body that this one overlaps, or NULL. */
const Body *arena_overlapped(const Arena *arena, const Body *body);

/* About the deepest that the body sinks into another, on the straight way between two positions. */
double arena_depth_on_way(const Arena *arena, const Body *body, Vec from, Vec to);

#endif
