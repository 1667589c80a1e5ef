/* The practical limit: one grid made for this one workload, which knows the bounds and the largest
 * size. A counting sort each frame, an array for each field, and no branch on any candidate. */
#include "tests/bench/world/peer.h"

#include <math.h>
#include <string.h>

enum { MARGIN = 60, USUAL_RUN = 4, BATCH = 1024, LONGEST_RUN = 1024 };

static int count, columns, cells;
static double per_cell;
static double *xs, *ys, *radii, *vxs, *vys, *sorted_xs, *sorted_ys, *sorted_radii;
static int *cell_of, *sorted_cells, *starts;

/* The setting is the size of a cell. */
void balls_begin(Ball *balls, int ball_count, int setting)
{
    count = ball_count;
    per_cell = 1.0 / setting;
    columns = (int)((sqrt(400.0 * count) + 2 * MARGIN) * per_cell) + 2;
    cells = columns * (columns + 2);
    double **fields[] = {&xs, &ys, &radii, &vxs, &vys, &sorted_xs, &sorted_ys, &sorted_radii};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        *fields[i] = allocate(count, sizeof(double));
    cell_of = allocate(count, sizeof(int));
    sorted_cells = allocate(count, sizeof(int));
    starts = allocate(cells, sizeof(int));
    for (int i = 0; i < count; i++) {
        xs[i] = balls[i].x;
        ys[i] = balls[i].y;
        radii[i] = balls[i].radius;
        vxs[i] = balls[i].vx;
        vys[i] = balls[i].vy;
    }
}

static void move_and_sort(void)
{
    const int n = count, width = columns, cell_count = cells;
    const double scale = per_cell;
    memset(starts, 0, cell_count * sizeof *starts);
    for (int i = 0; i < n; i++) {
        double x = xs[i] += vxs[i] * FRAME_SECONDS;
        double y = ys[i] += vys[i] * FRAME_SECONDS;
        cell_of[i] = (int)((y + MARGIN) * scale) * width + (int)((x + MARGIN) * scale);
    }
    for (int i = 0; i < n; i++)
        starts[cell_of[i]]++;
    for (int cell = 0, sum = 0; cell < cell_count; cell++)
        starts[cell] = sum += starts[cell];
    for (int i = 0; i < n; i++) {
        int cell = cell_of[i];
        int place = --starts[cell];
        sorted_xs[place] = xs[i];
        sorted_ys[place] = ys[i];
        sorted_radii[place] = radii[i];
        sorted_cells[place] = cell;
    }
}

typedef struct {
    int a[BATCH + 2 * LONGEST_RUN], b[BATCH + 2 * LONGEST_RUN];
} Candidates;

static inline int add_run(Candidates *candidates, int found, int a, int first, int end)
{
    for (int i = 0; i < USUAL_RUN; i++) {
        candidates->a[found + i] = a;
        candidates->b[found + i] = first + i;
    }
    for (int i = USUAL_RUN; i < end - first; i++) {
        candidates->a[found + i] = a;
        candidates->b[found + i] = first + i;
    }
    return found + end - first;
}

long balls_frame(void)
{
    move_and_sort();
    static Candidates candidates;
    const int n = count, width = columns;
    long pairs = 0;
    for (int i = 0; i < n;) {
        int found = 0;
        for (; i < n && found < BATCH; i++) {
            const int *start = &starts[sorted_cells[i]];
            found = add_run(&candidates, found, i, i + 1, start[2]);
            found = add_run(&candidates, found, i, start[width - 1], start[width + 2]);
        }
        for (int k = 0; k < found; k++) {
            int a = candidates.a[k], b = candidates.b[k];
            double dx = sorted_xs[a] - sorted_xs[b], dy = sorted_ys[a] - sorted_ys[b];
            double reach = sorted_radii[a] + sorted_radii[b];
            pairs += dx * dx + dy * dy < reach * reach;
        }
    }
    return pairs;
}

static bool solid[MAP_SIDE][MAP_SIDE];

void tiles_begin(Tile *tiles, int tile_count, int setting)
{
    (void)setting;
    for (int i = 0; i < tile_count; i++)
        solid[(int)tiles[i].y / TILE][(int)tiles[i].x / TILE] = true;
}

/* Steps from tile to tile. The map's border is solid, so it needs no test of bounds. */
double tiles_raycast(const Ray *ray)
{
    int column = (int)ray->x / TILE, row = (int)ray->y / TILE;
    double per_column = TILE / fabs(ray->dx), per_row = TILE / fabs(ray->dy);
    double next_x = ((column + (ray->dx > 0)) * TILE - ray->x) / ray->dx;
    double next_y = ((row + (ray->dy > 0)) * TILE - ray->y) / ray->dy;
    for (;;) {
        bool across = next_x < next_y;
        double t = across ? next_x : next_y;
        column += across * (ray->dx > 0 ? 1 : -1);
        row += !across * (ray->dy > 0 ? 1 : -1);
        next_x += across * per_column;
        next_y += !across * per_row;
        if (t > 1 || solid[row][column])
            return t;
    }
}
