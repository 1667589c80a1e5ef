/* The oracle is the C library in long double. */
#include "geom/elementary.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static double uniform(uint64_t *seed, double low, double high)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * ((double)(*seed >> 11) * 0x1p-53);
}

static void check(const char *name, double x, double y, double got, long double wanted)
{
    double rounded = (double)wanted;
    double ulp = nextafter(fabs(rounded), INFINITY) - fabs(rounded);
    double allowed = LDBL_MANT_DIG > DBL_MANT_DIG && isnormal(rounded) ? 0.504 : 1;
    if (isnan(rounded) ? isnan(got)
                       : !signbit(got) == !signbit(rounded) &&
                             (got == rounded || fabsl(got - wanted) / ulp <= allowed))
        return;
    fail_msg("%s(%a, %a) is %a, not %a", name, x, y, got, rounded);
}

static void check_all(double x, double y)
{
    check("atan", x, y, repeatable_atan2(x, y), atan2l(x, y));
    check("exp", x, 0, repeatable_exp(x), expl(x));
    check("log", x, 0, repeatable_log(x), logl(x));
    check("pow", x, y, repeatable_pow(x, y), powl(x, y));
}

static void rounds_to_the_nearest_double(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 30000; i++) {
        double x = uniform(&seed, -4, 4), y = uniform(&seed, -4, 4);
        check_all(x, y);
        check_all(x * 190, round(y * 20));
        check_all(1 + x * 1e-9, y * 1e10);
        check_all(1 + x / 10, y * 500);
        check_all(ldexp(x, (int)uniform(&seed, -1070, 1020)), y / 4);
        check_all(ldexp(x, i % 2080 - 1070), ldexp(y, i % 2080 - 1065));
    }
}

static void treats_special_values_as_c_does(void **state)
{
    (void)state;
    const double values[] = {0,       0.5,    1,    2,       3,        1e-320,
                             DBL_MIN, 0x1p53, 1e30, DBL_MAX, INFINITY, NAN};
    size_t count = 2 * (sizeof values / sizeof values[0]);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++)
            check_all(i % 2 ? -values[i / 2] : values[i / 2],
                      j % 2 ? -values[j / 2] : values[j / 2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_to_the_nearest_double),
        cmocka_unit_test(treats_special_values_as_c_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
