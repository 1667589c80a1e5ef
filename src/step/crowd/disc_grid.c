/* Sorts the discs by cell, and finds the pairs. Their order depends on the discs alone. */
#include "base/sort.h"
#include "broadphase/box_pairs.h"
#include "step/crowd/spacing.h"

#include <string.h>

void spacing_clear(Spacing *spacing, Memory *memory)
{
    ARRAY_FREE(memory, &spacing->discs);
    ARRAY_FREE(memory, &spacing->starts);
    ARRAY_FREE(memory, &spacing->pairs);
    ARRAY_FREE(memory, &spacing->contacts);
}

bool spacing_begin(Spacing *spacing, Memory *memory, size_t count, Box bounds, double usual_radius)
{
    uint32_t cells = 64;
    while (cells < count)
        cells *= 2;
    Vec size = box_size(bounds);
    spacing->usual_radius = usual_radius;
    spacing->cell = max_of(2 * NEAR_DISCS * usual_radius, vec_magnitude(size) * 0x1p-50 + 1e-30);
    spacing->scale = 1 / spacing->cell;
    spacing->origin = bounds.min;
    spacing->mask = cells - 1;
    spacing->row = (uint32_t)min_of(size.x * spacing->scale + 3, 1.3 * sqrt(cells)) | 1;
    if (!ARRAY_RESERVE(memory, &spacing->starts, cells + 3) ||
        !ARRAY_RESERVE(memory, &spacing->discs, count))
        return false;
    spacing->discs.count = count;
    memset(spacing->starts.items, 0, (cells + 3) * sizeof(uint32_t));
    return true;
}

void spacing_allot(Spacing *spacing)
{
    uint32_t *starts = spacing->starts.items, sum = 0;
    for (uint32_t i = 2; i < spacing->mask + 4; i++)
        starts[i] = sum += starts[i];
    spacing->usual_count = starts[spacing->mask + 2];
}

static bool visit_cells(const Spacing *spacing, uint32_t first, uint32_t count, RunVisitor visit,
                        void *context)
{
    const uint32_t *starts = spacing->starts.items;
    uint32_t cells = spacing->mask + 1, end = first + count;
    return visit(context, starts[first], starts[end < cells ? end : cells]) &&
           (end <= cells || visit(context, 0, starts[end - cells]));
}

bool spacing_search(const Spacing *spacing, Box area, RunVisitor visit, void *context)
{
    area.min = (Vec){max_of(area.min.x, spacing->origin.x), max_of(area.min.y, spacing->origin.y)};
    Vec size = vec_scale(box_size(area), spacing->scale);
    if (size.x < 0 || size.y < 0)
        return true;
    double columns = floor(size.x) + 2, rows = floor(size.y) + 2;
    /* Where its rows would run into each other, they are taken as one run. */
    double span = (rows - 1) * spacing->row + columns;
    if (span > spacing->mask || vec_distance(area.min, spacing->origin) * spacing->scale > 0x1p60)
        return visit(context, 0, spacing->usual_count);
    uint32_t cell = spacing_cell(spacing, area.min);
    if (columns >= spacing->row)
        return visit_cells(spacing, cell, (uint32_t)span, visit, context);
    for (uint32_t row = 0; row < (uint32_t)rows; row++) {
        uint32_t first = (cell + row * spacing->row) & spacing->mask;
        if (!visit_cells(spacing, first, (uint32_t)columns, visit, context))
            return false;
    }
    return true;
}

static inline bool are_near(const Disc *a, const Disc *b)
{
    Vec between = vec_sub(a->center, b->center);
    double reach = NEAR_DISCS * (a->radius + b->radius);
    return vec_dot(between, between) < reach * reach;
}

static inline DiscPair *pair_with_run(const Disc *discs, uint32_t a, uint32_t first, uint32_t end,
                                      DiscPair *out)
{
    end = end - first > MOST_NEIGHBOURS ? first + MOST_NEIGHBOURS : end;
    for (uint32_t b = first; b < end; b++) {
        *out = (DiscPair){a, b};
        out += are_near(&discs[a], &discs[b]);
    }
    return out;
}

