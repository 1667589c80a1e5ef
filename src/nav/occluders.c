#include "nav/occluders.h"

#include "nav/bearing.h"

/* These are fetched at once: small searches would cost more than they save. */
enum { NEAR_RINGS = 4 };

/* As a part of the radius: for rounding, and for an eye that has moved off an edge. */
#define SLACK 0x1p-7

void occluders_clear(Occluders *occluders, Memory *memory)
{
    ARRAY_FREE(memory, &occluders->all);
    ARRAY_FREE(memory, &occluders->fetched);
    ARRAY_FREE(memory, &occluders->order);
    ARRAY_FREE(memory, &occluders->bodies);
}

bool find_occluders(World *world, const Selection *selection, Box area, BodyList *found)
{
    /* By bounds, so that what is found does not depend on the state of the broadphase. */
    Among which = query_among(&selection->options);
    which.sets |= SCOPE_BY_BOUNDS;
    if (!world_query_box(world, box_grow(area, selection->options.margin), which, found))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < found->count; i++) {
        body_prefetch(found->items[i]);
        if (is_selected(selection, found->items[i]))
            found->items[count++] = found->items[i];
    }
    found->count = count;
    return true;
}

/* The width of each ring grows with its number. */
static double ring_start(const Survey *survey, int ring)
{
    return survey->radius * (ring * ring / (double)(SIGHT_RINGS * SIGHT_RINGS));
}

/* Puts each new shape in the area, which is about the eye, in its ring; or in `least_ring`. */
static bool fetch(Occluders *occluders, const Survey *survey, Box area, int least_ring)
{
    BodyList *found = &occluders->bodies;
    area = box_grow(box_shift(area, survey->eye), SLACK * survey->radius);
    Box reach = box_grow((Box){survey->eye, survey->eye}, survey->radius);
    area = (Box){box_nearest(reach, area.min), box_nearest(reach, area.max)};
    if (!find_occluders(survey->world, survey->selection, area, found) ||
        !ARRAY_RESERVE(&survey->world->memory, &occluders->all,
                       occluders->all.count + found->count))
        return false;
    double scale = 1 / survey->radius;
    for (size_t i = 0; i < found->count; i++) {
        Body *body = found->items[i];
        uint64_t *word = &occluders->fetched.items[body->slot / 64],
                 bit = (uint64_t)1 << body->slot % 64;
        if (*word & bit)
            continue;
        *word |= bit;
        Box bounds = box_grow(body_bounds(body), survey->selection->options.margin);
        double part = vec_magnitude(vec_sub(box_nearest(bounds, survey->eye), survey->eye)) * scale;
        int ring = (int)(sqrt(min_of(part, 1)) * (SIGHT_RINGS - 0.01));
        uint32_t *first = &occluders->rings[ring > least_ring ? ring : least_ring];
        occluders->all.items[occluders->all.count++] = (Occluder){bounds, body, body->slot, *first};
        *first = (uint32_t)occluders->all.count;
    }
    return true;
}

bool occluders_begin(Occluders *occluders, const Survey *survey)
{
    while (occluders->all.count > 0)
        occluders->fetched.items[occluders->all.items[--occluders->all.count].slot / 64] = 0;
    while (64 * occluders->fetched.count < survey->world->bodies.count) {
        if (!ARRAY_PUSH(&survey->world->memory, &occluders->fetched, 0))
            return false;
    }
    memset(occluders->rings, 0, sizeof occluders->rings);
    return fetch(occluders, survey, box_grow((Box){0}, ring_start(survey, NEAR_RINGS)), 0);
}

/* Each quarter's slopes are cut into 64 sectors. */
#define SECTORS_PER_SLOPE 31.999

static inline int sector_of(double slope)
{
    return (int)((slope + 1) * SECTORS_PER_SLOPE);
}

static inline uint64_t sectors_between(int first, int last)
{
    return UINT64_MAX << first & UINT64_MAX >> (63 - last);
}

/* The sectors in which something is seen beyond this depth. */
static uint64_t open_sectors(const Envelope *envelope, double depth)
{
    uint64_t open = 0;
    for (size_t i = 0; i + 1 < envelope->pieces.count; i++) {
        const EnvelopePiece *piece = &envelope->pieces.items[i];
        double low = piece->start, high = piece[1].start;
        double nearness = min_of(line_nearness(piece->line, low), line_nearness(piece->line, high));
        open |= sectors_between(sector_of(low), sector_of(high)) * (nearness * depth < 1);
    }
    return open;
}

/* For a box, about the eye, that does not hold it. */
static inline bool meets_open(Box box, const uint64_t open[4])
{
    double xs[2] = {box.min.x, box.max.x}, ys[2] = {box.min.y, box.max.y};
    bool right = box.min.x > 0, left = box.max.x<0, below = box.min.y> 0, above = box.max.y < 0;
    Bearing start = bearing_of((Vec){xs[below | (!above & left)], ys[left | (!right & above)]});
    Bearing end = bearing_of((Vec){xs[above | (!below & left)], ys[right | (!left & above)]});
    uint64_t onwards = open[start.quarter] & sectors_between(sector_of(start.slope), 63);
    uint64_t up_to = sectors_between(0, sector_of(end.slope));
    if (start.quarter == end.quarter)
        return onwards & up_to;
    return onwards || open[end.quarter] & up_to || ((end.quarter - start.quarter) & 3) > 1;
}

/* Fetches the part of a ring that lies from the first open sector of a quarter to the last. */
static bool fetch_open(Occluders *occluders, const Survey *survey, int ring, int quarter,
                       uint64_t open)
{
    double near = ring_start(survey, ring), far = ring_start(survey, ring + 1);
    double low = __builtin_ctzll(open) / SECTORS_PER_SLOPE - 1;
    double high = (64 - __builtin_clzll(open)) / SECTORS_PER_SLOPE - 1;
    Vec from = {near, min_of(low * near, low * far)}, to = {far, max_of(high * near, high * far)};
    return fetch(occluders, survey, box_around(turned(from, quarter), turned(to, quarter)), ring);
}

bool occluders_take_ring(Occluders *occluders, const Survey *survey, int ring,
                         const Envelope quarters[4])
{
    Memory *memory = &survey->world->memory;
    uint64_t open[4];
    occluders->bodies.count = 0;
    if (ring < NEAR_RINGS && !occluders->rings[ring])
        return true;
    for (int quarter = 0; ring > 0 && quarter < 4; quarter++) {
        open[quarter] = open_sectors(&quarters[quarter], ring_start(survey, ring));
        if (ring >= NEAR_RINGS && open[quarter] &&
            !fetch_open(occluders, survey, ring, quarter, open[quarter]))
            return false;
    }
    if (!ARRAY_RESERVE(memory, &occluders->order, 2 * occluders->all.count + 1) ||
        !ARRAY_RESERVE(memory, &occluders->bodies, occluders->all.count))
        return false;
    uint64_t *order = occluders->order.items;
    size_t count = 0;
    for (uint32_t i = occluders->rings[ring]; i; i = occluders->all.items[i - 1].next) {
        const Occluder *shape = &occluders->all.items[i - 1];
        order[count] = (uint64_t)shape->slot << 32 | (i - 1);
        count += ring == 0 || meets_open(box_shift(shape->bounds, vec_neg(survey->eye)), open);
    }
    sort_keys(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        occluders->bodies.items[i] = occluders->all.items[(uint32_t)order[i]].body;
    occluders->bodies.count = count;
    return true;
}
