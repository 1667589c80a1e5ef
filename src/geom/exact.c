#include "geom/exact.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void trim(Exact *number)
{
    while (number->count > 0 && number->limb[number->count - 1] == 0)
        number->count--;
    int zeros = 0;
    while (zeros < number->count && number->limb[zeros] == 0)
        zeros++;
    if (zeros == 0)
        return;
    number->count -= zeros;
    number->exponent += zeros;
    for (int i = 0; i < number->count; i++)
        number->limb[i] = number->limb[i + zeros];
}

static void set_double(Exact *out, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t mantissa = bits & ((UINT64_C(1) << 52) - 1);
    int biased = (int)(bits >> 52 & 0x7ff);
    if (biased > 0)
        mantissa |= UINT64_C(1) << 52;
    /* The lowest bit counts 2^(biased - 1075). Adding 34 limbs keeps the division positive. */
    int position = (biased > 0 ? biased : 1) - 1075 + 34 * 32;
    int shift = position % 32;
    out->negative = bits >> 63;
    out->exponent = position / 32 - 34;
    out->limb[0] = (uint32_t)(mantissa << shift);
    out->limb[1] = (uint32_t)(mantissa >> (32 - shift));
    out->limb[2] = (uint32_t)(mantissa >> 32 >> (32 - shift));
    out->count = 3;
    trim(out);
}

static uint32_t limb_at(const Exact *number, int exponent)
{
    int index = exponent - number->exponent;
    return index >= 0 && index < number->count ? number->limb[index] : 0;
}

static bool is_smaller(const Exact *a, const Exact *b, int low, int high)
{
    for (int at = high - 1; at >= low; at--)
        if (limb_at(a, at) != limb_at(b, at))
            return limb_at(a, at) < limb_at(b, at);
    return false;
}

static void add_signed(Exact *out, const Exact *a, const Exact *b, bool b_negative)
{
    /* The exponent of a zero means nothing, and must not widen the result. */
    const Exact *one = a->count > 0 ? a : b;
    const Exact *other = b->count > 0 ? b : one;
    int low = one->exponent < other->exponent ? one->exponent : other->exponent;
    int high = one->exponent + one->count;
    if (high < other->exponent + other->count)
        high = other->exponent + other->count;

    bool swap = is_smaller(a, b, low, high);
    const Exact *large = swap ? b : a;
    const Exact *small = swap ? a : b;
    int64_t sign = a->negative == b_negative ? 1 : -1;
    int64_t carry = 0;
    for (int at = low; at < high; at++) {
        int64_t sum = carry + limb_at(large, at) + sign * limb_at(small, at);
        out->limb[at - low] = (uint32_t)sum;
        carry = sum < 0 ? -1 : sum >> 32;
    }
    out->limb[high - low] = (uint32_t)carry;
    out->count = high - low + 1;
    out->exponent = low;
    out->negative = swap ? b_negative : a->negative;
    trim(out);
}

void exact_add(Exact *out, const Exact *a, const Exact *b)
{
    add_signed(out, a, b, b->negative);
}

void exact_subtract(Exact *out, const Exact *a, const Exact *b)
{
    add_signed(out, a, b, !b->negative);
}

void exact_difference_of(Exact *out, double a, double b)
{
    /* Knuth's two-sum: most differences of nearby coordinates need no rounding. */
    double difference = a - b;
    double b_part = a - difference;
    if ((a - (difference + b_part)) + (b_part - b) == 0) {
        set_double(out, difference);
        return;
    }
    Exact first, second;
    set_double(&first, a);
    set_double(&second, b);
    exact_subtract(out, &first, &second);
}

void exact_multiply(Exact *out, const Exact *a, const Exact *b)
{
    out->count = a->count + b->count;
    out->exponent = a->exponent + b->exponent;
    out->negative = a->negative != b->negative;
    memset(out->limb, 0, (size_t)out->count * sizeof *out->limb);
    for (int i = 0; i < a->count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->count; j++) {
            carry += (uint64_t)a->limb[i] * b->limb[j] + out->limb[i + j];
            out->limb[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        out->limb[i + b->count] = (uint32_t)carry;
    }
    trim(out);
}

static int top_of(const Exact *number)
{
    return number->exponent + number->count - 1;
}

/* The number in units of its top limb. */
static double leading_part(const Exact *number)
{
    int top = top_of(number);
    double size = limb_at(number, top) + limb_at(number, top - 1) * 0x1p-32 +
                  limb_at(number, top - 2) * 0x1p-64;
    return number->negative ? -size : size;
}

double exact_to_double(const Exact *number)
{
    if (number->count == 0)
        return 0;
    double value = ldexp(leading_part(number), 32 * top_of(number));
    return value == 0 ? copysign(DBL_TRUE_MIN, value) : value;
}

double exact_quotient(const Exact *dividend, const Exact *divisor)
{
    return ldexp(leading_part(dividend) / leading_part(divisor),
                 32 * (top_of(dividend) - top_of(divisor)));
}
