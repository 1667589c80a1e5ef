/* graze.snapshot and graze.restore. docs/snapshots.md describes the bytes. Stored snapshots depend
 * on every number here: add to them, and change none. */
#ifndef GRAZE_BIND_SNAPSHOT_SNAPSHOT_H
#define GRAZE_BIND_SNAPSHOT_SNAPSHOT_H

#include "bind/shape/body_fields.h"

#include <string.h>

#define SNAPSHOT_MAGIC "GRZS"

/* A restored world would take in the caller's own shape. */
#define NO_NAMED_SHAPES "a shape cannot be named: it is always stored"

enum { SNAPSHOT_VERSION = 2, MAGIC_SIZE = 4, HEADER_SIZE = MAGIC_SIZE + 1, CHECKSUM_SIZE = 4 };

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
    TAG_JOINT,
    TAG_FIELD,
    TAG_SHAPE = 16 /* plus the ShapeKind */
} Tag;

/* A shape's contents begin with a number. It has a bit for each field that follows, two bits for
 * the Role, and one that says that a circle's angle follows last. */
enum { ROLE_SHIFT = 9, ANGLE_BIT = 21, STORED_FIELD_COUNT = 19 };

static inline BodyField stored_field(int number)
{
    static const BodyField fields[STORED_FIELD_COUNT] = {
        BODY_VX,          BODY_VY,       BODY_LAYER,         BODY_MASK,  BODY_SENSOR,
        BODY_ONE_WAY,     BODY_RESPONSE, BODY_DATA,          BODY_FIXED, BODY_TYPE,
        BODY_EVENTS,      BODY_UPRIGHT,  BODY_SPIN,          BODY_MASS,  BODY_FRICTION,
        BODY_RESTITUTION, BODY_DAMPING,  BODY_GRAVITY_SCALE, BODY_ASLEEP};
    return fields[number];
}

static inline uint32_t stored_field_bit(int number)
{
    return (uint32_t)1 << (number < ROLE_SHIFT ? number : number + 2);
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
