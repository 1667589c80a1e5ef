/* Which of a world's shapes a path goes round, or a sight stops at. */
#ifndef GRAZE_NAV_SELECTION_H
#define GRAZE_NAV_SELECTION_H

#include "base/sort.h"
#include "world/query.h"

typedef struct {
    QueryOptions options;
    const uint64_t *refused; /* ids in order: single shapes that a filter has turned down */
    size_t refused_count;
} Selection;

/* For a shape on a layer of the mask. */
static inline bool is_selected(const Selection *selection, const Body *shape)
{
    size_t count = selection->refused_count;
    return !query_ignores(&selection->options, shape) &&
           (count == 0 || find_key(selection->refused, count, shape->id) == count);
}

#endif
