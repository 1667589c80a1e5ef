#include "step/crowd/wedging.h"

#include "mover/movement.h"
#include "world/search.h"

/* Of its thickness. For less, a leap to the end of the gap would be the worse fault. */
#define WEDGED 0.01

static bool is_in_wall(const Body *shape, const Body *wall, Contact *out)
{
    return shape_overlaps(SHAPE_OF(shape), SHAPE_OF(wall)) && body_is_level(wall) &&
           !wall->one_way && !shape->one_way && !shape->sensor && bodies_meet(shape, wall) &&
           shape_contact(SHAPE_OF(shape), SHAPE_OF(wall), out);
}

bool member_leave_level(World *world, Body *member, BodyList *found, bool *touched)
{
    if (member->response == RESPONSE_CROSS)
        return true;
    for (const Body *shape = member; shape; shape = shape->next_shape) {
        if (!world_query_near(world, SHAPE_OF(shape), (Among){shape->mask, 1 << SET_SOLID}, found))
            return false;
        for (size_t i = 0; i < found->count; i++) {
            Contact contact;
            bool freed;
            if (!is_in_wall(shape, found->items[i], &contact))
                continue;
            *touched = true;
            if (contact.depth > WEDGED * body_thickness(shape))
                return world_separate(world, member, INFINITY, &freed);
        }
    }
    return true;
}
