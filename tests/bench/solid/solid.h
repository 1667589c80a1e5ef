/* A peer is a program: `PEER WORKLOAD COUNT` prints the median seconds of its last 100 steps, the
 * mean of its first 300, the deepest overlap (for a pyramid, how far the top has sunk), the mean
 * overlap, and the mean speed (for a horde, in pixels a frame). For the door it prints the frame.
 * solid.c makes the workloads; each peer defines the functions below, in pixels. */
#ifndef GRAZE_BENCH_SOLID_H
#define GRAZE_BENCH_SOLID_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RADIUS 4.0
#define BOX_SIDE 10.0
#define FRICTION 0.6
#define STEP_SECONDS (1.0 / 60)

typedef struct {
    double x, y;
} Point;

typedef enum { MEMBER, BALL, BOX } Kind; /* a member has no friction, and does not turn */

void solid_begin(double gravity);
void solid_add_wall(double x, double y, double w, double h);
void *solid_add(Kind kind, Point center);
void solid_step(void);
Point solid_position(void *body);
Point solid_velocity(void *body);
void solid_set_velocity(void *body, Point velocity);

#ifdef __cplusplus
}
#endif

#endif
