#include "geom/outline.h"

#include "geom/trig.h"

#include <string.h>

static int leaves_for(int count)
{
    int leaves = 1;
    while (leaves * OUTLINE_LEAF_EDGES < count)
        leaves *= 2;
    return leaves;
}

size_t outline_size(int count)
{
    return sizeof(Outline) + 2 * (size_t)count * sizeof(Vec) +
           2 * (size_t)leaves_for(count) * sizeof(Box) + (size_t)(count - 2) * sizeof(Triangle);
}

static void point_at_arrays(Outline *outline)
{
    outline->given = (Vec *)(outline + 1);
    outline->points = outline->given + outline->count;
    outline->boxes = (Box *)(outline->points + outline->count);
    outline->triangles = (Triangle *)(outline->boxes + 2 * (size_t)outline->leaves);
}

Outline *outline_place(void *storage, int count)
{
    Outline *outline = memset(storage, 0, outline_size(count));
    outline->count = count;
    outline->leaves = leaves_for(count);
    point_at_arrays(outline);
    return outline;
}

Outline *outline_copy(void *storage, const Outline *source)
{
    Outline *outline = memcpy(storage, source, outline_size(source->count));
    point_at_arrays(outline);
    return outline;
}

static Box leaf_box(const Outline *outline, int leaf)
{
    Box box = box_empty();
    int first = leaf * OUTLINE_LEAF_EDGES;
    if (first >= outline->count)
        return box;
    for (int i = first; i <= first + OUTLINE_LEAF_EDGES && i <= outline->count; i++) {
        Vec point = outline->points[i < outline->count ? i : 0];
        box = box_union(box, (Box){point, point});
    }
    return box;
}

static void fit_boxes(Outline *outline)
{
    Box *boxes = outline->boxes;
    for (int leaf = 0; leaf < outline->leaves; leaf++)
        boxes[outline->leaves + leaf] = leaf_box(outline, leaf);
    for (size_t node = (size_t)outline->leaves - 1; node >= 1; node--)
        boxes[node] = box_union(boxes[2 * node], boxes[2 * node + 1]);
}

void outline_turn(Outline *outline, double angle)
{
    Vec unit = unit_at_angle(angle - outline->given_angle);
    outline->angle = angle;
    if (vec_equal(unit, (Vec){1, 0})) {
        memcpy(outline->points, outline->given, (size_t)outline->count * sizeof(Vec));
        outline->origin = outline->pivot;
    } else {
        for (int i = 0; i < outline->count; i++) {
            Vec arm = vec_sub(outline->given[i], outline->pivot);
            outline->points[i] =
                (Vec){arm.x * unit.x - arm.y * unit.y, arm.x * unit.y + arm.y * unit.x};
        }
        outline->origin = (Vec){0, 0};
    }
    fit_boxes(outline);
}
