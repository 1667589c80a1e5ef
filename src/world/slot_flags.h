/* What is known of a slot without a look at its body: bytes of flags, read eight at a time. */
#ifndef GRAZE_WORLD_SLOT_FLAGS_H
#define GRAZE_WORLD_SLOT_FLAGS_H

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#define NO_SLOT UINT32_MAX

/* In world->states. */
enum {
    SLOT_UNINDEXED = 1 << 0, /* the grid is behind the body */
    SLOT_UNSIZED = 1 << 1,   /* sweep-and-prune is behind its size or its mask */
    SLOT_UNPAIRED = 1 << 2,  /* the list of pairs is behind it */
    SLOT_MOVING = 1 << 3,    /* it has a velocity, and no type */
    SLOT_NON_SOLID = 1 << 4, /* a sensor, or its response is "cross" */
    SLOT_PLAIN = 1 << 5,     /* a lone circle or rect: a move changes nothing but its position */
    SLOT_NOTED = 1 << 6,     /* an event may yet name it, even after it is removed */
    SLOT_LIVE = 1 << 7,
    SLOT_CHANGED = SLOT_UNINDEXED | SLOT_UNSIZED | SLOT_UNPAIRED,
};

/* In world->traits. An attached shape has none of the three types. */
enum {
    TRAIT_SELF_COLLIDING = 1 << 0, /* it meets its own layer */
    TRAIT_SENSOR = 1 << 1,
    TRAIT_KINEMATIC = 1 << 2,
    TRAIT_CROWD = 1 << 3,
    TRAIT_DYNAMIC = 1 << 4,
    TRAIT_ATTACHED = 1 << 5,
    TRAIT_SET_SHIFT = 6, /* the two bits from here are its set in the broadphase */
};

enum { SLOTS_PER_WORD = 8, SLOT_BATCH = 256 };

/* Padded with zeros to a whole number of words. */
typedef ARRAY(uint8_t) SlotFlags;

/* Hands out, in order and in batches, the slots that have every one of some flags:
 *     SlotScan scan;
 *     for (slot_scan_begin(&scan, &world->traits, TRAIT_CROWD); slot_scan_next(&scan);) */
typedef struct {
    const SlotFlags *all;
    unsigned flags;
    size_t next;
    size_t count;
    uint32_t slots[SLOT_BATCH + SLOTS_PER_WORD];
} SlotScan;

void slot_scan_begin(SlotScan *scan, const SlotFlags *flagged, unsigned flags);
bool slot_scan_next(SlotScan *scan);

/* How many slots have every one of the flags. */
size_t slots_count(const SlotFlags *flagged, unsigned flags);

void slots_raise(SlotFlags *flagged, unsigned flags);
void slots_lower(SlotFlags *flagged, unsigned flags);

#endif
