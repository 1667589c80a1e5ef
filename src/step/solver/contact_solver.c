/* Four lanes, in whatever vectors the compiler has. */
#include "step/solver/contact_solver.h"

#include "base/simd.h"

enum { WIDTH = 4 };

typedef Quad Lanes;
typedef i32x4 LaneMask;

typedef struct {
    Lanes x, y, turn, spare;
} Quads;

#define LANES_FUNCTION static inline __attribute__((always_inline))

LANES_FUNCTION Quads transpose(Quads in)
{
    f32x4_transpose(&in.x, &in.y, &in.turn, &in.spare);
    return in;
}

LANES_FUNCTION Quads gather(const Quad *from, size_t stride, const uint32_t *at)
{
    return transpose((Quads){from[at[0] * stride], from[at[1] * stride], from[at[2] * stride],
                             from[at[3] * stride]});
}

LANES_FUNCTION void scatter(Quad *to, size_t stride, const uint32_t *given, Quads lanes)
{
    const uint32_t at[] = {given[0], given[1], given[2], given[3]};
    Quads each = transpose(lanes);
    to[at[0] * stride] = each.x;
    to[at[1] * stride] = each.y;
    to[at[2] * stride] = each.turn;
    to[at[3] * stride] = each.spare;
}

LANES_FUNCTION Lanes lanes_min(Lanes a, Lanes b)
{
    return f32x4_min(a, b);
}

LANES_FUNCTION Lanes lanes_max(Lanes a, Lanes b)
{
    return f32x4_max(a, b);
}

#include "step/solver/contact_lanes.h"

void contacts_pass(Pass pass, const Substep *substep, const BatchRun *runs, size_t count,
                   SolverContact *contacts)
{
    if (count == 0)
        return;
#ifdef SIMD_X86
    if (has_avx2()) {
        contacts_pass_avx2(pass, substep, runs, count, contacts);
        return;
    }
#endif
    lanes_pass(pass, substep, runs, count, contacts);
}
