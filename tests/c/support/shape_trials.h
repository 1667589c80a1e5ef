/* Runs a property on many seeded pairs of shapes. */
#ifndef GRAZE_TESTS_SHAPE_TRIALS_H
#define GRAZE_TESTS_SHAPE_TRIALS_H

#include "support/shape_maker.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct {
    ShapeMaker *maker;
    const Shape *a, *b;
    Vec move;     /* for the properties that need one */
    double slack; /* far above rounding, and far below any real error */
} Trial;

#define REQUIRE(trial, condition) require_at(trial, condition, #condition, __LINE__)

static inline void require_at(const Trial *trial, bool holds, const char *condition, int line)
{
    if (holds)
        return;
    show_shape(trial->a);
    show_shape(trial->b);
    (void)fprintf(stderr, "move %.17g, %.17g\n", trial->move.x, trial->move.y);
    fail_msg("line %d: %s", line, condition);
}

/* A tenth of the full count, unless GRAZE_LONG is set. GRAZE_TRIALS=100 runs 100 times the full. */
static inline int trial_count(int full)
{
    const char *factor = getenv("GRAZE_TRIALS");
    if (factor)
        return full * (int)strtol(factor, NULL, 10);
    return getenv("GRAZE_LONG") ? full : full / 10;
}

static inline void run_trials(int count, void (*choose_grid)(ShapeMaker *),
                              void (*property)(const Trial *))
{
    ShapeMaker maker = {.state = (uint64_t)count};
    for (int i = trial_count(count); i > 0; i--) {
        MadeShape a, b;
        choose_grid(&maker);
        make_pair(&maker, &a, &b);
        double slack = (fabs(maker.origin.x) + 20 * maker.unit) * 1e-12 + 1e-70;
        property(&(Trial){&maker, &a.shape, &b.shape, maker_move(&maker), slack});
    }
}

#endif
