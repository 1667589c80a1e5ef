/* Sweep-and-prune: finds the pairs among many boxes that all move. It keeps the size of each, and
 * is shown their positions. The boxes are quantised and binned into rows, and each row is sorted
 * and swept from left to right. That alone settles most pairs of circles and rects; the caller
 * settles the rest. So the plan decides how long this takes, and never the result. */
#ifndef GRAZE_BROADPHASE_SAP_H
#define GRAZE_BROADPHASE_SAP_H

#include "broadphase/sap_plan.h"

enum {
    TAG_ID = BROADPHASE_ID_LIMIT - 1,
    TAG_BOX = 1 << BROADPHASE_ID_BITS,    /* otherwise a circle */
    TAG_CORNER = 2 << BROADPHASE_ID_BITS, /* its position is its least corner, not its centre */
    TAG_VAGUE = 4 << BROADPHASE_ID_BITS,  /* only the caller can tell whether it makes a pair */
    TAG_ABSENT = 8 << BROADPHASE_ID_BITS, /* it takes no part */
    TAG_QUIET = 16 << BROADPHASE_ID_BITS, /* the caller may ask for no pairs of two such */
};

enum { PROXY_SIZE_LIMIT = 1 << 16 };

typedef struct {
    uint16_t w, h; /* in the plan's units, rounded up with some to spare */
    uint32_t tag;  /* the id and TAG_ flags */
} SapProxy;

/* It holds the bounds, rounded down. */
typedef struct {
    int32_t x, y;
    uint16_t w, h;
    uint32_t tag;
} QuantisedBox;

/* A row's part of sap.boxes. If it is too small, `next` counts on past `limit`. */
typedef struct {
    uint32_t next, limit;
} SapRow;

typedef struct {
    SapPlan plan;
    ARRAY(SapProxy) proxies; /* by id; those from proxies.count on are absent */
    ARRAY(SapRow) rows;      /* as they were last filled; none after a change of plan */
    ARRAY(QuantisedBox) boxes;
    int32_t least_x, most_x;
    ARRAY(QuantisedBox) sorted; /* one row */
    ARRAY(int32_t) edges;       /* its left, top and bottom edges, as three arrays */
    ARRAY(uint32_t) tally;      /* for sorting it */
} Sap;

/* Where the pairs go. */
typedef struct {
    void *context;
    /* Told of each id that takes no part, perhaps more than once. */
    void (*left_out)(void *context, uint32_t id);
    /* Takes pairs that surely overlap, and others that may; it may overwrite those. */
    bool (*take)(void *context, const Pair *sure, size_t sure_count, Pair *doubtful,
                 size_t doubtful_count);
    bool omits_quiet;
} PairSink;

void sap_clear(Sap *sap, Memory *memory);

/* Fits the plan to a sample of `count` boxes. True if every proxy must be set again. */
bool sap_replan(Sap *sap, SapSample *sample, size_t count);

/* Gives a proxy to each id below `count`. The new ones must then be set or dropped. */
bool sap_extend(Sap *sap, Memory *memory, size_t count);

/* `size` is the diameter or the sides, and `flags` are TAG_ flags. One too large is left absent. */
static inline void sap_set_proxy(Sap *sap, uint32_t id, Vec size, uint32_t flags)
{
    const double spare = 1.125; /* covers the rounding of a position, and of the true bounds */
    double scale = sap->plan.units.scale;
    int halved = !(flags & TAG_CORNER);
    scale = halved ? scale / 2 : scale;
    uint32_t w = (uint32_t)min_of(size.x * scale + spare, PROXY_SIZE_LIMIT) << halved;
    uint32_t h = (uint32_t)min_of(size.y * scale + spare, PROXY_SIZE_LIMIT) << halved;
    uint32_t tag = (w | h) < PROXY_SIZE_LIMIT ? id | flags : TAG_ABSENT;
    sap->proxies.items[id] = (SapProxy){(uint16_t)w, (uint16_t)h, tag};
}

static inline void sap_drop_proxy(Sap *sap, uint32_t id)
{
    if (id < sap->proxies.count)
        sap->proxies.items[id] = (SapProxy){.tag = TAG_ABSENT};
}

/* Bounds on the size of what an id stands for. */
typedef struct {
    double thickness; /* no more than the shorter side of its bounds */
    double reach;     /* no less than the distance from its position to any part of it */
} SapExtent;

/* False unless the id has a proxy, and that is of a circle or a rect. */
static inline bool sap_extent(const Sap *sap, uint32_t id, SapExtent *out)
{
    if (id >= sap->proxies.count)
        return false;
    SapProxy proxy = sap->proxies.items[id];
    double unit = sap->plan.unit;
    *out = (SapExtent){((proxy.w < proxy.h ? proxy.w : proxy.h) - 3) * unit,
                       (proxy.w + proxy.h) * unit};
    return !(proxy.tag & TAG_ABSENT) && (proxy.tag & (TAG_BOX | TAG_CORNER)) != TAG_BOX;
}

/* Finds every pair of the proxies that are present. */
bool sap_find_pairs(Sap *sap, Memory *memory, const Vec *positions, const PairSink *sink);

/* For sap.c: sorts and sweeps one row, whose boxes it may reorder. */
bool sap_sweep_row(Sap *sap, Memory *memory, uint32_t row, QuantisedBox *boxes, size_t count,
                   const PairSink *sink);

#endif
