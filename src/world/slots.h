/* What is known of a slot without a look at its body: one byte, so that eight are read at once. */
#ifndef GRAZE_WORLD_SLOTS_H
#define GRAZE_WORLD_SLOTS_H

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#define NO_SLOT UINT32_MAX

enum { SLOT_BITS = 25 };

enum {
    SLOT_UNFILED = 1 << 0,  /* the index is behind the body */
    SLOT_UNMARKED = 1 << 1, /* the crowd is behind it */
    SLOT_UNPAIRED = 1 << 2, /* the list of pairs is behind it */
    SLOT_MOVING = 1 << 3,   /* it has a velocity */
    SLOT_SOCIAL = 1 << 4,   /* it meets its own layer */
    SLOT_SENSOR = 1 << 5,
    SLOT_NOTED = 1 << 6, /* an event may yet name it, even after it is removed */
    SLOT_LIVE = 1 << 7,
    SLOT_CHANGED = SLOT_UNFILED | SLOT_UNMARKED | SLOT_UNPAIRED,
};

enum { SLOTS_PER_WORD = 8, SLOT_BATCH = 256 };

/* Padded with zeros to a whole number of words. */
typedef ARRAY(uint8_t) SlotStates;

/* Hands out, in order and in batches, the slots that have every one of some flags:
 *     SlotScan scan;
 *     for (slot_scan_begin(&scan, states, flags); slot_scan_next(&scan);) */
typedef struct {
    const SlotStates *states;
    unsigned flags;
    size_t next;
    size_t count;
    uint32_t slots[SLOT_BATCH + SLOTS_PER_WORD];
} SlotScan;

void slot_scan_begin(SlotScan *scan, const SlotStates *states, unsigned flags);
bool slot_scan_next(SlotScan *scan);

/* How many slots have every one of the flags. */
size_t slots_count(const SlotStates *states, unsigned flags);

void slots_raise(SlotStates *states, unsigned flags);
void slots_lower(SlotStates *states, unsigned flags);

#endif
