#include "step/after_move.h"

#include "base/sort.h"
#include "mover/movement.h"
#include "world/events.h"
#include "world/search.h"

static bool has_lesser_id(const void *a, const void *b, void *context)
{
    (void)context;
    return (*(const Body *const *)a)->id < (*(const Body *const *)b)->id;
}

void sort_by_id(BodyList *list)
{
    if (list->count > 1)
        sort_items((void *)list->items, list->count, sizeof(Body *), has_lesser_id, NULL);
}

bool note_sensors_passed(World *world, const Body *body, Vec shift, BodyList *found)
{
    for (const Body *shape = body; shape; shape = shape->next_shape) {
        Shape start = shape_moved(SHAPE_OF(shape), vec_neg(shift));
        Box bounds = shape_bounds(&start);
        /* A shape that moves less than half its own thickness cannot jump over anything. */
        if (2 * vec_magnitude(shift) <= min_of(box_size(bounds).x, box_size(bounds).y))
            continue;
        Among which = {shape->mask, shape->sensor ? ALL_SETS : 1 << SET_SENSOR};
        if (!world_query_swept(world, bounds, shift, which, found))
            return false;
        sort_by_id(found);
        for (size_t i = 0; i < found->count; i++) {
            const Body *other = found->items[i];
            Impact impact;
            if (bodies_meet(shape, other) && shape_sweep(&start, shift, SHAPE_OF(other), &impact) &&
                impact.t > 0 && !world_note_crossing(world, shape, other))
                return false;
        }
    }
    return true;
}

/* What rose under it has put it part of the way already, by the mover's way out of an overlap. */
bool carry_character(World *world, Body *character, Vec shift)
{
    Vec goal = vec_add(body_position(character), shift), end;
    if (!world_plan_move(world, character, (Vec){0, 0}, NULL, &end))
        return false;
    if (!vec_equal(end, body_position(character)))
        body_set_position(character, end);
    if (!world_plan_move(world, character, vec_sub(goal, end), NULL, &end))
        return false;
    if (!vec_equal(end, body_position(character)))
        body_set_position(character, end);
    return true;
}
