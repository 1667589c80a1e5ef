/* Eight lanes. */
#include "base/simd.h"
#include "step/solver/contact_solver.h"

#ifdef SIMD_X86

enum { WIDTH = 8 };

typedef float Lanes __attribute__((vector_size(32), may_alias));
typedef int32_t LaneMask __attribute__((vector_size(32)));

typedef struct {
    Lanes x, y, turn, spare;
} Quads;

#define LANES_FUNCTION static inline __attribute__((always_inline)) WITH_AVX2

/* Of each half by itself. */
LANES_FUNCTION Quads transpose(Quads in)
{
    __m256 low = _mm256_unpacklo_ps(in.x, in.y), high = _mm256_unpackhi_ps(in.x, in.y);
    __m256 next_low = _mm256_unpacklo_ps(in.turn, in.spare);
    __m256 next_high = _mm256_unpackhi_ps(in.turn, in.spare);
    return (Quads){_mm256_shuffle_ps(low, next_low, 0x44), _mm256_shuffle_ps(low, next_low, 0xee),
                   _mm256_shuffle_ps(high, next_high, 0x44),
                   _mm256_shuffle_ps(high, next_high, 0xee)};
}

LANES_FUNCTION Lanes load_two(const Quad *from, size_t stride, const uint32_t *at)
{
    return _mm256_set_m128(from[at[4] * stride], from[at[0] * stride]);
}

LANES_FUNCTION void store_two(Quad *to, size_t stride, const uint32_t *at, Lanes both)
{
    to[at[0] * stride] = _mm256_castps256_ps128(both);
    to[at[4] * stride] = _mm256_extractf128_ps(both, 1);
}

LANES_FUNCTION Quads gather(const Quad *from, size_t stride, const uint32_t *at)
{
    return transpose((Quads){load_two(from, stride, at), load_two(from, stride, at + 1),
                             load_two(from, stride, at + 2), load_two(from, stride, at + 3)});
}

/* The places are read first, as a load may have to wait until earlier stores know their address. */
LANES_FUNCTION void scatter(Quad *to, size_t stride, const uint32_t *given, Quads lanes)
{
    const uint32_t at[] = {given[0], given[1], given[2], given[3],
                           given[4], given[5], given[6], given[7]};
    Quads each = transpose(lanes);
    store_two(to, stride, at, each.x);
    store_two(to, stride, at + 1, each.y);
    store_two(to, stride, at + 2, each.turn);
    store_two(to, stride, at + 3, each.spare);
}

LANES_FUNCTION Lanes lanes_min(Lanes a, Lanes b)
{
    return _mm256_min_ps(a, b);
}

LANES_FUNCTION Lanes lanes_max(Lanes a, Lanes b)
{
    return _mm256_max_ps(a, b);
}

#include "step/solver/contact_lanes.h"

WITH_AVX2 void contacts_pass_avx2(Pass pass, const Substep *substep, const BatchRun *runs,
                                  size_t count, SolverContact *contacts)
{
    lanes_pass(pass, substep, runs, count, contacts);
}

#endif
