/* A character's push. Unlike a platform's it crushes nothing: what is shoved goes as far as it can.
 */
#ifndef GRAZE_MOVER_SHOVE_H
#define GRAZE_MOVER_SHOVE_H

#include "mover/mover.h"

typedef struct {
    Body *pusher;
    Vec from; /* where it will have come to; it does not move yet */
    Vec up;
    const Mask *layers;
    const FilterResults *filter; /* or NULL */
    StrainFunction *strain;      /* or NULL */
    Vec stride;                  /* the whole way across that the pusher set out to go */
} Shove;

/* Moves what is in the way of `delta`, with all that is in the way of that or stands on it, and
 * lists their hits. */
bool world_shove(World *world, const Shove *shove, Vec delta);

/* Puts back what the last shove moved, even one that failed. */
void world_undo_shove(World *world);

#endif
