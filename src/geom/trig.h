/* Sine and cosine with the same bits on every machine, which the C library does not promise. */
#ifndef GRAZE_GEOM_TRIG_H
#define GRAZE_GEOM_TRIG_H

#include "geom/vec.h"

#define PI 3.14159265358979323846

/* (cos, sin) of an angle up to 1e15 in size. Exact at the doubles that stand for quarter turns. */
Vec unit_at_angle(double angle);

#endif
