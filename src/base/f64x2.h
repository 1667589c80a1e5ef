/* An x and a y that are worked on at once, with + - * and /. */
#ifndef GRAZE_BASE_F64X2_H
#define GRAZE_BASE_F64X2_H

#include "base/simd.h"
#include "geom/vec.h"

#include <stdint.h>

typedef double Both __attribute__((vector_size(16)));
typedef int64_t BothBits __attribute__((vector_size(16))); /* of a comparison: -1 is true */
typedef int32_t BothWhole __attribute__((vector_size(8)));

static inline Both both_of(Vec v)
{
    return (Both){v.x, v.y};
}

static inline Vec vec_of(Both both)
{
    return (Vec){both[0], both[1]};
}

static inline Both both_swapped(Both both)
{
    return (Both){both[1], both[0]};
}

/* Zero where the comparison was false. */
static inline Both both_where(BothBits truth, Both both)
{
    return (Both)(truth & (BothBits)both);
}

static inline Both both_abs(Both both)
{
    return both_where((BothBits){INT64_MAX, INT64_MAX}, both);
}

/* -1 for a positive number, and 1 for a negative one. */
static inline Both both_opposite_sign(Both both)
{
    return (Both)((~(BothBits)both & INT64_MIN) | (BothBits)(Both){1, 1});
}

/* For numbers that fit 32 bits. */
static inline Both both_floor(Both both)
{
    Both whole = __builtin_convertvector(__builtin_convertvector(both, BothWhole), Both);
    return whole - both_where(both < whole, (Both){1, 1});
}

#ifdef WIDE_X86

static inline Both both_min(Both a, Both b)
{
    return _mm_min_pd(a, b);
}

static inline Both both_max(Both a, Both b)
{
    return _mm_max_pd(a, b);
}

static inline bool both_hold(BothBits truth)
{
    return _mm_movemask_pd((Both)truth) == 3;
}

#else

static inline Both both_min(Both a, Both b)
{
    return (Both){min_of(a[0], b[0]), min_of(a[1], b[1])};
}

static inline Both both_max(Both a, Both b)
{
    return (Both){max_of(a[0], b[0]), max_of(a[1], b[1])};
}

static inline bool both_hold(BothBits truth)
{
    return truth[0] && truth[1];
}

#endif

#endif