/* Each looks at the rest of its cell, the next one, and the three below. */
static bool pair_usual(Spacing *spacing, Memory *memory)
{
    const Disc *discs = spacing->discs.items;
    const uint32_t *starts = spacing->starts.items;
    uint32_t cells = spacing->mask + 1;
    size_t count = 0;
    for (uint32_t a = 0; a < spacing->usual_count; a++) {
        if (!ARRAY_RESERVE(memory, &spacing->pairs, count + 4 * (size_t)MOST_NEIGHBOURS))
            return false;
        DiscPair *out = spacing->pairs.items + count;
        uint32_t cell = spacing_cell(spacing, discs[a].center);
        uint32_t below = (cell + spacing->row - 1) & spacing->mask;
        out = pair_with_run(discs, a, a + 1, starts[cell + 2 < cells ? cell + 2 : cells], out);
        out = pair_with_run(discs, a, starts[below], starts[below + 3 < cells ? below + 3 : cells],
                            out);
        if (cell + 2 > cells)
            out = pair_with_run(discs, a, 0, starts[1], out);
        if (below + 3 > cells)
            out = pair_with_run(discs, a, 0, starts[below + 3 - cells], out);
        count = (size_t)(out - spacing->pairs.items);
    }
    spacing->pairs.count = count;
    return true;
}

typedef struct {
    Spacing *spacing;
    Memory *memory;
    uint32_t large;
} Pairing;

static bool pair_with_large(void *context, uint32_t first, uint32_t end)
{
    const Pairing *pairing = context;
    Spacing *spacing = pairing->spacing;
    for (uint32_t b = first; b < end; b++) {
        if (are_near(&spacing->discs.items[pairing->large], &spacing->discs.items[b]) &&
            !ARRAY_PUSH(pairing->memory, &spacing->pairs, ((DiscPair){pairing->large, b})))
            return false;
    }
    return true;
}

static bool take_large_pairs(void *context, const Pair *pairs, size_t count)
{
    Pairing *pairing = context;
    for (size_t i = 0; i < count; i++) {
        uint32_t b = pairing->spacing->usual_count + pair_second(pairs[i]);
        pairing->large = pairing->spacing->usual_count + pair_first(pairs[i]);
        if (!pair_with_large(pairing, b, b + 1))
            return false;
    }
    return true;
}

static bool pair_before(const void *first, const void *second, void *context)
{
    (void)context;
    const DiscPair *a = first, *b = second;
    return a->a < b->a || (a->a == b->a && a->b < b->b);
}

static bool pair_large(Spacing *spacing, Memory *memory, Box *boxes)
{
    Pairing pairing = {spacing, memory, 0};
    for (uint32_t a = spacing->usual_count; a < spacing->discs.count; a++) {
        const Disc *disc = &spacing->discs.items[a];
        Box box = box_grow((Box){disc->center, disc->center}, 1.01 * NEAR_DISCS * disc->radius);
        boxes[a - spacing->usual_count] = box;
        pairing.large = a;
        if (!spacing_search(spacing, box_grow(box, spacing->cell / 2), pair_with_large, &pairing))
            return false;
    }
    size_t first = spacing->pairs.count;
    if (!box_pairs(memory, boxes, spacing->discs.count - spacing->usual_count, take_large_pairs,
                   &pairing))
        return false;
    if (spacing->pairs.count > first)
        sort_items(spacing->pairs.items + first, spacing->pairs.count - first, sizeof(DiscPair),
                   pair_before, NULL);
    return true;
}

bool spacing_find_pairs(Spacing *spacing, Memory *memory)
{
    size_t large = spacing->discs.count - spacing->usual_count;
    ARRAY(Box) boxes = {0};
    bool found =
        pair_usual(spacing, memory) && (large == 0 || (ARRAY_RESERVE(memory, &boxes, large) &&
                                                       pair_large(spacing, memory, boxes.items)));
    ARRAY_FREE(memory, &boxes);
    return found;
}
