/* Which vector instructions the loops may use. Each such loop has a plain twin that gives the same
 * bits, and -DGRAZE_PORTABLE builds with the twins alone. */
#ifndef GRAZE_BASE_SIMD_H
#define GRAZE_BASE_SIMD_H

#include <stdbool.h>

#if defined(__x86_64__) && !defined(GRAZE_PORTABLE)
#define SIMD_X86 1 /* SSE2 may be used anywhere */
#define WITH_AVX2 __attribute__((target("avx2")))

#include <immintrin.h>

static inline bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2");
}
#elif defined(__wasm_simd128__) && !defined(GRAZE_PORTABLE)
#define SIMD_WASM 1

#include <wasm_simd128.h>
#endif

#endif
