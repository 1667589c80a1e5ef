#include "mover/legacy.h"

#include "mover/shape_cast.h"
#include "world/search.h"

/* A character or a crate is at most this many times as long as it is thick, or as what shoves it.
 */
#define STOUTEST 4

/* A line of this many tiles is long enough, however large the platform. */
enum { TILE_LIMIT = 64 };

typedef struct {
    Push *push;
    const Body *tile;
    Box bounds;
} Tiling;

static bool may_be_level(const Tiling *tiling, const Body *other)
{
    return body_owner(other) != tiling->tile && body_owner(other) != tiling->push->platform &&
           !legacy_is_loose(other) && !other->sensor;
}

static const BodyList *bodies_within(const Tiling *tiling, Box area)
{
    Push *push = tiling->push;
    push->failed |= !world_query_box(push->world, area, (Among){NULL, ALL_SETS | SCOPE_BY_BOUNDS},
                                     &push->scratch->found);
    return &push->scratch->found;
}

static bool stands_alone(Tiling *tiling)
{

    const BodyList *found = bodies_within(tiling, box_grow(tiling->bounds, USUAL_DEPTH));
    for (size_t i = 0; i < found->count; i++) {
        if (may_be_level(tiling, found->items[i]))
            return false;
    }
    return true;
}

static bool has_tile_at(Tiling *tiling, Vec offset)
{

    Box place = box_shift(tiling->bounds, offset);
    double slack = USUAL_DEPTH + NOISE_PER_UNIT * box_magnitude(place);
    Vec middle = vec_midpoint(place.min, place.max);
    const BodyList *found = bodies_within(tiling, (Box){middle, middle});
    for (size_t i = 0; i < found->count; i++) {
        const Body *other = found->items[i];
        Box bounds = body_bounds(other);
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

bool legacy_is_level(Push *push, const Body *body)
{
    if (legacy_is_loose(body))
        return false;
    if (body->role == ROLE_FIRM || body->one_way)
        return true;
    Tiling tiling = {push, body, body_bounds(body)};
    Vec size = box_size(tiling.bounds);
    double span = vec_magnitude(box_size(body_bounds(push->platform)));
    /* A lone body that is wide may be all the ground there is. An upright one is no pillar. */
    if (size.x <= size.y && size.y <= STOUTEST * size.x && stands_alone(&tiling))
        return false;
    double wide = max_of(span, STOUTEST * min_of(size.y, span));
    double tall = max_of(span, STOUTEST * min_of(size.x, span));
    /* The top of a column may as well be a crate that stands on deep ground. */
    return size.x > wide || size.y > tall || is_in_line(&tiling, (Vec){size.x, 0}, wide) ||
           (has_tile_at(&tiling, (Vec){0, -size.y}) && is_in_line(&tiling, (Vec){0, size.y}, tall));
}

/* What has served as a wall in a crush must still be one when the platform gets to it. */
void legacy_assign_roles(Push *push)
{
    PushScratch *scratch = push->scratch;
    for (size_t i = 0; i < scratch->order.count; i++) {
        const Rider *rider = &scratch->riders.items[scratch->order.items[i]];
        if (!vec_equal(rider->start, body_position(rider->body)))
            body_take_role(rider->body, ROLE_CARGO);
    }
    for (size_t i = push->first_hit; i < push->hits->count && !push->loose; i++) {
        const Hit *hit = &push->hits->items[i];
        if (response_blocks(hit->response) && rider_of(scratch, hit->body)->crushed &&
            !legacy_is_loose(hit->other))
            body_owner(hit->other)->role = ROLE_FIRM;
    }
}
