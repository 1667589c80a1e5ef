/* Two doubles that are worked on at once, with + - * and /. */
#ifndef GRAZE_BASE_F64X2_H
#define GRAZE_BASE_F64X2_H

#include "base/simd.h"

#include <stdint.h>

typedef double f64x2 __attribute__((vector_size(16)));
typedef int64_t i64x2 __attribute__((vector_size(16))); /* of a comparison: -1 is true */
typedef int32_t i32x2 __attribute__((vector_size(8)));

static inline f64x2 f64x2_swapped(f64x2 v)
{
    return (f64x2){v[1], v[0]};
}

/* Zero where the comparison was false. */
static inline f64x2 f64x2_where(i64x2 truth, f64x2 v)
{
    return (f64x2)(truth & (i64x2)v);
}

static inline f64x2 f64x2_abs(f64x2 v)
{
    return f64x2_where((i64x2){INT64_MAX, INT64_MAX}, v);
}

/* -1 for a positive number, and 1 for a negative one. */
static inline f64x2 f64x2_opposite_sign(f64x2 v)
{
    return (f64x2)((~(i64x2)v & INT64_MIN) | (i64x2)(f64x2){1, 1});
}

/* For numbers that fit 32 bits. */
static inline f64x2 f64x2_floor(f64x2 v)
{
    f64x2 whole = __builtin_convertvector(__builtin_convertvector(v, i32x2), f64x2);
    return whole - f64x2_where(v < whole, (f64x2){1, 1});
}

#ifdef SIMD_X86

static inline f64x2 f64x2_min(f64x2 a, f64x2 b)
{
    return _mm_min_pd(a, b);
}

static inline f64x2 f64x2_max(f64x2 a, f64x2 b)
{
    return _mm_max_pd(a, b);
}

static inline bool i64x2_all(i64x2 truth)
{
    return _mm_movemask_pd((f64x2)truth) == 3;
}

#else

static inline f64x2 f64x2_min(f64x2 a, f64x2 b)
{
    return (f64x2){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1]};
}

static inline f64x2 f64x2_max(f64x2 a, f64x2 b)
{
    return (f64x2){a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1]};
}

static inline bool i64x2_all(i64x2 truth)
{
    return truth[0] && truth[1];
}

#endif

#endif
