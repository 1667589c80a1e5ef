/* graze.snapshot and graze.restore. docs/snapshots.md describes the bytes. Stored snapshots depend
 * on every number here: add to them, and change none. */
#ifndef GRAZE_BIND_SNAPSHOT_SNAPSHOT_H
#define GRAZE_BIND_SNAPSHOT_SNAPSHOT_H

#include "bind/shape/body_fields.h"

#include <string.h>

#define SNAPSHOT_MAGIC "GRZS"

/* A restored world would take in the caller's own shape. */
#define NO_NAMED_SHAPES "a shape cannot be named: it is always stored"

enum { SNAPSHOT_VERSION = 1, MAGIC_SIZE = 4, HEADER_SIZE = MAGIC_SIZE + 1, CHECKSUM_SIZE = 4 };

typedef enum {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_TABLE,
    TAG_WORLD,
    TAG_AGAIN,
    TAG_NAMED,
    TAG_SHAPE = 16 /* plus the ShapeKind */
} Tag;

/* A body's Role is stored in the two bits above those of its fields. */
enum { STORED_FIELD_COUNT = 9, STORED_ROLE_SHIFT = 9 };

static inline BodyField stored_field(int bit)
{
    static const BodyField fields[STORED_FIELD_COUNT] = {BODY_VX,       BODY_VY,     BODY_LAYER,
                                                         BODY_MASK,     BODY_SENSOR, BODY_ONE_WAY,
                                                         BODY_RESPONSE, BODY_DATA,   BODY_FIXED};
    return fields[bit];
}

/* Machines differ in the sign and payload of the NaN that they make, so all count as one. */
static inline uint64_t float_bits(double value)
{
    uint64_t bits = 0x7ff8000000000000;
    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The CRC-32 of zlib and PNG. */
uint32_t snapshot_checksum(const unsigned char *bytes, size_t size);

int l_snapshot(lua_State *L);
int l_restore(lua_State *L);

#endif
