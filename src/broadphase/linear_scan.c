/* Looks through every proxy, for when that is quicker than to bring the grid up to date. */
#include "base/f64x2.h"
#include "broadphase/broadphase.h"

typedef struct {
    f64x2 min, max;
    Vec from, direction; /* of the line; zero if there is none */
    double unit, slack;
} Sieve;

static inline bool may_touch_area(const Sieve *sieve, Vec at, double reach)
{
    f64x2 position = {at.x, at.y};
    return i64x2_all(f64x2_max(sieve->min - position, position - sieve->max) <= reach);
}

static inline double reach_of(const Sieve *sieve, SapProxy proxy)
{
    return (proxy.w + proxy.h) * sieve->unit + sieve->slack;
}

size_t sap_scan(const Sap *sap, const Vec *positions, uint32_t first, uint32_t end, Box area,
                const Vec *line, uint32_t *out)
{
    Sieve sieve = {.min = {area.min.x, area.min.y},
                   .max = {area.max.x, area.max.y},
                   .unit = sap->plan.unit,
                   .slack = box_magnitude(area) * 0x1p-44};
    if (line) {
        sieve.from = line[0];
        sieve.direction = vec_unit(vec_sub(line[1], line[0]));
    }
    const SapProxy *proxies = sap->proxies.items;
    uint32_t known = end < sap->proxies.count ? end : (uint32_t)sap->proxies.count;
    size_t count = 0;
    uint32_t id = first;
    for (; id < known; id++) {
        double reach = reach_of(&sieve, proxies[id]);
        if (proxies[id].tag & TAG_ABSENT ||
            (may_touch_area(&sieve, positions[id], reach) &&
             fabs(vec_cross(sieve.direction, vec_sub(positions[id], sieve.from))) <= reach))
            out[count++] = id;
    }
    for (; id < end; id++)
        out[count++] = id;
    return count;
}
