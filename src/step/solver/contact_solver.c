/* Four lanes, in whatever vectors the compiler has. */
#include "step/solver/contact_solver.h"

#include "base/simd.h"

enum { WIDTH = 4 };

typedef Quad Lanes;
typedef int32_t LaneMask __attribute__((vector_size(16)));

typedef struct {
    Lanes x, y, turn, spare;
} Quads;

#define LANES_FUNCTION static inline __attribute__((always_inline))

LANES_FUNCTION Quads transpose(Quads in)
{
    Lanes low = {in.x[0], in.y[0], in.x[1], in.y[1]}, high = {in.x[2], in.y[2], in.x[3], in.y[3]};
    Lanes next_low = {in.turn[0], in.spare[0], in.turn[1], in.spare[1]};
    Lanes next_high = {in.turn[2], in.spare[2], in.turn[3], in.spare[3]};
    return (Quads){{low[0], low[1], next_low[0], next_low[1]},
                   {low[2], low[3], next_low[2], next_low[3]},
                   {high[0], high[1], next_high[0], next_high[1]},
                   {high[2], high[3], next_high[2], next_high[3]}};
}

LANES_FUNCTION Quads gather(const Quad *from, size_t stride, const uint32_t *at)
{
    return transpose((Quads){from[at[0] * stride], from[at[1] * stride], from[at[2] * stride],
                             from[at[3] * stride]});
}

LANES_FUNCTION void scatter(Quad *to, size_t stride, const uint32_t *at, Quads lanes)
{
    Quads each = transpose(lanes);
    to[at[0] * stride] = each.x;
    to[at[1] * stride] = each.y;
    to[at[2] * stride] = each.turn;
    to[at[3] * stride] = each.spare;
}

LANES_FUNCTION Lanes lanes_min(Lanes a, Lanes b)
{
    return (Lanes)(((a < b) & (LaneMask)a) | (~(a < b) & (LaneMask)b));
}

LANES_FUNCTION Lanes lanes_max(Lanes a, Lanes b)
{
    return (Lanes)(((a > b) & (LaneMask)a) | (~(a > b) & (LaneMask)b));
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
