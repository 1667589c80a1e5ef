/* For bodies with no type: guesses which are the level, and which are loose in it. */
#ifndef GRAZE_MOVER_LEGACY_H
#define GRAZE_MOVER_LEGACY_H

#include "mover/push.h"

/* True if its type says that it may be moved; or else if it has shown that it moves, and is no
 * platform. */
static inline bool legacy_is_loose(const Body *shape)
{
    const Body *body = body_owner(shape);
    if (body->type != TYPE_NONE)
        return !body_is_fixed(body);
    if (body->role == ROLE_NONE)
        return body_is_moving(body) && !body->one_way;
    return body->role != ROLE_FIRM;
}

/* Whether `body` is known to be firm, or has never moved and is built like a floor or a wall. */
bool legacy_is_level(Push *push, const Body *body);

/* Notes what a stage of a push has shown its bodies to be. */
void legacy_assign_roles(Push *push);

#endif
