/* Four floats that are worked on at once, with + - * and /. */
#ifndef GRAZE_BASE_F32X4_H
#define GRAZE_BASE_F32X4_H

#include "base/simd.h"

#include <math.h>
#include <stdint.h>

typedef float f32x4 __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t i32x4 __attribute__((vector_size(16))); /* of a comparison: -1 is true */
typedef uint32_t u32x4 __attribute__((vector_size(16), aligned(4), may_alias));

/* Zero where the comparison was false. */
static inline f32x4 f32x4_where(i32x4 truth, f32x4 v)
{
    return (f32x4)(truth & (i32x4)v);
}

static inline f32x4 f32x4_choose(i32x4 truth, f32x4 yes, f32x4 no)
{
    return (f32x4)((truth & (i32x4)yes) | (~truth & (i32x4)no));
}

static inline f32x4 f32x4_all(float value)
{
    return (f32x4){value, value, value, value};
}

static inline __attribute__((always_inline)) void f32x4_transpose(f32x4 *a, f32x4 *b, f32x4 *c,
                                                                  f32x4 *d)
{
    f32x4 low = {(*a)[0], (*b)[0], (*a)[1], (*b)[1]}, high = {(*a)[2], (*b)[2], (*a)[3], (*b)[3]};
    f32x4 next_low = {(*c)[0], (*d)[0], (*c)[1], (*d)[1]};
    f32x4 next_high = {(*c)[2], (*d)[2], (*c)[3], (*d)[3]};
    *a = (f32x4){low[0], low[1], next_low[0], next_low[1]};
    *b = (f32x4){low[2], low[3], next_low[2], next_low[3]};
    *c = (f32x4){high[0], high[1], next_high[0], next_high[1]};
    *d = (f32x4){high[2], high[3], next_high[2], next_high[3]};
}

#ifdef SIMD_X86

static inline f32x4 f32x4_min(f32x4 a, f32x4 b)
{
    return _mm_min_ps(a, b);
}

static inline f32x4 f32x4_max(f32x4 a, f32x4 b)
{
    return _mm_max_ps(a, b);
}

static inline f32x4 f32x4_sqrt(f32x4 v)
{
    return _mm_sqrt_ps(v);
}

/* A bit for each lane that is true. */
static inline unsigned i32x4_bits(i32x4 truth)
{
    return (unsigned)_mm_movemask_ps((__m128)truth);
}

#elif defined(SIMD_WASM)

static inline f32x4 f32x4_min(f32x4 a, f32x4 b)
{
    return (f32x4)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

static inline f32x4 f32x4_max(f32x4 a, f32x4 b)
{
    return (f32x4)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

static inline f32x4 f32x4_sqrt(f32x4 v)
{
    return (f32x4)wasm_f32x4_sqrt((v128_t)v);
}

static inline unsigned i32x4_bits(i32x4 truth)
{
    return (unsigned)wasm_i32x4_bitmask((v128_t)truth);
}

#else

static inline f32x4 f32x4_min(f32x4 a, f32x4 b)
{
    return f32x4_choose(a < b, a, b);
}

static inline f32x4 f32x4_max(f32x4 a, f32x4 b)
{
    return f32x4_choose(a > b, a, b);
}

static inline f32x4 f32x4_sqrt(f32x4 v)
{
    return (f32x4){sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3])};
}

static inline unsigned i32x4_bits(i32x4 truth)
{
    return (unsigned)((truth[0] & 1) | (truth[1] & 2) | (truth[2] & 4) | (truth[3] & 8));
}

#endif

#endif
