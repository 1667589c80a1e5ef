#include "geom/trig.h"

#include "base/f64x2.h"
#include "geom/double_double.h"

#include <stdint.h>

#define QUARTER_TURN (PI / 2)
#define QUARTER_TURN_REST 6.123233995736766036e-17 /* what the double lacks of pi / 2 */

/* 1 - x^2 / (n (n + 1)) * (1 - x^2 / ((n + 2) (n + 3)) * ...), from n = 1 and from n = 4. Nine
 * terms of Taylor's series reach the last bit within an eighth of a turn. */
static f64x2 series(double squared)
{
    f64x2 sums = {1, 1};
#pragma GCC unroll 9
    for (int n = 17; n >= 1; n -= 2)
        sums = 1 - squared / (f64x2){n * (n + 1), (n + 3) * (n + 4)} * sums;
    return sums;
}

/* What remains of the angle after whole quarter turns. */
static double remainder_after(double angle, double quarters)
{
    double whole = quarters * QUARTER_TURN;
    /* math.rad(270) and 3 * math.pi / 2 may differ in the last bit, and mean the same. */
    if (fabs(quarters) < 0x1p20 && fabs(angle - whole) <= fabs(whole) * 0x1p-52)
        return 0;
    return (angle - whole) - product_error(quarters, QUARTER_TURN) - quarters * QUARTER_TURN_REST;
}

Vec unit_at_angle(double angle)
{
    bool small = fabs(angle) < 0.78;
    double quarters = small ? 0 : round(angle / QUARTER_TURN);
    double rest = small ? angle + 0 : remainder_after(angle, quarters);
    double squared = rest * rest;
    f64x2 sums = series(squared);
    double cosine = sums[0];
    double sine = rest - rest * (squared / 6 * sums[1]);
    switch ((uint64_t)(int64_t)quarters % 4) {
    case 0:
        return (Vec){cosine, sine};
    case 1:
        return (Vec){0 - sine, cosine};
    case 2:
        return (Vec){0 - cosine, 0 - sine};
    default:
        return (Vec){sine, 0 - cosine};
    }
}
