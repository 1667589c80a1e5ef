/* A peer is a program: `PEER WORKLOAD COUNT [SETTING]` prints its seconds, then its answers.
 * peer.c makes the workloads and keeps the time; each peer defines the functions below. */
#ifndef GRAZE_BENCH_PEER_H
#define GRAZE_BENCH_PEER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TILE = 16, MAP_SIDE = 200, RAY_LENGTH = 400 };

#define FRAME_SECONDS (1.0 / 60)

typedef struct {
    double x, y, radius, vx, vy;
} Ball;

typedef struct {
    double x, y;
} Tile;

typedef struct {
    double x, y, dx, dy;
} Ray;

/* `setting` is the peer's own; 0 if none was given. */
void balls_begin(Ball *balls, int count, int setting);

/* Moves every ball, and counts the pairs that overlap. */
long balls_frame(void);

void tiles_begin(Tile *tiles, int count, int setting);

/* The part of the way at which the ray first hits; above 1 for a miss. */
double tiles_raycast(const Ray *ray);

/* Zeroed. Exits if memory runs out. */
void *allocate(size_t count, size_t size);

static inline void ball_move(Ball *ball)
{
    ball->x += ball->vx * FRAME_SECONDS;
    ball->y += ball->vy * FRAME_SECONDS;
}

static inline bool balls_overlap(const Ball *a, const Ball *b)
{
    double dx = a->x - b->x, dy = a->y - b->y, reach = a->radius + b->radius;
    return dx * dx + dy * dy < reach * reach;
}

/* For a ray that starts outside the tile and runs along neither axis. */
static inline double tile_raycast(const Tile *tile, const Ray *ray)
{
    double near_x = ray->dx > 0 ? tile->x : tile->x + TILE;
    double near_y = ray->dy > 0 ? tile->y : tile->y + TILE;
    double in_x = (near_x - ray->x) / ray->dx, in_y = (near_y - ray->y) / ray->dy;
    double out_x = (2 * tile->x + TILE - near_x - ray->x) / ray->dx;
    double out_y = (2 * tile->y + TILE - near_y - ray->y) / ray->dy;
    double in = in_x > in_y ? in_x : in_y;
    return in >= 0 && in <= out_x && in <= out_y ? in : 2;
}

#ifdef __cplusplus
}
#endif

#endif
