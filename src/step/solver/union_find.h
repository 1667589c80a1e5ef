/* Disjoint sets of rigids. Each one's parent is itself or a lesser number. */
#ifndef GRAZE_STEP_SOLVER_UNION_FIND_H
#define GRAZE_STEP_SOLVER_UNION_FIND_H

#include <stdint.h>

static inline uint32_t set_root(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void set_unite(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = set_root(parents, a);
    b = set_root(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

#endif
