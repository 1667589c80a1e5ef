/* The same numbers as workloads.lua. */
#include "tests/bench/world/peer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FRAMES = 20, CLUMPS = 10, STRAYS = 10 };

static long long seed = 12345;

static double next_random(void)
{
    seed = seed * 16807 % 2147483647;
    return (double)seed / 2147483647;
}

void *allocate(size_t count, size_t size)
{
    void *block = calloc(count > 0 ? count : 1, size);
    if (!block) {
        perror("calloc");
        exit(1);
    }
    return block;
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_times(const void *a, const void *b)
{
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static double median(double times[FRAMES])
{
    qsort(times, FRAMES, sizeof *times, compare_times);
    return (times[FRAMES / 2 - 1] + times[FRAMES / 2]) / 2;
}

static Ball draw_ball(double side)
{
    Ball ball;
    ball.x = next_random() * side;
    ball.y = next_random() * side;
    ball.radius = 2 + next_random() * 4;
    ball.vx = (next_random() * 2 - 1) * 120;
    ball.vy = (next_random() * 2 - 1) * 120;
    return ball;
}

static void run_balls(const char *workload, int count, int setting)
{
    bool mixed = strcmp(workload, "mixed") == 0;
    bool clump = strcmp(workload, "clump") == 0;
    int total = count + (clump ? STRAYS : 0);
    Ball *balls = allocate(total, sizeof *balls);
    for (int i = 1; i <= total; i++) {
        Ball *ball = &balls[i - 1];
        *ball = draw_ball(sqrt((clump ? 40.0 : 400.0) * count));
        if (mixed && i % 100 == 0)
            ball->radius *= 20;
        if (mixed && i % 2 == 0)
            ball->vx = ball->vy = 0;
        if (clump)
            ball->x += i > count ? 1e9 : i % CLUMPS * 1e6;
    }
    balls_begin(balls, total, setting);
    double times[FRAMES];
    long pairs = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = cpu_seconds();
        pairs += balls_frame();
        times[frame] = cpu_seconds() - start;
    }
    printf("%g %ld\n", median(times), pairs);
    free(balls);
}

static void time_rays(const Ray *rays, int count)
{
    double times[FRAMES];
    double distance = 0;
    int hits = 0;
    for (int pass = 0; pass < FRAMES; pass++) {
        double start = cpu_seconds();
        distance = hits = 0;
        for (int i = 0; i < count; i++) {
            double t = tiles_raycast(&rays[i]);
            hits += t <= 1;
            distance += t <= 1 ? t * RAY_LENGTH : 0;
        }
        times[pass] = (cpu_seconds() - start) / count;
    }
    printf("%g %d %.1f\n", median(times), hits, distance);
}

static void run_rays(int count, int setting)
{
    static Tile solid[MAP_SIDE * MAP_SIDE], open[MAP_SIDE * MAP_SIDE];
    int solid_count = 0, open_count = 0;
    for (int row = 0; row < MAP_SIDE; row++) {
        for (int column = 0; column < MAP_SIDE; column++) {
            bool border = row % (MAP_SIDE - 1) == 0 || column % (MAP_SIDE - 1) == 0;
            Tile *tile =
                next_random() < 0.2 || border ? &solid[solid_count++] : &open[open_count++];
            *tile = (Tile){column * TILE, row * TILE};
        }
    }
    Ray *rays = allocate(count, sizeof *rays);
    for (int i = 0; i < count; i++) {
        Tile place = open[(int)(next_random() * open_count)];
        double angle = next_random() * 2 * M_PI;
        rays[i] = (Ray){place.x + TILE / 2.0, place.y + TILE / 2.0, cos(angle) * RAY_LENGTH,
                        sin(angle) * RAY_LENGTH};
    }
    tiles_begin(solid, solid_count, setting);
    time_rays(rays, count);
    free(rays);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        (void)fprintf(stderr, "usage: %s swarm|mixed|clump|rays COUNT [SETTING]\n", argv[0]);
        return 2;
    }
    int count = (int)strtol(argv[2], NULL, 10);
    int setting = argc > 3 ? (int)strtol(argv[3], NULL, 10) : 0;
    if (strcmp(argv[1], "rays") == 0)
        run_rays(count, setting);
    else
        run_balls(argv[1], count, setting);
    return 0;
}
