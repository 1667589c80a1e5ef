/* Fetches the shapes round an eye in square rings, from the nearest outwards. It does not look
 * where the nearer ones hide everything. A function that returns false has run out of memory. */
#ifndef GRAZE_NAV_OCCLUDERS_H
#define GRAZE_NAV_OCCLUDERS_H

#include "nav/envelope.h"
#include "nav/selection.h"

enum { SIGHT_RINGS = 7 };

typedef struct {
    World *world;
    const Selection *selection;
    Vec eye;
    double radius;
} Survey;

typedef struct {
    Box bounds; /* with the margin */
    Body *body;
    uint32_t slot;
    uint32_t next; /* in the same ring, plus 1 */
} Occluder;

/* All zero is a new one. */
typedef struct {
    ARRAY(Occluder) all;         /* that have been fetched */
    uint32_t rings[SIGHT_RINGS]; /* the first in each, plus 1 */
    ARRAY(uint64_t) fetched;     /* a bit for each slot */
    ARRAY(uint64_t) order;
    BodyList bodies;
} Occluders;

void occluders_clear(Occluders *occluders, Memory *memory);

/* Sets `found` to the selected shapes whose bounds, with the margin, touch the area. */
bool find_occluders(World *world, const Selection *selection, Box area, BodyList *found);

/* Fetches the nearest rings. The eye may then move by up to a 200th of the radius. */
bool occluders_begin(Occluders *occluders, const Survey *survey);

/* For each ring in turn: sets occluders->bodies to its shapes that may show beside those already in
 * the envelopes. They are in the order of id, so that the same world gives the same bits. */
bool occluders_take_ring(Occluders *occluders, const Survey *survey, int ring,
                         const Envelope quarters[4]);

#endif
