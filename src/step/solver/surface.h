/* How the level's pieces act as surfaces: those that lie flush have no seam between them, and a
 * one-way piece has only a top. */
#ifndef GRAZE_STEP_SOLVER_SURFACE_H
#define GRAZE_STEP_SOLVER_SURFACE_H

#include "geom/manifold.h"

/* The face of the hull that has this very normal. False if none has. */
bool surface_face(const Hull *hull, Vec normal, Face *out);

/* Whether the piece lies wholly behind the plane of a face. */
bool surface_hides(const Face *plane, const Hull *piece, double slop);

/* How a body meets a piece that a plane hides: by the face that goes on in that plane, if at all.
 */
void surface_continue(const Face *plane, const Hull *body, const Hull *piece, double slop,
                      Manifold *out);

/* Whether a one-way piece holds a body: it lies above some upward face, or within `depth` of it. */
bool surface_is_under(const Hull *piece, const Hull *body, double depth);

static inline bool surface_faces_up(Vec normal)
{
    return normal.y < -0.1;
}

#endif
