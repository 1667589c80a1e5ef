#include "mover/legacy.h"

#include "mover/shape_cast.h"
#include "world/search.h"

/* A character or a crate is at most this many times as long as it is thick, or as what shoves it.
 */
#define STOUTEST 4

/* A line of this many tiles is long enough, however large the platform. */
enum { TILE_LIMIT = 64 };

typedef struct {
    World *world;
    const Body *tile, *platform;
    Box bounds;
    bool failed;
} Tiling;

static bool may_be_level(const Tiling *tiling, const Body *other)
{
    return other != tiling->tile && other != tiling->platform && !body_is_loose(other) &&
           !other->sensor;
}

static bool stands_alone(Tiling *tiling)
{
    World *world = tiling->world;
    tiling->failed |= !world_gather(world, box_grow(tiling->bounds, USUAL_DEPTH), NULL);
    for (size_t i = 0; i < world->found.count && !tiling->failed; i++) {
        if (may_be_level(tiling, world->found.items[i]))
            return false;
    }
    return true;
}

static bool has_tile_at(Tiling *tiling, Vec offset)
{
    World *world = tiling->world;
    Box place = box_shift(tiling->bounds, offset);
    double slack = USUAL_DEPTH + NOISE_PER_UNIT * box_magnitude(place);
    Vec middle = vec_midpoint(place.min, place.max);
    tiling->failed |= !world_gather(world, (Box){middle, middle}, NULL);
    for (size_t i = 0; i < world->found.count && !tiling->failed; i++) {
        const Body *other = world->found.items[i];
        Box bounds = shape_bounds(&other->shape);
        if (may_be_level(tiling, other) && box_within(bounds, box_grow(place, slack)) &&
            box_within(place, box_grow(bounds, slack)))
            return true;
    }
    return false;
}

/* Whether the tiles in line with this one, each `pitch` from the last, are longer than `length`. */
static bool is_in_line(Tiling *tiling, Vec pitch, double length)
{
    int count = 1;
    for (int way = -1; way <= 1; way += 2) {
        for (int i = 1; has_tile_at(tiling, vec_scale(pitch, way * i)); i++) {
            if (++count * vec_magnitude(pitch) > length || count == TILE_LIMIT)
                return true;
        }
    }
    return false;
}

bool world_is_level(World *world, const Body *body, const Body *platform, bool *out)
{
    *out = !body_is_loose(body);
    if (!*out || body->role == ROLE_FIRM || body->one_way)
        return true;
    Tiling tiling = {world, body, platform, shape_bounds(&body->shape), false};
    Vec size = box_size(tiling.bounds);
    double span = vec_magnitude(box_size(shape_bounds(&platform->shape)));
    /* A lone body that is wide may be all the ground there is. An upright one is no pillar. */
    if (size.x <= size.y && size.y <= STOUTEST * size.x && stands_alone(&tiling)) {
        *out = false;
        return !tiling.failed;
    }
    double wide = max_of(span, STOUTEST * min_of(size.y, span));
    double tall = max_of(span, STOUTEST * min_of(size.x, span));
    /* The top of a column may as well be a crate that stands on deep ground. */
    *out = size.x > wide || size.y > tall || is_in_line(&tiling, (Vec){size.x, 0}, wide) ||
           (has_tile_at(&tiling, (Vec){0, -size.y}) && is_in_line(&tiling, (Vec){0, size.y}, tall));
    return !tiling.failed;
}
