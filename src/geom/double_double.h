/* Numbers of about 106 bits, held as the sum of two doubles. Factors stay below 2^995. */
#ifndef GRAZE_GEOM_DOUBLE_DOUBLE_H
#define GRAZE_GEOM_DOUBLE_DOUBLE_H

typedef struct {
    double high, low; /* high is the rounded sum */
} Dd;

static inline double high_half(double value)
{
    double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
}

/* Dekker's product: a * b, less its rounded value. */
static inline double product_error(double a, double b)
{
    double a_high = high_half(a), a_low = a - a_high;
    double b_high = high_half(b), b_low = b - b_high;
    return (a_high * b_high - a * b + a_high * b_low + a_low * b_high) + a_low * b_low;
}

static inline Dd dd(double value)
{
    return (Dd){value, 0};
}

/* Knuth's sum, which is exact. */
static inline Dd dd_sum(double a, double b)
{
    double sum = a + b, b_part = sum - a;
    return (Dd){sum, (a - (sum - b_part)) + (b - b_part)};
}

static inline Dd dd_add(Dd a, Dd b)
{
    Dd sum = dd_sum(a.high, b.high);
    return dd_sum(sum.high, sum.low + (a.low + b.low));
}

static inline Dd dd_neg(Dd a)
{
    return (Dd){-a.high, -a.low};
}

static inline Dd dd_sub(Dd a, Dd b)
{
    return dd_add(a, dd_neg(b));
}

static inline Dd dd_mul(Dd a, Dd b)
{
    return dd_sum(a.high * b.high,
                  product_error(a.high, b.high) + (a.high * b.low + a.low * b.high));
}

static inline Dd dd_div(Dd a, Dd b)
{
    double first = a.high / b.high;
    return dd_sum(first, dd_sub(a, dd_mul(b, dd(first))).high / b.high);
}

#endif
