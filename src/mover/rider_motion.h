/* Moves the riders of a push, each as far as it can go. */
#ifndef GRAZE_MOVER_RIDER_MOTION_H
#define GRAZE_MOVER_RIDER_MOTION_H

#include "mover/push.h"

/* Those in front go first, to make room. `order` gets their numbers in that order. */
bool order_riders(Push *push);

/* Moves a rider, and before it the riders that are in its way. */
void move_rider(Push *push, Rider *rider);
void move_riders(Push *push);

/* Puts a rider just against its pusher, from a hair inside it or short of it. */
void seat_rider(Push *push, Rider *rider);
void seat_riders(Push *push);

#endif
