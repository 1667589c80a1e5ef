/* Arithmetic without rounding, for what doubles cannot decide. These are big integers with an
 * exponent: sums of doubles, the usual way, lose bits when a product underflows. */
#ifndef GRAZE_GEOM_EXACT_H
#define GRAZE_GEOM_EXACT_H

#include <stdbool.h>
#include <stdint.h>

/* Doubles from 2^-1074 to 2^64 span 36 limbs. This holds a sum of products of four. */
enum { EXACT_LIMBS = 152 };

typedef struct {
    int count;    /* 0 for zero; else the first and last limb are not 0 */
    int exponent; /* limb[i] counts in units of 2^(32 * (exponent + i)) */
    bool negative;
    uint32_t limb[EXACT_LIMBS];
} Exact;

/* `out` must not be one of the operands. */
void exact_difference_of(Exact *out, double a, double b);
void exact_add(Exact *out, const Exact *a, const Exact *b);
void exact_subtract(Exact *out, const Exact *a, const Exact *b);
void exact_multiply(Exact *out, const Exact *a, const Exact *b);

/* Within a few ulps, and 0 only if the number is. */
double exact_to_double(const Exact *number);

/* Within a few ulps, however small the two are. The divisor is not 0. */
double exact_quotient(const Exact *dividend, const Exact *divisor);

#endif
