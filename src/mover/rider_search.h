/* Finds the riders of a push: the bodies that the platform carries or shoves, and how far. */
#ifndef GRAZE_MOVER_RIDER_SEARCH_H
#define GRAZE_MOVER_RIDER_SEARCH_H

#include "mover/push.h"

/* Whether `body`, moving by `motion` from `from`, hits the rider where that started. */
bool cast_at_rider(const Push *push, Body *body, Vec from, Vec motion, const Rider *rider,
                   CastOutput *out);

/* Begins a mover for a rider, which takes no notice of the platform. */
void rider_begin(Push *push, const Rider *rider, Mover *mover);

/* Takes the mover as near to the end of the rider's shift as it can go, or to `extra` further from
 * its pusher. */
void rider_keep_ahead(const Rider *rider, double extra, Mover *mover);

/* Adds to the platform's rider all that it carries or shoves, and fills `chosen`. Moves nothing. */
void choose_riders(Push *push);

#endif
