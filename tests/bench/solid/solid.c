#include "solid.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_BODIES = 100000, FRAMES = 600, TIMED = 100, EARLY = 300, PATIENCE = 5000 };

static void *bodies[MOST_BODIES];
static Point places[MOST_BODIES];
static int count;
static double size;

static double next_random(void)
{
    static long long state = 12345;
    state = state * 16807 % 2147483647;
    return (double)state / 2147483647;
}

static void add_lattice(Kind kind, int wanted, int columns)
{
    for (; count < wanted; count++) {
        int row = count / columns;
        double x = count % columns * 12 + 5 + 2 * next_random();
        bodies[count] = solid_add(kind, (Point){x, row * 12 + 5 + 2 * next_random()});
    }
}

static void head_for(void *body, double x, double y)
{
    Point at = solid_position(body);
    double scale = 60 / fmax(hypot(x - at.x, y - at.y), 1e-9);
    solid_set_velocity(body, (Point){(x - at.x) * scale, (y - at.y) * scale});
}

static int door(void)
{
    solid_add_wall(size + 20, -2000, 20, 1980 + size / 2);
    solid_add_wall(size + 20, size / 2 + 20, 20, 2000);
    for (int frame = 0; frame < PATIENCE; frame++) {
        int through = 0;
        for (int i = 0; i < count; i++) {
            Point at = solid_position(bodies[i]);
            through += at.x > size + 40;
            head_for(bodies[i], at.x > size + 40 ? at.x + 1 : size + 50,
                     at.x > size + 40 ? at.y : size / 2);
        }
        if (through >= 0.95 * count)
            return frame;
        solid_step();
    }
    return PATIENCE;
}

/* Of doubles, or of points by x. */
static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_overlaps(void)
{
    double deepest = 0, sum = 0, pairs = 0;
    qsort(places, (size_t)count, sizeof *places, compare);
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count && places[j].x - places[i].x < 2 * RADIUS; j++) {
            double depth = 2 * RADIUS - hypot(places[j].x - places[i].x, places[j].y - places[i].y);
            deepest = fmax(deepest, depth);
            sum += fmax(depth, 0);
            pairs += depth > 0;
        }
    }
    printf("%g %g ", deepest, sum / fmax(pairs, 1));
}

static void run(bool horde, int rows)
{
    double times[TIMED], early = 0, motion = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < count && horde; i++) {
            places[i] = solid_position(bodies[i]);
            head_for(bodies[i], size / 2, size / 2);
        }
        clock_t start = clock();
        solid_step();
        times[frame % TIMED] = (double)(clock() - start) / CLOCKS_PER_SEC;
        early += frame < EARLY ? times[frame % TIMED] / EARLY : 0;
    }
    for (int i = 0; i < count; i++) {
        Point at = solid_position(bodies[i]);
        Point way =
            horde ? (Point){at.x - places[i].x, at.y - places[i].y} : solid_velocity(bodies[i]);
        motion += hypot(way.x, way.y) / count;
        places[i] = at;
    }
    qsort(times, TIMED, sizeof *times, compare);
    printf("%g %g ", (times[TIMED / 2 - 1] + times[TIMED / 2]) / 2, early);
    if (rows > 0)
        printf("%g 0 ", places[count - 1].y - (5 - 10 * rows));
    else
        print_overlaps();
    printf("%g\n", motion);
}

int main(int argc, char **argv)
{
    int wanted = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 0;
    bool pyramid = wanted > 0 && strcmp(argv[1], "pyramid") == 0;
    if (wanted < 1 || wanted > (pyramid ? 400 : MOST_BODIES))
        return 2;
    int columns = (int)ceil(sqrt(wanted));
    bool pile = strcmp(argv[1], "pile") == 0;
    size = 12 * columns;
    solid_begin(pyramid || pile ? 100 : 0);
    if (pyramid) {
        solid_add_wall(-2000, 0, 4000, 20);
        for (int row = 0; row < wanted; row++) {
            for (int j = 0; j < wanted - row; j++)
                bodies[count++] = solid_add(BOX, (Point){5 * row + 10 * j + 5, -5 - 10 * row});
        }
    } else if (pile) {
        solid_add_wall(-20, -size, 20, 2 * size + 20);
        solid_add_wall(size, -size, 20, 2 * size + 20);
        solid_add_wall(0, size, size, 20);
    }
    if (!pyramid)
        add_lattice(pile ? BALL : MEMBER, wanted, columns);
    if (strcmp(argv[1], "door") == 0)
        printf("%d\n", door());
    else
        run(!pyramid && !pile, pyramid ? wanted : 0);
    return 0;
}
