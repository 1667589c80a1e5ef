#include "geom/elementary.h"

#include "geom/double_double.h"

#include <math.h>
#include <stdbool.h>

static const Dd ATAN_OF_EIGHTHS[] = {{0, 0},
                                     {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                     {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                     {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                     {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                     {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                     {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                     {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                     {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
static const Dd LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Dd THIRD = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
static const Dd FIFTH = {0x1.999999999999ap-3, -0x1.999999999999ap-57};
static const Dd SEVENTH = {0x1.2492492492492p-3, 0x1.2492492492492p-57};

/* x + x z / 3 + x z^2 / 5 + ..., for |z| < 0.03: atanh(x) if z = x^2, and atan(x) if z = -x^2. */
static Dd odd_series(Dd x, Dd z)
{
    double tail = 0;
    for (int n = 31; n >= 9; n -= 2)
        tail = (tail + 1.0 / n) * z.high;
    Dd sum = dd_mul(z, dd_add(SEVENTH, dd(tail)));
    sum = dd_mul(z, dd_add(FIFTH, sum));
    sum = dd_mul(z, dd_add(THIRD, sum));
    return dd_add(x, dd_mul(x, sum));
}

/* atan(small / large), for 0 <= small <= large. */
static Dd atan_of_ratio(double small, double large)
{
    if (small == 0)
        return dd(0);
    if (small == large)
        return ATAN_OF_EIGHTHS[8];
    if (small / large < 0x1p-60)
        return dd(small / large);
    int exponent;
    large = frexp(large, &exponent);
    Dd ratio = dd_div(dd(ldexp(small, -exponent)), dd(large));
    int eighths = (int)(ratio.high * 8 + 0.5);
    Dd near = dd(eighths / 8.0);
    Dd rest = dd_div(dd_sub(ratio, near), dd_add(dd(1), dd_mul(ratio, near)));
    return dd_add(ATAN_OF_EIGHTHS[eighths], odd_series(rest, dd_neg(dd_mul(rest, rest))));
}

double repeatable_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    Dd eighth_turn = ATAN_OF_EIGHTHS[8];
    Dd angle = fabs(y) <= fabs(x)
                   ? atan_of_ratio(fabs(y), fabs(x))
                   : dd_sub(dd_mul(eighth_turn, dd(2)), atan_of_ratio(fabs(x), fabs(y)));
    if (signbit(x))
        angle = dd_sub(dd_mul(eighth_turn, dd(4)), angle);
    return copysign(angle.high, y);
}

static double exp_of(Dd x)
{
    if (fabs(x.high) > 750)
        return x.high > 0 ? INFINITY : 0;
    double doublings = round(x.high / LN_2.high);
    Dd rest = dd_sub(x, dd_mul(LN_2, dd(doublings)));
    double tail = 0;
    for (int n = 17; n >= 5; n--)
        tail = (1 + tail) * (rest.high / n);
    /* 24 times Taylor's series, so that its first coefficients are whole. */
    static const double coefficients[] = {4, 12, 24, 24};
    Dd sum = dd_sum(1, tail);
    for (int i = 0; i < 4; i++)
        sum = dd_add(dd(coefficients[i]), dd_mul(rest, sum));
    /* Only the last product can round: C libraries differ on an ldexp that underflows. */
    int half = (int)doublings / 2;
    return ldexp(dd_mul(sum, THIRD).high / 8, half) * ldexp(1, (int)doublings - half);
}

double repeatable_exp(double x)
{
    return isnan(x) ? NAN : exp_of(dd(x));
}

static bool has_finite_log(double x)
{
    return x > 0 && x < INFINITY;
}

static Dd log_of(double x)
{
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction * fraction < 0.5) {
        fraction *= 2;
        exponent--;
    }
    Dd ratio = dd_div(dd(fraction - 1), dd_sum(fraction, 1));
    Dd half = odd_series(ratio, dd_mul(ratio, ratio));
    return dd_add(dd_mul(LN_2, dd(exponent)), (Dd){2 * half.high, 2 * half.low});
}

double repeatable_log(double x)
{
    if (has_finite_log(x))
        return log_of(x).high;
    return x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
}

double repeatable_log_base(double x, double base)
{
    if (has_finite_log(x) && has_finite_log(base) && base != 1)
        return dd_div(log_of(x), log_of(base)).high;
    double result = repeatable_log(x) / repeatable_log(base);
    return isnan(result) ? NAN : result; /* the sign of a computed NaN depends on the processor */
}

static double pow_of_size(double size, double y)
{
    if (size == 1)
        return 1;
    if (!has_finite_log(size) || fabs(y) > 0x1p70)
        return (size > 1) == (y > 0) ? INFINITY : 0;
    if (y == 2)
        return size * size;
    return exp_of(dd_mul(log_of(size), dd(y)));
}

double repeatable_pow(double x, double y)
{
    if (x == 1 || y == 0)
        return 1;
    bool whole = floor(y) == y;
    if (isnan(x) || isnan(y) || (has_finite_log(-x) && !whole))
        return NAN;
    double size = pow_of_size(fabs(x), y);
    return whole && floor(y / 2) != y / 2 ? copysign(size, x) : size;
}
