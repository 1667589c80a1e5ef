/* atan2, exp, log and pow with the same bits on every machine, which the C library does not
 * promise. Zeros, infinities and NaN act as in C. A normal result is within 0.501 ulp, so one that
 * a double can hold is exact. */
#ifndef GRAZE_GEOM_ELEMENTARY_H
#define GRAZE_GEOM_ELEMENTARY_H

double repeatable_atan2(double y, double x);
double repeatable_exp(double x);
double repeatable_log(double x);
double repeatable_log_base(double x, double base);
double repeatable_pow(double x, double y);

#endif
