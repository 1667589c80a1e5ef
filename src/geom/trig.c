#include "geom/trig.h"

#include "geom/double_double.h"

#include <stdint.h>

#define QUARTER_TURN (PI / 2)
#define QUARTER_TURN_REST 6.123233995736766036e-17 /* what the double lacks of pi / 2 */

/* 1 - x^2 / (n (n + 1)) * (1 - x^2 / ((n + 2) (n + 3)) * ...), from n = first. Nine terms of
 * Taylor's series reach the last bit within an eighth of a turn. */
static double series(double squared, int first)
{
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2)
        sum = 1 - squared / (n * (n + 1)) * sum;
    return sum;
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
    double quarters = round(angle / QUARTER_TURN);
    double rest = remainder_after(angle, quarters);
    double squared = rest * rest;
    double cosine = series(squared, 1);
    double sine = rest - rest * (squared / 6 * series(squared, 4));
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
