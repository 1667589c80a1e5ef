/* A world under random changes, with a twin of each body that the world knows nothing of. Looping
 * over the twins gives the right answer to any question. */
#ifndef GRAZE_TESTS_TWIN_H
#define GRAZE_TESTS_TWIN_H

#include "support/shape_maker.h"
#include "world/query.h"

enum { TWIN_LAYERS = 5, TWIN_MASKS = 6 };

typedef enum {
    LAYOUT_GRID,   /* every kind, with edges that coincide */
    LAYOUT_SWARM,  /* circles and rects of like size, many within a hair of touching */
    LAYOUT_TILES,  /* one size, each in a cell */
    LAYOUT_SCALES, /* sizes from 0.01 to 1e9 */
    LAYOUT_CLUMPS, /* crowds up to 1e15 apart */
    LAYOUT_RAILS,  /* long, slanted and side by side, so that their bounds all overlap */
    LAYOUT_COUNT
} Layout;

typedef struct {
    Shape shape;
    Vec velocity;
    const Mask *mask;
    uint32_t layer;
    uint64_t id; /* 0 while the body is in no world */
    bool sensor;
} Twin;

typedef struct {
    Body body;
    Twin twin;
    MadeShape made;
} Member;

typedef struct {
    World world;
    QueryScratch scratch;
    ShapeMaker maker;
    Layout layout;
    bool layered;
    int count, side; /* members; and the side of the area that they fill, in units */
    Member *members;
    Mask *masks[TWIN_MASKS]; /* the first is NULL */
    int *member_at;          /* for each slot, even after a removal */
    int refusal_odds;        /* one allocation in this many fails; 0 for none */
    ShapeMaker refuser;
    long refusals;
    size_t bytes;
} Twins;

/* Adds every member. */
Twins *twins_new(uint64_t seed, Layout layout, int count);

/* Asserts that the world gave back all its memory. */
void twins_free(Twins *twins);

void twins_make_shape(Twins *twins, MadeShape *out);

/* Often a corner or the middle of a body. */
Vec twins_point(Twins *twins);

const Mask *twins_mask(Twins *twins);

/* Adds, removes, moves, reshapes or relabels one member. */
void twins_change(Twins *twins);

void twins_step(Twins *twins, double dt);

bool twin_in_mask(const Mask *mask, const Twin *twin);
bool twins_meet(const Twin *a, const Twin *b);

/* Runs a call until the allocator lets it through. */
#define UNTIL_DONE(twins, call)                                                                    \
    for (long refused = (twins)->refusals; !(call); refused = (twins)->refusals)                   \
    assert_true((twins)->refusals > refused)

#endif
