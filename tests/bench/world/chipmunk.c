/* Chipmunk's bare indexes, with no space or solver. The setting is the cell of a spatial hash, or 0
 * for the tree with velocity margins. */
#include "tests/bench/world/peer.h"

#include <chipmunk/chipmunk.h>

static cpSpatialIndex *spatial;
static Ball *all_balls;
static int count;

static cpBB ball_box(void *object)
{
    const Ball *ball = object;
    return cpBBNewForCircle(cpv(ball->x, ball->y), ball->radius);
}

static cpVect ball_velocity(void *object)
{
    const Ball *ball = object;
    return cpv(ball->vx, ball->vy);
}

void balls_begin(Ball *balls, int ball_count, int setting)
{
    all_balls = balls;
    count = ball_count;
    if (setting > 0) {
        spatial = cpSpaceHashNew(setting, 4 * count, ball_box, NULL);
    } else {
        spatial = cpBBTreeNew(ball_box, NULL);
        cpBBTreeSetVelocityFunc(spatial, ball_velocity);
    }
    for (int i = 0; i < count; i++)
        cpSpatialIndexInsert(spatial, &balls[i], (cpHashValue)i);
}

static cpCollisionID count_pair(void *a, void *b, cpCollisionID id, void *pairs)
{
    *(long *)pairs += balls_overlap(a, b);
    return id;
}

long balls_frame(void)
{
    for (int i = 0; i < count; i++)
        ball_move(&all_balls[i]);
    long pairs = 0;
    cpSpatialIndexReindexQuery(spatial, count_pair, &pairs);
    return pairs;
}

/* A hair short of the right and bottom edges, so that a tile lies in one cell of its own size. */
static cpBB tile_box(void *object)
{
    const Tile *tile = object;
    return cpBBNew(tile->x, tile->y, tile->x + TILE - 1e-9, tile->y + TILE - 1e-9);
}

void tiles_begin(Tile *tiles, int tile_count, int setting)
{
    spatial = setting > 0 ? cpSpaceHashNew(setting, 10 * tile_count, tile_box, NULL)
                          : cpBBTreeNew(tile_box, NULL);
    for (int i = 0; i < tile_count; i++)
        cpSpatialIndexInsert(spatial, &tiles[i], (cpHashValue)i);
    if (setting == 0)
        cpBBTreeOptimize(spatial);
}

static cpFloat keep_first(void *ray, void *tile, void *first)
{
    return *(double *)first = cpfmin(*(double *)first, tile_raycast(tile, ray));
}

double tiles_raycast(const Ray *ray)
{
    Ray own = *ray;
    double first = 2;
    cpSpatialIndexSegmentQuery(spatial, &own, cpv(ray->x, ray->y),
                               cpv(ray->x + ray->dx, ray->y + ray->dy), 1, keep_first, &first);
    return first;
}
