/* A proxy is the little that the crowd needs of a body, in one dense array. A body in free flight
 * may coast: steps move its proxy alone, and leave its own memory untouched until it is wanted. */
#ifndef GRAZE_WORLD_PROXY_H
#define GRAZE_WORLD_PROXY_H

#include "world/body.h"
#include "world/slots.h"

enum {
    TAG_SLOT = (1 << SLOT_BITS) - 1,
    TAG_BOX = 1 << SLOT_BITS,     /* the position is a least corner; otherwise a circle's centre */
    TAG_VAGUE = 2 << SLOT_BITS,   /* only the body can tell whether it overlaps */
    TAG_MASKED = 4 << SLOT_BITS,  /* it does not meet every layer */
    TAG_ABSENT = 8 << SLOT_BITS,  /* removed, too large, or it does not meet its own layer */
    TAG_COASTS = 16 << SLOT_BITS, /* a step may move the proxy in place of the body */
    TAG_AHEAD = 32 << SLOT_BITS,  /* and one has */
};

enum { PROXY_SIZE_LIMIT = 1 << 16 };

typedef struct {
    Vec position;
    Vec velocity;
    uint16_t w, h; /* in the crowd's units, rounded up with some to spare */
    uint32_t tag;  /* the slot and TAG_ flags */
} Proxy;

/* Makes these slots' proxies afresh. Each must lie below crowd.proxies.count. */
void proxies_refresh(World *world, const uint32_t *slots, size_t count);

#endif
