/* Runs a test of movement at every scale from 1e-9 to 1e9. */
#ifndef GRAZE_TESTS_SCALES_H
#define GRAZE_TESTS_SCALES_H

#include "support/arena.h"
#include "support/shape_trials.h"

static double scale = 1;
static int scale_number; /* from 0: for seeds, so that each scale meets other cases */

/* Each scale takes a part of the trials, and 1 takes as many as all the others. */
static inline int trials_here(int full)
{
    int count = trial_count(full) / (scale == 1 ? 2 : 32);
    return count > 0 ? count : 1;
}

/* One of three distances from the origin. A point has only that to judge the scale by, so a small
 * world that may have one stays where it is. */
static inline double offset_for(int choice, bool with_point)
{
    static const double offsets[] = {0, 1e6, -1e9};
    double offset = offsets[choice % 3];
    return (with_point && scale < 1) || fabs(offset) * scale > 1e14 ? 0 : offset;
}

static inline Arena *scaled_arena(Vec origin)
{
    Arena *arena = arena_new(origin);
    arena->scale = scale;
    return arena;
}

static inline void run_at_every_scale(void **state)
{
    static const double scales[] = {1,   1e-1, 1e1, 1e-2, 1e2, 1e-3, 1e3, 1e-4, 1e4, 1e-5,
                                    1e5, 1e-6, 1e6, 1e-7, 1e7, 1e-8, 1e8, 1e-9, 1e9};
    for (scale_number = 0; scale_number < 19; scale_number++) {
        scale = scales[scale_number];
        (*(void (**)(void)) * state)();
    }
    scale = 1;
}

#define AT_EVERY_SCALE(test)                                                                       \
    {                                                                                              \
        .name = #test, .test_func = run_at_every_scale, .initial_state = &(void (*)(void))         \
        {                                                                                          \
            test                                                                                   \
        }                                                                                          \
    }

#endif
