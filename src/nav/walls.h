/* The edges of a world's obstacles, each grown by the radius of the circle that must get past. The
 * centre of that circle may be anywhere that is in no wall. */
#ifndef GRAZE_NAV_WALLS_H
#define GRAZE_NAV_WALLS_H

#include "broadphase/bvh.h"
#include "nav/selection.h"
#include "nav/tangent.h"

#define NO_INDEX UINT32_MAX

/* All that lies within `radius` of the segment from a to b. The walls of a shape run clockwise, so
 * the b of each is the a of another. A circle is one wall, with a equal to b. */
typedef struct {
    Vec a, b;
    double reach; /* a hair under `radius`: only what is nearer than this is in the wall */
    double radius;
    Vec normal, normal_before; /* outwards, of this wall and of that which ends at a */
    uint32_t next;             /* of the same shape: that which ends at a, but for the last */
    uint32_t place;            /* of its run, among the leaves of its tree */
    uint32_t arcs;             /* the graph's own: the first arc round a */
    uint8_t run;               /* how many walls the run has that it begins, or 0 */
    bool has_arcs, recent, removed;
} Wall;

/* A leaf of a tree is a run of walls that follow each other by `next`: all of a tile, for one. */
enum { LONGEST_RUN = 4 };

/* What a shape was like when its walls were made. */
typedef struct {
    uint64_t id;
    double form[7];
    uint32_t walls;
} Obstacle;

typedef ARRAY(Obstacle) Obstacles;

/* A change rebuilds only the small tree, until that has grown large. */
enum { TREE_SETTLED, TREE_RECENT, TREE_COUNT };

typedef struct {
    Memory *memory;
    double radius; /* above 0 */
    ARRAY(Wall) all;
    Bvh trees[TREE_COUNT];
    Obstacles obstacles, spare_obstacles; /* in the order of id */
    IdList added, removed;                /* by the last update */
    IdList spare;
    size_t count;
    int64_t size_exponents; /* their sum, for the typical size of a wall */
} Walls;

void walls_clear(Walls *walls);

/* Whether paths go round this shape, given that it is on a layer of the mask. */
static inline bool is_obstacle(const Body *shape, const Selection *selection)
{
    BodyType type = body_type(shape);
    return !shape->sensor && type != TYPE_CHARACTER && type != TYPE_CROWD &&
           is_selected(selection, shape);
}

/* Sets `found` to all the obstacles, in the order of id. False if memory ran out. */
bool list_obstacles(World *world, const Selection *selection, BodyList *found);

/* Brings the walls into line with the world. Those in `removed` can be read until the next call.
 * If memory runs out, the walls must be cleared. */
bool walls_update(Walls *walls, const World *world, const Selection *selection);

static inline Box wall_bounds(const Wall *wall)
{
    return box_grow(box_around(wall->a, wall->b), wall->radius);
}

static inline bool wall_holds(const Wall *wall, Vec point)
{
    return distance_squared(segment_nearest(wall->a, wall->b, point), point) <
           wall->reach * wall->reach;
}

bool wall_blocks(const Wall *wall, Vec from, Vec to);

/* The same for the run that a wall begins. */
bool run_blocks(const Walls *walls, uint32_t id, Vec from, Vec to);

/* Sets `found` to the walls whose bounds touch the area, in no promised order. */
bool walls_near(const Walls *walls, Box area, IdList *found);

bool walls_block(const Walls *walls, Vec from, Vec to);

/* Whether any of the listed walls holds the point. */
bool walls_hold(const Walls *walls, const IdList *listed, Vec point);

/* A power of two. */
double walls_typical_size(const Walls *walls);

#endif
